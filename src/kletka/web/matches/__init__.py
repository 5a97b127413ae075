"""The pages and routes of a match of any game."""
