"""Compiled code. Importing any module here imports Numba."""
