from collections.abc import Iterator, Sequence

import click

from kletka.bulk import chunked, ordered_map
from kletka.cli._command import command, json_option
from kletka.cli._job import MAX_WORKERS
from kletka.cli._output import progress
from kletka.cli.sudoku._forms import CHUNK, with_forms
from kletka.cli.sudoku._input import Item, as_line, failure, input_options, items, joined, print_lines
from kletka.errors import KletkaError
from kletka.messages import say
from kletka.sudoku.grid import Grid


@command("sudoku-cli.dedupe")
@input_options
@click.option("--against", type=click.Path(exists=True, dir_okay=False), multiple=True)
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS))
@json_option
def run(
    inputs: Sequence[str], size: int | None, against: Sequence[str], workers: int | None, as_json: bool
) -> int:
    first_seen: dict[bytes, tuple[str, int]] = {}
    status = kept = dropped = 0
    for sources, published in [(against, True)] * bool(against) + [(inputs, False)]:
        for chunk in _chunks(sources, size, workers):
            parts = []
            for item, form in chunk:
                if isinstance(form, KletkaError):
                    lines = failure(item, form, as_json)
                    parts.append(lines._replace(text=b"") if published else lines)
                    continue
                here = item.source, item.entry.line
                original = first_seen.setdefault(bytes(form.digits), here)
                if published:
                    continue
                new = original is here
                kept, dropped = kept + new, dropped + (not new)
                if as_json:
                    twin = None if new else dict(zip(("file", "line"), original, strict=True))
                    parts.append(as_line({"puzzle": str(item.grid), "line": here[1], "duplicate_of": twin}))
                elif new:
                    parts.append(as_line(str(item.grid)))
            status = max(status, print_lines(joined(parts)))
    click.echo(say("sudoku-cli.deduplicated", kept=kept, dropped=dropped), err=True)
    return status


def _chunks(
    sources: Sequence[str], size: int | None, workers: int | None
) -> Iterator[list[tuple[Item, Grid | KletkaError]]]:
    with progress(say("cli.working")) as report:
        chunks = ordered_map(with_forms, chunked(items(sources, size), CHUNK), workers=workers)
        for done, chunk in enumerate(chunks, 1):
            yield chunk
            report(done * CHUNK, None)
