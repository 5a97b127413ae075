"""The `kletka sudoku` commands, one module each."""
