"""Pins, findings and comparisons."""
