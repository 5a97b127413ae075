"""Games with turns: setting up, playing, rooms and saved games."""
