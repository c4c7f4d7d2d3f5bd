"""What the rules are, and how they are stored and exchanged. No Tk."""
