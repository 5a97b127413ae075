"""The examples of the lesson, worked out by the solver."""

from typing import NamedTuple

from kletka.chomp.game import ChompState, position_after
from kletka.chomp.position import Bite, unbroken
from kletka.drawing.svg import Picture
from kletka.messages import Message

EXAMPLE_BOARD = "3x5"
#: The first player's moves in the example game. The first of them throws the win away.
_BLUNDERING = ((3, 3), (1, 4), (1, 2), (1, 1))


class Scene(NamedTuple):
    picture: Picture
    caption: Message


def example_game() -> ChompState:
    """A short game that the first player loses."""
    state = position_after(board=EXAMPLE_BOARD)
    for move in _BLUNDERING:
        state = state.apply(Bite(move))
        if state.board.size:
            state = state.apply(state.board.winning_bites()[0])
    return state


def example_scenes() -> list[Scene]:
    state, scenes = position_after(board=EXAMPLE_BOARD), []
    for number, bite in enumerate(example_game().bites, 1):
        who = Message(
            "chomp.pictures.second" if state.mover else "chomp.pictures.first",
            number=number,
            move=unbroken(bite.label),
        )
        scenes.append(Scene(state.picture(bite=bite), who))
        state = state.apply(bite)
    return scenes


def stealing(board: str) -> list[Scene]:
    """Strategy stealing acted out on a whole bar."""
    whole = position_after(board=board)
    (corner,) = whole.board.corners()
    nibbled = whole.apply(corner)
    nibble = Message("chomp-lesson.stealing.nibble", corner=unbroken(corner.label))
    scenes = [Scene(whole.picture(bite=corner), nibble)]
    if corner.is_poison:
        return [*scenes, Scene(nibbled.picture(), Message("chomp-lesson.stealing.poisoned"))]
    replies = nibbled.board.winning_bites()
    if not replies:
        return [*scenes, Scene(nibbled.picture(), Message("chomp-lesson.stealing.no-reply"))]
    reply, name = replies[0], unbroken(replies[0].label)
    return [
        *scenes,
        Scene(nibbled.picture(bite=reply), Message("chomp-lesson.stealing.reply", reply=name)),
        Scene(whole.picture(bite=reply), Message("chomp-lesson.stealing.steal", reply=name)),
        Scene(whole.apply(reply).picture(), Message("chomp-lesson.stealing.stolen")),
    ]
