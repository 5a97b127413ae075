import json
from random import Random

import pytest

from kletka.errors import BadInputError, LimitError
from kletka.tiles import Placement, Serpent, serpent_cards
from kletka.tiles.puzzles.cards import LEVELS, MAX_CARDS, level_of
from kletka.tiles.puzzles.saved import PuzzlePlay, move_of
from kletka.tiles.puzzles.serpent import LINKS, NODES
from tests.tiles import oracle

CARD = Serpent.parse("N12 N14 / D25 S13 / D25 D26 S12")


def test_the_smallest_card_makes_a_block():
    card = Serpent.parse("n14, n12 | s12 | s12")
    (solution,) = card.solutions
    assert str(card) == "N12 N14 / S12 / S12"
    assert {at.cell for at in solution.values()} == {(0, 0), (1, 0), (0, -1), (1, -1)}


def test_counts_agree_with_the_reference(shared):
    for known in json.loads((shared / "reference" / "tiles.json").read_text())["serpent"]:
        card = Serpent(*(tuple(known[part]) for part in ("nodes", "green", "blue")))
        assert len(card.solutions) == known["solutions"]
        assert all(map(card.is_solved, card.solutions))


def test_counts_agree_with_trying_every_placement():
    random = Random(1)
    cards = [
        Serpent(*(tuple(random.sample(names, k)) for names, k in ((NODES, 2), (LINKS, size), (LINKS, 2))))
        for size in (0, 1, 2) * 4
    ]
    cards += [*serpent_cards("easy", 4, seed=1), Serpent.parse("N13 N14 / D12 D13 D26 / D36 S12 S13")]
    assert [len(card.solutions) for card in cards] == [len(oracle.serpents(card)) for card in cards]


def test_a_deck_rises_through_the_levels_and_repeats_by_seed():
    deck = serpent_cards(count=8, seed=1)
    assert [level_of(card) for card in deck] == [level for level in LEVELS for _ in range(2)]
    assert [len(card.solutions) for card in set(deck)] == [1] * 8
    assert serpent_cards("easy", 5, 2) == serpent_cards("easy", 5, 2) != serpent_cards("easy", 5, 3)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_has_as_many_cards_as_may_be_asked_for(level):
    assert len(set(serpent_cards(level, MAX_CARDS, seed=1))) == MAX_CARDS


@pytest.mark.parametrize("piece", CARD.pieces)
@pytest.mark.parametrize("turn", range(4))
def test_hints_continue_from_any_first_piece(piece, turn):
    play = PuzzlePlay(CARD).after(f"lay {piece} 1,-2 {turn}")
    while hint := CARD.hint(play.layout):
        assert hint.placement
        play = play.apply([move_of(hint)]).play
        assert not CARD.clashes(play.layout)
    assert play.layout[piece] == ((1, -2), turn)
    assert CARD.is_solved(play.layout)


def test_faults_are_marked_and_the_hint_lifts_the_piece():
    card = Serpent.parse("N12 N14 / D13 / D13")
    wrong_colour = {0: Placement((0, 0), 0), 3: Placement((0, -1), 2)}
    assert {(clash.piece, clash.side) for clash in card.clashes(wrong_colour)} == {(0, 1), (3, 3)}
    assert (card.hint(wrong_colour).piece, card.hint(wrong_colour).placement) == (3, None)
    assert "overlap" in str(card.status({0: Placement((0, 0), 0), 2: Placement((-1, 0), 0)}))


def test_a_ring_apart_from_the_nodes_is_no_solution():
    card = Serpent.parse("N12 N14 / S12 / D12 D13 D26 S12")
    small = Serpent.parse("N12 N14 / S12 / S12").solutions[0]
    layout = {0: small[0], 1: small[1], 2: small[2], 6: small[3]}
    assert "open end" in str(card.shortcoming(layout | {3: Placement((9, 9), 0)}))
    ring = {3: Placement((9, 9), 0), 4: Placement((10, 8), 3), 5: Placement((9, 8), 3)}
    assert not card.is_solved(layout | ring)


@pytest.mark.parametrize(
    "text", ["", "N12 / S12 / S12", "N12 N12 / / ", "N12 N13 / S14 / S12", "N12 N13 / N14 / "]
)
def test_bad_cards(text):
    with pytest.raises(BadInputError):
        Serpent.parse(text)


def test_bad_orders():
    with pytest.raises(BadInputError):
        serpent_cards("fiendish")
    with pytest.raises(LimitError):
        serpent_cards(count=MAX_CARDS + 1)
