"""Puzzles for one player: loops, pyramids, Solitaire and serpents."""
