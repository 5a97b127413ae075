"""The list of tile games, and their rules."""
