"""The tile pages: gallery, patterns, lesson, puzzles and printing."""
