"""Godot has layer names but no matrix, so one is derived from the nodes in its scenes."""
