"""Matches being played: who sits where, clocks, robots, and what each seat is shown."""
