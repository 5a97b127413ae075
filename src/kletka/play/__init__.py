"""Games with turns: what a game must provide, a match, and tournaments."""
