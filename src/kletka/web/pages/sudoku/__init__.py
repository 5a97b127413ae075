"""Sudoku in the browser: playing, the solver and the lessons."""
