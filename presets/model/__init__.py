"""The preset as a value, the edits to it, and what can be said about it."""
