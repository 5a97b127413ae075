"""Every technique, in the order in which an explanation tries them: the easiest to see first."""

from functools import partial

from kletka.sudoku.techniques import fish, intersections, singles, subsets
from kletka.sudoku.techniques.chain_ladder import FORCING_CHAINS, LONG_CHAINS, SHORT_CHAINS
from kletka.sudoku.techniques.technique import Technique

LADDER: tuple[Technique, ...] = (
    Technique("hidden-single", "singles", singles.hidden_singles, singles.sentence),
    Technique("naked-single", "singles", singles.naked_singles, singles.sentence),
    Technique("pointing", "intersections", intersections.pointing, intersections.sentence),
    Technique("box-line", "intersections", intersections.box_line, intersections.sentence),
    Technique("naked-pair", "subsets", partial(subsets.naked_subsets, 2), subsets.sentence),
    Technique("hidden-pair", "subsets", partial(subsets.hidden_subsets, 2), subsets.sentence),
    Technique("x-wing", "fish", partial(fish.fish, 2), fish.sentence),
    *SHORT_CHAINS,
    *LONG_CHAINS,
    *FORCING_CHAINS,
)

TECHNIQUES = {technique.name: technique for technique in LADDER}
