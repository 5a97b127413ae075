"""Guessing the secrets of a game of which only part was seen, so that it can be played on.

The record is read as *transfers* of tiles between the bag, the hands and the table, some of unnamed tiles.
Every tile needs a route through them that passes wherever it was seen, and each transfer moves just so many
tiles. As wires are routed on a chip, each tile takes its cheapest route, and the tolls on crowded ways are
raised until none is crowded.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from kletka.errors import BadInputError, KletkaError
from kletka.play.game import CHANCE
from kletka.tiles.games import common
from kletka.tiles.games.actions import HIDDEN, Action, Draw, Exchange, Lay, Word
from kletka.tiles.games.common import Tiles
from kletka.tiles.tile import Tile

#: How many transfers the routes may pass in all. A real game needs under a tenth of this.
MAX_STEPS = 3_000_000
#: Beside a cost of 1 for joining a full way: what crowding adds for good, and what breaks ties.
TOLL, JITTER = 0.3, 0.01
#: Where a tile can be, besides in a seat's hand. ASIDE holds exchanged tiles while others are drawn.
BAG, TABLE, ASIDE = -1, -2, -3


@dataclass(frozen=True)
class Transfer:
    source: int
    target: int
    count: int
    named: Tiles = ()
    never: frozenset[Tile] = frozenset()


#: At a transfer, each tile in its source moves or stays: the transfer's number, and which.
_Way = tuple[int, bool]


def fill_in(
    state: Any,
    texts: Sequence[str],
    parse: Callable[[str], Action],
    returns: Callable[[Any, Action, Any], Iterable[Transfer]],
    rng: Random,
) -> list[str]:
    """`texts` with a tile for each one hidden. From a faulty line on they are left for the rules to refuse.

    `state` has `hands`, a `bag` and a `drawer`. `returns(before, action, after)` gives the transfers that
    put tiles back into the bag.
    """
    if not any(HIDDEN in text for text in texts):
        return list(texts)
    tiles, transfers, hidden = state.bag, list[Transfer](), dict[int, int]()
    for line, text in enumerate(texts):
        if leaving := re.fullmatch("leave ([1-9])", text):
            seat = int(leaving[1]) - 1
            playing = {*range(len(state.hands))} - {*state.out}
            if seat not in playing or len(playing) < 3 or state.turn in (CHANCE, None):
                break
            transfers += [Transfer(TABLE, state.turn, 1, (lay.tile.canonical,)) for lay in state.draft]
            before, state = state, state.without(seat)
            transfers.append(Transfer(seat, BAG, len(state.bag) - len(before.bag)))
            continue
        try:
            before, action, transfer = _rehearsed(state, text, parse)
            state = before.apply(action)
        except KletkaError:
            break
        if transfer and not transfer.named:
            hidden[line] = len(transfers)
        transfers += [*filter(None, [transfer]), *returns(before, action, state)]
    moved = _routed(tiles, transfers, rng)
    filled = list(texts)
    for line, index in hidden.items():
        guess = moved[index]
        filled[line] = str(Draw(*guess) if transfers[index].source == BAG else Exchange(tuple(sorted(guess))))
    return filled


def _rehearsed(state: Any, text: str, parse: Callable[[str], Action]) -> tuple[Any, Action, Transfer | None]:
    """A state and an action, with stand-ins for the tiles in hands, that do to the game what `text` did."""
    word, *rest = text.lower().split() or [""]
    secret, seat = set(rest) == {HIDDEN}, state.turn
    if secret and word == "draw" and len(rest) == 1 and state.drawer is not None:
        return state, Draw(state.bag[0]), Transfer(BAG, state.drawer, 1)
    playing = seat is not None and seat >= 0
    if secret and word == "exchange" and playing and len(rest) <= len(state.hands[seat]):
        return state, Exchange(state.hands[seat][: len(rest)]), Transfer(seat, ASIDE, len(rest))
    match action := parse(text):
        case Draw(tile) if state.drawer is None:
            return state, action, Transfer(BAG, TABLE, 1, (tile,))
        case Draw(tile):
            return state, Draw(state.bag[0]), Transfer(BAG, state.drawer, 1, (tile,))
        case Exchange(tiles) if playing and len(tiles) <= len(state.hands[seat]):
            return state, Exchange(state.hands[seat][: len(tiles)]), Transfer(seat, ASIDE, len(tiles), tiles)
        case Lay(tile) if playing:
            hands = common.changed(state.hands, seat, (tile.canonical,) * len(state.hands[seat]))
            return replace(state, hands=hands), action, Transfer(seat, TABLE, 1, (tile.canonical,))
        case Word.TAKE_BACK if getattr(state, "new", ()):
            return state, action, Transfer(TABLE, seat, 1, (state.board[state.new[-1]].canonical,))
    return state, action, None


def _routed(tiles: Tiles, transfers: Sequence[Transfer], rng: Random) -> list[list[Tile]]:
    """The tiles of each transfer."""
    held, room = Counter({BAG: len(tiles)}), dict[_Way, int]()
    for time, transfer in enumerate(transfers):
        held.update({transfer.source: -transfer.count, transfer.target: transfer.count})
        room[time, True], room[time, False] = transfer.count, held[transfer.source]
    tolls = dict.fromkeys(room, 0.0)
    routes: dict[Tile, list[_Way]] = {tile: [] for tile in tiles}
    seen = {tile for transfer in transfers for tile in transfer.named}
    unsettled = sorted(tiles, key=lambda tile: (tile not in seen, rng.random()))
    steps = 0
    while (steps := steps + len(unsettled) * len(transfers)) <= MAX_STEPS:
        for tile in unsettled:
            for way in routes[tile]:
                room[way] += 1
            routes[tile] = _cheapest_route(tile, transfers, room, tolls, rng)
            for way in routes[tile]:
                room[way] -= 1
        crowded = {way for way, left in room.items() if left < 0}
        if not crowded:
            moved: list[list[Tile]] = [[] for _ in transfers]
            for tile, route in routes.items():
                for time in (time for time, moves in route if moves):
                    moved[time].append(tile)
            return moved
        for way in crowded:
            tolls[way] += TOLL
        unsettled = [tile for tile in tiles if not crowded.isdisjoint(routes[tile])]
        rng.shuffle(unsettled)
    raise BadInputError("tile-games.no-deal-fits")


def _cheapest_route(
    tile: Tile, transfers: Sequence[Transfer], room: dict[_Way, int], tolls: dict[_Way, float], rng: Random
) -> list[_Way]:
    # For each place that the tile can have reached: the cost, and the ways taken as a linked list.
    reached: dict[int, tuple[float, Any]] = {BAG: (0.0, None)}
    for time, transfer in enumerate(transfers):
        named, here = tile in transfer.named, reached.pop(transfer.source, None)
        if named:
            reached.clear()
        if not here:
            continue
        may_move = named or not (transfer.named or tile in transfer.never)
        for moves in [True] * may_move + [False] * (not named):
            way, place = (time, moves), transfer.target if moves else transfer.source
            cost = here[0] + tolls[way] + (room[way] <= 0) + rng.random() * JITTER * (place != BAG)
            if place not in reached or cost < reached[place][0]:
                reached[place] = cost, (way, here[1])
    if not reached:
        raise BadInputError("tile-games.no-deal-fits")
    route, (_, link) = [], min(reached.values(), key=lambda end: end[0])
    while link:
        way, link = link
        route.append(way)
    return route
