"""`kletka match`: a tournament between robots."""

import json
import re
from collections.abc import Sequence
from functools import partial
from random import Random

import click

from kletka import games
from kletka.cli._answers import Lines
from kletka.cli._command import command, json_option, seed_option
from kletka.cli._job import Bulk, bulk_options
from kletka.cli._output import json_line
from kletka.messages import say
from kletka.play.game import Budget, Options
from kletka.play.match import Match
from kletka.play.tournament import Standings, interval, play_game, robot

MAX_GAMES = 1_000_000
MAX_PLAYOUTS = 10_000_000
MAX_THINK_SECONDS = 600


@command("play.command")
@click.argument("game")
@click.option("--players", default="strong,greedy", show_default=True)
@click.option("--games", "count", type=click.IntRange(1, MAX_GAMES), default=100, show_default=True)
@click.option("--playouts", type=click.IntRange(1, MAX_PLAYOUTS), default=1000, show_default=True)
@click.option("--think", type=click.FloatRange(0.001, MAX_THINK_SECONDS))
@click.option("--option", "settings", multiple=True)
@seed_option
@bulk_options
@json_option
def run(
    game: str,
    players: str,
    count: int,
    playouts: int,
    think: float | None,
    settings: tuple[str, ...],
    seed: int | None,
    bulk: Bulk,
    as_json: bool,
) -> None:
    rules = games.load(game.lower())
    names = re.findall(r"[^\s,;]+", players.lower())
    options = {name: value for name, _, value in (setting.partition("=") for setting in settings)}
    # Refuse a bad request here, before any worker starts.
    Match.start(rules, len(names), options, Random(0))
    for name in names:
        robot(rules, name)
    budget = Budget(think) if think and think > 0 else Budget(playouts=playouts)
    one_game = partial(_one_game, rules.name, names, options, budget, bulk.seed)
    records = bulk.collect(one_game, range(count), processes=True, total=count)
    _print(Standings.of(len(names), [json.loads(record)["winners"] for record in records]), names, as_json)


def _one_game(
    game: str, players: Sequence[str], options: Options, budget: Budget, seed: int, index: int
) -> Lines:
    outcome = play_game(games.load(game), players, options, budget, seed, index)
    return Lines(f"{json_line({'game': index + 1, **outcome._asdict()})}\n".encode())


def _print(standings: Standings, names: Sequence[str], as_json: bool) -> None:
    intervals = [interval(wins, standings.games) for wins in standings.wins]
    if as_json:
        rounded = [[round(end, 3) for end in ends] for ends in intervals]
        click.echo(json_line({**standings._asdict(), "players": names, "intervals": rounded}))
        return
    for name, wins, (low, high) in zip(names, standings.wins, intervals, strict=True):
        click.echo(say("play.standing", name=name, count=wins, games=standings.games, low=low, high=high))
    click.echo(say("play.draws", draws=standings.draws))
