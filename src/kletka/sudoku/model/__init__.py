"""What a Sudoku is: shapes, grids, positions and steps. Values only."""
