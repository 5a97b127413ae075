from datetime import date

from kletka.sudoku.logic.levels import LEVELS
from kletka.sudoku.making.daily import daily_puzzle


def test_the_archive_never_changes():
    """A change to the stock's level shelves, or to how a puzzle is disguised, would rewrite past days."""
    assert [str(daily_puzzle(date(2025, 1, 1), level))[:27] for level in LEVELS] == [
        "836.....41..8.437.....5...6",
        ".4.763..81...4......3.9....",
        "..19...8.89.4..216.........",
        ".61.......4...6.9....15..2.",
    ]
