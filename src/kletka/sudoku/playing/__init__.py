"""A game in progress, and how it is saved."""

from kletka.sudoku.playing.game import Game, Move

__all__ = ["Game", "Move"]
