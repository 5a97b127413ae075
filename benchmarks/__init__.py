"""Each module prints a table of Kletka beside a peer: `python -m benchmarks` runs them all."""
