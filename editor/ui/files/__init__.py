"""New, Open and Save, and never losing work."""
