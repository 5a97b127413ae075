"""Psyche-Paths' robots. A placement scores at once, and also shapes the spaces left for the next tile."""

from functools import cache
from math import sqrt
from random import Random

from kletka.messages import Message
from kletka.play.game import Budget
from kletka.play.search import Search, chance_of_holding
from kletka.tiles.games import common
from kletka.tiles.games.actions import Action, Lay, Move
from kletka.tiles.games.common import ANY
from kletka.tiles.games.psyche_paths.rules import TILES, PsychePaths, joined_sides
from kletka.tiles.lattice import HEXAGONS, Cell
from kletka.tiles.sets import BLANK
from kletka.tiles.tile import Tile

CANDIDATES = 16
#: The turns that a playout looks ahead, by weight. A space that a rival cannot fill comes round again,
#: so gains and losses alternate; these weights average the sums after no turn, one turn and two.
WEIGHTS = (0.75, 0.25)
#: The standard deviation that each tile in the stack adds to the final lead.
LUCK_OF_A_TILE = 0.6
#: In a space's spelling, a side that touches a blank.
WILD = "*"
_INDEXES = {tile: index for index, tile in enumerate(TILES)}


def random(state: PsychePaths, budget: Budget, rng: Random) -> Move:
    """Any placement; the tile is kept only if it fits nowhere."""
    *lays, keep = state.legal_actions()
    return (rng.choice(lays) if lays else keep,)


def greedy(state: PsychePaths, budget: Budget, rng: Random) -> Move:
    return (max(state.legal_actions(), key=lambda action: (_points(state, action), rng.random())),)


def _points(state: PsychePaths, action: Action) -> int:
    if isinstance(action, Lay) and not common.mismatch(state.board, action):
        return len(joined_sides(state.board, action))
    return -len(state.drawn.pairs) if state.drawn else 0


@cache
def _payouts(space: str) -> tuple[tuple[int, int], ...]:
    """(points, a mask of the tiles that score them) for a space spelt side by side; ordinary tiles first."""
    wanted, touching = space.replace(WILD, ANY), 6 - space.count(ANY)
    fitting = sum(1 << i for i, tile in enumerate(TILES) if tile.pairs and common.meeting(wanted, tile))
    blanks = sum(1 << i for i, tile in enumerate(TILES) if not tile.pairs)
    return (touching, fitting), (touching - space.count(WILD), blanks)


class Outline:
    """The spaces round the table, each spelt by what its sides touch: all that future scores depend on."""

    def __init__(self, spaces: dict[Cell, str], taken: set[Cell]) -> None:
        self.spaces, self.taken = spaces, taken

    def after(self, cell: Cell, tile: Tile) -> "Outline":
        spaces = {place: space for place, space in self.spaces.items() if place != cell}
        for side, near in enumerate(HEXAGONS.neighbours(cell)):
            if near not in self.taken:
                space, facing = spaces.get(near, ANY * 6), (side + 3) % 6
                spaces[near] = (
                    space[:facing] + (tile.ring[side] if tile.pairs else WILD) + space[facing + 1 :]
                )
        return Outline(spaces, self.taken | {cell})

    def expected_points(self, stack: int) -> float:
        """What a tile drawn from the mask `stack` scores at best, on average."""
        scoring = [0] * 7
        for space in self.spaces.values():
            for points, tiles in _payouts(space):
                scoring[points] |= tiles
        total, reached = 0, 0
        for tiles in scoring[:0:-1]:
            reached |= tiles & stack
            total += reached.bit_count()
        return total / stack.bit_count()

    def after_greedy(self, index: int, rng: Random) -> "Outline":
        tile = TILES[index]
        offers = [
            (points, cell)
            for cell, space in self.spaces.items()
            for points, tiles in _payouts(space)
            if tiles >> index & 1
        ]
        if not offers:
            return self
        most, _ = max(offers)
        cell = rng.choice([cell for points, cell in offers if points == most])
        return self.after(cell, rng.choice(common.meeting(self.spaces[cell].replace(WILD, ANY), tile)))


class Lookahead(Search[Action]):
    """A playout lays the next tiles greedily, but counts each turn's average over the whole stack."""

    def __init__(self, state: PsychePaths) -> None:
        self.state = state
        self._outline = Outline({}, set())
        for cell, tile in state.board.items():
            self._outline = self._outline.after(cell, tile)
        blanks = state.stack.count(BLANK)  # they come last in TILES
        self._stack = [_INDEXES[tile] for tile in state.stack if tile.pairs] + [
            *range(len(TILES) - blanks, len(TILES))
        ]
        points = {action: _points(state, action) for action in state.legal_actions()}
        most = max(points.values())
        moves = [(action,) for action in points if points[action] >= most - 1]
        self.moves = sorted(moves, key=lambda move: self._playout(move, 0, 1), reverse=True)[:CANDIDATES]

    def sample(self, move: Move, seed: int, count: int) -> float:
        return sum(self._playout(move, seed + playout, len(WEIGHTS)) for playout in range(count))

    def chance(self, value: float) -> float:
        state = self.state
        lead = common.lead(state.final_scores, state.seat, state.gone) if len(state.kept) > 1 else -self._par
        return chance_of_holding(lead + value, LUCK_OF_A_TILE * sqrt(len(self._stack) + 1))

    def reason(self, move: Move, chance: float) -> Message:
        if isinstance(move[0], Lay):
            return Message("psyche-paths.hint.lay", count=_points(self.state, move[0]))
        return Message("psyche-paths.hint.keep")

    @property
    def _par(self) -> float:
        """A lone player has no rival, and is measured against their own best move."""
        return self._playout(self.moves[0], 0, len(WEIGHTS))

    def _playout(self, move: Move, seed: int, turns: int) -> float:
        (action,), seats, rng = move, len(self.state.kept) - len(self.state.gone), Random(seed)
        value: float = _points(self.state, action)
        outline = self._outline
        if isinstance(action, Lay) and not common.mismatch(self.state.board, action):
            outline = outline.after(action.cell, action.tile)
        stack = sum(1 << index for index in self._stack)
        for turn, index in enumerate(rng.sample(self._stack, min(turns, len(self._stack))), 1):
            share = -1 / (seats - 1) if turn % seats else 1
            value += WEIGHTS[turn - 1] * share * outline.expected_points(stack)
            if turn < turns:
                outline, stack = outline.after_greedy(index, rng), stack & ~(1 << index)
        return value
