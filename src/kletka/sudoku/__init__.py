"""Sudoku of any shape."""
