"""Opening a game's project, and writing back to it."""
