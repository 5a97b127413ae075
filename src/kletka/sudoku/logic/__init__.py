"""Solving as people do: techniques, explanations, hints, levels, ratings and their independent check."""
