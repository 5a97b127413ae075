"""Work for helper processes, which must be able to import it."""

from itertools import count


def count_for_ever(job):
    for done in count():
        job.report(done)
