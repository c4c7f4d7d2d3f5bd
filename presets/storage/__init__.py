"""Presets as JSON, and all reading and safe writing of files."""
