"""A game's objects: their table, their layers and masks, and what can be done with them."""
