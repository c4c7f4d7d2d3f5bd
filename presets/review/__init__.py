"""Rules as code for a team: checks, differences and merges."""
