class PresetError(Exception):
    """Something the user can put right. The message is complete, and is shown without a traceback."""
