"""The ways people solve, one module a family. `ladder` puts them in order."""
