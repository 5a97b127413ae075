"""Solving, practising and printing Chomp. A game of it is a match."""
