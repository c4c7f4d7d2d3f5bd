"""The canvas of shapes, and their editing."""
