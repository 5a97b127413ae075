"""Path tiles: their notation, census, patterns and puzzles."""
