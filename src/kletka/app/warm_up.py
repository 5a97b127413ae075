"""Small runs of the kernels, so that they are compiled before anyone waits for them."""

from contextlib import suppress
from random import Random

from kletka import games
from kletka.app.runner import Lane, Runner
from kletka.chomp import solver
from kletka.chomp.box import parse_board
from kletka.errors import KletkaError
from kletka.play.game import Budget
from kletka.play.match import Match
from kletka.sudoku.counting import count_essentially_different
from kletka.sudoku.making.generator import generate
from kletka.tiles import Loop


async def warm_up(runner: Runner) -> None:
    """What a player may need first comes first."""
    for work in (_loops, _robots, _chomp, _sudoku):
        with suppress(KletkaError):
            await Lane(runner, "long", "").run(work)


def _loops() -> None:
    Loop.discovery(3).solve()


def _robots() -> None:
    for name in games.GAMES:
        game = games.load(name)
        weakest, *_, strongest = game.robots.values()
        match = Match.start(game, 2, {}, Random(0))
        for robot in (*[weakest] * 4, strongest):
            if match.turn is not None:
                actions = robot(match.state.view(match.turn), Budget(playouts=10), Random(0))
                match = match.play(actions, Random(0))


def _chomp() -> None:
    for board in ("3x200", "11x12", "2x2x3x4"):
        solver.winning_bites(parse_board(board))


def _sudoku() -> None:
    generate()
    count_essentially_different(4)
