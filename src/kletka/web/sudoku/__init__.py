"""The Sudoku pages."""
