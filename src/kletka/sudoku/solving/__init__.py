"""Finding solutions: the plain solver, and the kernels for many puzzles at once."""
