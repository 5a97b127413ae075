"""Psyche-Paths, Kaliko, Tantrix and Tsuro. Each package has the `rules`, the `robots` and their `GAME`."""
