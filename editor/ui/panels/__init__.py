"""Panes that report: the explanation, the event log and the status bar."""
