"""Kletka: a workbench for mathematical games."""

from time import time_ns

#: A source that is changed later than this may differ from the module in memory.
IMPORTED_AT = time_ns()
