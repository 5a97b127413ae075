"""The rules of the tile games, and their board on the match page."""
