"""Kletka: a workbench for mathematical games."""
