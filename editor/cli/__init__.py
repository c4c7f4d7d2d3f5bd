"""The command line: its grammar, and a module for each family of commands."""
