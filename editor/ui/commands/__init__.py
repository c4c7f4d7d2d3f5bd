"""One declaration of a command gives its menu entry, its shortcuts, its button and its tip."""
