"""What outlives a run: settings and recovery files."""
