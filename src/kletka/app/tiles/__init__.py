"""The gallery, patterns, puzzles and cut-outs of path tiles."""
