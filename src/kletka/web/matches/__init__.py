"""Matches being played on this server: who sits where, saving, clocks and robots."""
