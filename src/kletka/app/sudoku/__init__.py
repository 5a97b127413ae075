"""Playing, solving, learning and printing Sudoku."""
