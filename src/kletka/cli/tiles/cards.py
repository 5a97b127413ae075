import click

from kletka.cli._command import command, seed_option
from kletka.cli._output import progress
from kletka.cli._paper import Printout, paper_options
from kletka.messages import say
from kletka.tiles.puzzles.cards import LEVELS, card_chapters, serpent_cards


@command("tiles-cli.cards")
@click.option("--level", type=click.Choice(list(LEVELS), case_sensitive=False))
@click.option("--count", type=int, default=12)
@click.option("--no-pieces", is_flag=True)
@seed_option
@paper_options()
def run(level: str | None, count: int, no_pieces: bool, seed: int, printout: Printout) -> None:
    with progress(say("cli.working")) as job:
        cards = serpent_cards(level, count, seed, job)
    printout.write(card_chapters(cards, pieces=not no_pieces))
