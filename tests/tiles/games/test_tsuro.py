from dataclasses import replace
from random import Random

import numpy as np
import pytest

from kletka.play.game import CHANCE, named
from kletka.tiles.games.actions import Draw, Lay, Stand
from kletka.tiles.games.tsuro import GAME, kernel
from kletka.tiles.games.tsuro.playouts import packed_game
from kletka.tiles.games.tsuro.rules import CELLS, STARTS, Marker, Tsuro
from kletka.tiles.lattice import SQUARES
from kletka.tiles.sets import TSURO
from tests.tiles.games.oracle import board, decisions, lays, played, refusal

GAMES = [(seats, seed) for seats in GAME.seats for seed in range(2)]
FACING = {
    1: (0, -1, 6),
    2: (0, -1, 5),
    3: (1, 0, 8),
    4: (1, 0, 7),
    5: (0, 1, 2),
    6: (0, 1, 1),
    7: (-1, 0, 4),
    8: (-1, 0, 3),
}


def follow(table, start):
    (x, y), entry = start.cell, start.entry
    while (x, y) in table:
        dx, dy, entry = FACING[table[x, y].exit(entry)]
        x, y = x + dx, y + dy
    return ((x, y), entry) if 0 < x < 7 and 0 < y < 7 else None


def facing_one_cell(*tiles):
    """Two markers before the cell 2,1, and a third far away."""
    table = board("14-23-57-68 1,1; 13-27-46-58 3,1", SQUARES)
    starts = Stand((1, 1), 1), Stand((3, 1), 2), Stand((6, 6), 5)
    markers = tuple(Marker(start, start.cell, start.entry).moved(table) for start in starts)
    hands = tuple(tile.canonical for tile in tiles), TSURO[20:23], TSURO[23:26]
    return Tsuro(hands, markers, table, bag=(), drawer=None)


def test_markers_start_on_free_points_of_the_border():
    state = decisions(played("tsuro", 2))[0][0]
    assert len(state.legal_actions()) == 48
    assert refusal(state, Stand((2, 2), 1)) == refusal(state, Stand((1, 1), 3)) == "tsuro.start-on-border"
    assert refusal(state.apply(STARTS[0]), STARTS[0]) == "tsuro.start-taken"


def test_no_needless_suicide():
    (lay,) = lays("17-25-38-46 2,1", 4)
    state = facing_one_cell(lay.tile)
    assert refusal(state, lay) == "tsuro.no-suicide"
    assert refusal(state, Lay(lay.tile, (4, 4))) == "tsuro.in-front"


def test_a_collision_puts_both_out_and_may_share_the_win():
    (lay,) = lays("16-25-38-47 2,1", 4)
    state = facing_one_cell(lay.tile)
    assert state.apply(lay).winners == (2,)
    assert replace(state, markers=state.markers[:2], hands=state.hands[:2]).apply(lay).winners == (0, 1)


def test_those_who_go_out_are_named():
    (lay,) = lays("16-25-38-47 2,1", 4)
    words = named(facing_one_cell(lay.tile).narrate(lay), ["Anna", "{Boris}", "Vera"])
    assert words.describe("en") == "lays a tile, and Anna and {Boris} are out"


def test_a_marker_that_is_lifted_leaves_its_tiles_and_goes_no_further():
    (lay,) = lays("16-25-38-47 2,1", 4)
    before = facing_one_cell(lay.tile)
    state = before.without(1)
    assert (state.out, state.bag, state.drawer) == ((1,), TSURO[20:23], 0)
    marker, table = state.markers[1], state.board.place(lay.cell, lay.tile)
    assert marker.trail(table) == before.markers[1].trail(before.board)


def test_playouts_give_no_win_to_one_who_left_before_standing():
    state = played("tsuro", 3).after("undo 9").forfeited(2, "resign", Random(0)).state
    search = GAME.search(state.view(0))
    assert 0.4 < search.sample(search.moves[0], 0, 2000) / 2000 < 0.6


def test_the_dragon_waits_for_tiles_and_draws_first():
    safe, deadly = lays("12-38-46-57 2,1; 14-28-36-57 2,1", 4)
    assert facing_one_cell(safe.tile).apply(safe).dragon == 0
    state = facing_one_cell(deadly.tile)
    state = replace(state, hands=(*state.hands[:2], TSURO[23:24]), dragon=2).apply(deadly)
    drawers = []
    while state.turn == CHANCE:
        drawers.append(state.drawer)
        assert state.disclose(Draw(state.bag[0]), 1) == "draw ?"
        state = state.apply(Draw(state.bag[0]))
    assert (drawers, state.dragon, state.turn) == ([2, 0, 2], 0, 2)


def test_a_survivor_without_tiles_is_skipped():
    (lay,) = lays("12-38-46-57 2,1", 4)
    state = facing_one_cell(lay.tile)
    assert replace(state, hands=(state.hands[0], (), state.hands[2])).apply(lay).turn == 2


def test_the_survivors_share_a_full_board():
    (lay,) = lays("12-38-46-57 2,1", 4)
    state = facing_one_cell(lay.tile)
    table = state.board
    for cell in [cell for cell in CELLS if cell not in table and cell not in ((2, 1), (2, 2))]:
        table = table.place(cell, TSURO[0])
    assert replace(state, board=table).apply(lay).winners == (0, 1)


@pytest.mark.parametrize(("seats", "seed"), GAMES)
def test_whole_games_agree_with_the_oracle(seats, seed):
    match = played("tsuro", seats, seed)
    starts = [action for _, action in decisions(match)[:seats]]
    for state, _ in decisions(match)[seats:]:
        table, own = dict(state.board), starts[state.turn]
        assert [None if m.out else (m.cell, m.entry) for m in state.markers] == [
            follow(table, s) for s in starts
        ]
        cell, _ = follow(table, own)
        options = {tile.rotated(steps) for tile in state.hands[state.turn] for steps in range(4)}
        safe = {tile for tile in options if follow(table | {cell: tile}, own)}
        assert set(state.legal_actions()) == {Lay(tile, cell) for tile in safe or options}
    left = [[s for s in range(seats) if follow(dict(end.board), starts[s])] for end in match.states[-2:]]
    assert list(match.winners) == (left[1] or left[0])


def whole_game(state):
    game = packed_game(state.view(0), 0)
    for seat, hand in enumerate(state.hands):
        game[kernel.HANDS + 3 * seat :][: len(hand)] = [TSURO.index(tile) for tile in hand]
    game[kernel.PILE :][: len(state.bag)] = [TSURO.index(tile) for tile in state.bag]
    game[kernel.IN_PILE] = len(state.bag)
    return game


@pytest.mark.parametrize(("seats", "seed"), GAMES)
def test_the_kernel_plays_by_the_rules(seats, seed):
    state = decisions(played("tsuro", seats, seed))[seats][0]
    game, dice = whole_game(state), np.array([seed], np.uint64)
    while state.turn is not None:
        face = kernel.choose(game, dice, state.turn)
        winners = kernel.lay(game, dice, state.turn, face)
        state = state.apply(Lay(kernel.FACES[face], state.markers[state.turn].cell))
        hands = [
            {TSURO[t] for t in game[kernel.HANDS + 3 * s :][: game[kernel.HELD + s]]} for s in range(seats)
        ]
        while state.turn == CHANCE:
            state = state.apply(Draw(min(hands[state.drawer] - set(state.hands[state.drawer]))))
        assert winners == sum(1 << seat for seat in state.winners)
        assert hands == list(map(set, state.hands))
        assert list(game[kernel.MARKERS : kernel.HANDS]) == list(
            whole_game(state)[kernel.MARKERS : kernel.HANDS]
        )
        assert winners or game[kernel.DRAGON] == whole_game(state)[kernel.DRAGON]
