"""Sudoku's relatives: Latin squares and magic squares."""
