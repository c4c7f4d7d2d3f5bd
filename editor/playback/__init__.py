"""The running scene, which the window and `run` share."""
