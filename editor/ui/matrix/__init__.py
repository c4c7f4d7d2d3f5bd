"""The checkbox triangle, and the editing of layers and rules."""
