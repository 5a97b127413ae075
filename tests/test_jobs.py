import pytest

from kletka.chomp import Table
from kletka.errors import CancelledError, LimitError
from kletka.jobs import Job, Progress
from kletka.sudoku import Grid, count_solutions, explain, rate
from kletka.sudoku.making import stock
from kletka.tiles import Loop, serpent_cards

EMPTY = Grid.parse("." * 36)
WORK = {
    "explain": lambda progress: explain(stock.puzzle(9, "expert", 1), progress=progress),
    "rate": lambda progress: rate(stock.puzzle(9, "expert", 1), progress=progress),
    "table": lambda progress: Table(3, 50, progress=progress),
    "cards": lambda progress: serpent_cards("easy", 2, 1, progress),
    "solutions": lambda progress: count_solutions(EMPTY, 100_000, progress),
    "loops": lambda progress: Loop.discovery(5).count(progress),
}


@pytest.mark.parametrize("name", WORK)
def test_a_job_hears_the_work_and_can_end_it(name):
    heard = []
    job = Job(lambda reached: (heard.append(reached), job.cancel()))
    with pytest.raises(CancelledError):
        WORK[name](job)
    assert [type(each) for each in heard] == [Progress]
    with pytest.raises(LimitError, match="was stopped"):
        WORK[name](Job(seconds=0))


@pytest.mark.parametrize("name", WORK)
def test_a_plain_function_is_called_as_it_was_released(name):
    counts = set()
    WORK[name](lambda *told: counts.add(len(told)))
    assert counts == {1 if name in ("solutions", "loops") else 2}
