"""The rungs that follow chains, in the three places where the ladder takes them."""

from kletka.sudoku.techniques.technique import Technique

SHORT_CHAINS: tuple[Technique, ...] = ()
LONG_CHAINS: tuple[Technique, ...] = ()
FORCING_CHAINS: tuple[Technique, ...] = ()
