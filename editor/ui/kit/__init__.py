"""Colours, sizes, widgets and dialogs that know nothing of layers or shapes."""
