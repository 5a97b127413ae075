"""New puzzles: the generator, the stock, daily and practice puzzles, and tools for setters."""
