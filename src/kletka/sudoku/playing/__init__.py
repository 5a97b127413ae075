"""A game in progress, and how it is saved."""
