"""Grids and steps as people see them: pictures, sentences, JSON and sheets."""
