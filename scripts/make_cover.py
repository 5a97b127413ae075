"""Draw the README's picture, `docs/cover.svg`, with the product's own drawings."""

from pathlib import Path

from kletka import chomp, tiles
from kletka.chomp.picture import picture
from kletka.drawing.palette import PAPER
from kletka.drawing.svg import Picture, element
from kletka.sudoku.making import practice
from kletka.sudoku.views.diagram import diagram
from kletka.tiles.picture import board_svg

SIDE, GAP = 280, 20

loop = tiles.Loop.discovery(14)
panels = [
    diagram(practice.lesson("xy-chain").step),
    picture(chomp.Position([5, 5, 5, 4, 2]), bite=chomp.Bite.parse("3,3"), rulers=False),
    board_svg(loop.board(loop.solve(seed=1))),
]
for index, panel in enumerate(panels):
    panel.root.attrib.update(x=str(GAP + index * (SIDE + GAP)), y=str(GAP), width=str(SIDE), height=str(SIDE))
width, height = GAP + len(panels) * (SIDE + GAP), SIDE + 2 * GAP
paper = element("rect", width=width, height=height, rx=12, fill=PAPER)
cover = Picture((width, height), [paper, *(panel.root for panel in panels)])
cover.save(Path(__file__).parent.parent / "docs" / "cover.svg")
