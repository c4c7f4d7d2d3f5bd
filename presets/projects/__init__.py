"""Reads the rules of real game projects, and patches them in place."""
