"""Chomp: two players bite a chocolate bar, and whoever eats the poisoned square loses."""

from kletka.chomp.box import Box
from kletka.chomp.divisors import Divisors
from kletka.chomp.position import Bite, Position
from kletka.chomp.table import Table

__all__ = ["Bite", "Box", "Divisors", "Position", "Table"]
