"""The pictures of the games' rules. Only the positions are given: the rules supply every mark and number."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from kletka.app.matches.presenters import kaliko, tantrix, tile_games, tsuro
from kletka.drawing import palette
from kletka.drawing.svg import Element, Picture, element, points
from kletka.messages import say
from kletka.tiles.board import Board, Path
from kletka.tiles.games import actions
from kletka.tiles.games.actions import Lay, Stand
from kletka.tiles.games.kaliko import scoring
from kletka.tiles.games.psyche_paths.rules import joined_sides
from kletka.tiles.games.tantrix.rules import Tantrix
from kletka.tiles.games.tsuro.rules import Marker
from kletka.tiles.geometry import bounds, corners, entry_point, position, xy
from kletka.tiles.lattice import HEXAGONS, SQUARES, Cell, Lattice
from kletka.tiles.picture import caption, highlight_element, placed


class Figure(NamedTuple):
    picture: Picture
    caption: str


Sections = dict[str, list[Figure]]


def _board(text: str, lattice: Lattice = HEXAGONS) -> Board:
    """From tiles and their cells, in the order they were laid."""
    lays = (actions.parse(f"lay {part}", lattice.sides((0, 0))) for part in text.split(";"))
    return Board({lay.cell: lay.tile for lay in lays if isinstance(lay, Lay)}, lattice)


def _figure(
    board: Board,
    text: str,
    *,
    new: int = 0,
    paths: Iterable[Path] = (),
    signs: dict[Cell, str] | None = None,
    over: Iterable[Element] = (),
) -> Figure:
    """The last `new` tiles are outlined, and `signs` stand in empty cells."""
    lattice, signs = board.lattice, signs or {}

    def rim(cell: Cell, paint: str, width: float) -> Element:
        shape = points(corners(lattice, cell))
        return element(
            "polygon", points=shape, fill="none", stroke=paint, stroke_width=width, stroke_linejoin="round"
        )

    drawn = [rim(cell, palette.RULE, 1.0) for cell in signs]
    drawn += [
        caption(sign, complex(*position(lattice, cell)), 40, palette.INK) for cell, sign in signs.items()
    ]
    drawn += [placed(tile_games.drawing(tile), lattice, cell) for cell, tile in board.items()]
    drawn += [
        rim(cell, palette.INK, 3.5 if lattice is HEXAGONS else 1.5)
        for cell in list(board)[len(board) - new :]
    ]
    drawn += [highlight_element(board, path) for path in paths]
    origin, size = bounds((point for cell in (*board, *signs) for point in corners(lattice, cell)), margin=10)
    return Figure(Picture(size, [*drawn, *over], origin=origin), text)


def _psyche_paths() -> Sections:
    def scored(text: str, key: str) -> Figure:
        board = _board(text)
        cell = list(board)[-1]
        sides = joined_sides(board, Lay(board[cell], cell))
        centre = complex(*position(HEXAGONS, cell))
        dots = (xy(centre + entry_point(6, 1, side)[0]) for side in sides)
        over = [
            element("circle", cx=x, cy=y, r=10, fill=palette.INK, stroke=palette.PAPER, stroke_width=2)
            for x, y in dots
        ]
        return _figure(board, say(key, count=len(sides)), new=1, over=over)

    plain = "13B-25R-46B 0,0; 14W-25R-36B 1,0; 15W-24W-36B 0,1; 13B-24R-56R -1,0; 15B-26B-34B 1,-1"
    return {
        "turn": [scored("13B-25R-46B 0,0; 14W-25R-36B 1,0", "tile-rules.psyche-paths.figure.plain")],
        "scoring": [
            scored(f"{plain}; 16B-25W-34B -1,1", "tile-rules.psyche-paths.figure.plain"),
            scored(f"{plain}; blank 0,-1", "tile-rules.psyche-paths.figure.blank"),
        ],
    }


def _kaliko() -> Sections:
    def play(text: str, new: int) -> Figure:
        board = _board(text)
        (path,) = scoring.scoring_paths(board, list(board)[-new:])
        return _figure(board, kaliko.sum_of(path).capitalize(), new=new, paths=[path])

    loop = "14B-25W-36R 0,0; 12R-34B-56R 1,-1; 12B-36W-45W -1,1; 15B-23W-46R 0,1; 13B-25W-46B 1,0"
    small = "14B-25R-36R 0,0; 12R-34W-56B -1,0"
    return {
        "turn": [
            _figure(_board(small), say("tile-rules.kaliko.figure.extended"), new=1),
            _figure(_board(f"{small}; 16R-25R-34R 0,-1"), say("tile-rules.kaliko.figure.joined"), new=2),
        ],
        "scoring": [
            play("12B-35B-46B 0,0; 15B-23R-46B 1,0; 12R-35W-46B 2,-1; 15B-26W-34B 1,-1; 16B-25R-34B 0,1", 4),
            play(f"{small}; 16R-25R-34R 0,-1", 2),
            play(loop, 4),
        ],
    }


def _tantrix() -> Sections:
    def marked(text: str, key: str) -> Figure:
        board = _board(text)
        marks = tantrix.marks(Tantrix((), board=board))
        return _figure(
            board, say(key), signs={cell: "!" if marks[cell] == "forced" else "×" for cell in marks}
        )

    def refused(text: str, key: str) -> Figure:
        board = _board(text)
        return _figure(board, say(key), new=1, signs={max(board.spaces, key=board.touching): "!"})

    row = "15R-23Y-46G 0,0; 15G-26Y-34B 0,1; 12G-36B-45Y 0,2"
    end = _board(
        "13B-25Y-46R 0,0; 12R-34B-56G 1,-1; 14R-26Y-35B 2,-2; 16B-25G-34R 0,1; 12R-35Y-46B 1,0;"
        "16G-25Y-34R 3,-3; 12B-35G-46R 1,-2; 13R-26G-45Y 0,-1; 13G-26B-45R 2,-1"
    )
    state = Tantrix(((), ()), ("blue", "red"), end)
    text = say("tile-rules.tantrix.figure.score", blue=state.scores[0], red=state.scores[1])
    return {
        "turn": [
            refused(f"{row}; 15B-26R-34G -1,0", "tile-rules.tantrix.figure.one-colour"),
            refused(
                "16B-24R-35G 0,0; 15R-26B-34Y -1,1; 16G-25Y-34B 0,-1; 13B-25R-46Y -2,1",
                "tile-rules.tantrix.figure.four-sided",
            ),
            marked(
                f"{row}; 16B-23G-45R 0,3; 16Y-25G-34B 1,3; 13Y-26B-45G 2,3",
                "tile-rules.tantrix.figure.controlled",
            ),
        ],
        "scoring": [_figure(end, text, paths=filter(None, state.best_paths))],
    }


def _tsuro() -> Sections:
    starts = Stand((1, 1), 1), Stand((3, 1), 2)

    def moment(text: str, key: str) -> Figure:
        board = _board(text, SQUARES)
        trails, discs = [], []
        for seat, start in enumerate(starts):
            marker = Marker(start, start.cell, start.entry).moved(board)
            d, (x, y) = tsuro.trail_data(board, marker), tsuro.point_of(Stand(marker.cell, marker.entry))
            trails.append(element("path", d=d, fill="none", stroke=tsuro.PAINTS[seat], stroke_width=5.8))
            discs.append(element("g", tsuro.marker_element(seat), transform=f"translate({x} {y})"))
        corner = {(x, y): "" for x in (1, 2, 3) for y in (1, 2)}
        return _figure(board, say(key), new=1, signs=corner, over=[*trails, *discs])

    before = "14-23-57-68 1,1; 13-27-46-58 3,1"
    return {
        "turn": [
            moment(before, "tile-rules.tsuro.figure.before"),
            moment(f"{before}; 12-38-46-57 2,1", "tile-rules.tsuro.figure.after"),
        ],
        "scoring": [
            moment(f"{before}; 17-25-38-46 2,1", "tile-rules.tsuro.figure.out"),
            moment(f"{before}; 12-35-47-68 2,1", "tile-rules.tsuro.figure.collision"),
        ],
    }


FIGURES: dict[str, Callable[[], Sections]] = {
    "tantrix": _tantrix,
    "tsuro": _tsuro,
    "kaliko": _kaliko,
    "psyche-paths": _psyche_paths,
}
