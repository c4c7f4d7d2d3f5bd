"""Godot has layer names but no matrix: each node has its own layer and mask."""
