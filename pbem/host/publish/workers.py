"""Runs independent jobs, on several cores when there are enough of them to pay for it."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import TypeAlias

from pbem.base.forking import Child, can_fork, cores
from pbem.host.core.progress import Step

__all__ = ["LEAST_JOBS_A_WORKER", "Job", "attempt_each", "cores", "share_out"]

Job: TypeAlias = Callable[[], object]

LEAST_JOBS_A_WORKER = 6
_TICKET_BYTES = 4


def attempt_each(jobs: Sequence[Job], step: Step = lambda: None) -> dict[int, Exception]:
    """Runs every job, and returns the exceptions by the job's index."""
    faults: dict[int, Exception] = {}
    for index, job in enumerate(jobs):
        try:
            job()
        except Exception as error:
            faults[index] = error
        step()
    return faults


def share_out(jobs: Sequence[Job], most_workers: int, step: Step, first: int = 1) -> dict[int, Exception]:
    """As `attempt_each`. A job may run in a forked process, and twice, so it must only write files.

    The `first` jobs run before the others, to fill the caches that the workers inherit.
    Put the long jobs last: workers take them from the end, so that none is left alone with one.
    """
    count = min(most_workers or cores(), len(jobs) // LEAST_JOBS_A_WORKER)
    if count < 2 or not can_fork() or attempt_each(jobs[:first]):
        return attempt_each(jobs, step)
    # Forked processes share a file's position, so each reads tickets that no other has.
    with TemporaryFile() as tickets, ExitStack() as running:
        tickets.write(b"".join(index.to_bytes(_TICKET_BYTES) for index in reversed(range(first, len(jobs)))))
        tickets.seek(0)
        work = _work(jobs, tickets.fileno())
        others = [running.enter_context(Child(lambda: list(work))) for _ in range(count - 1)]
        done, shown = set(range(first)), 0
        for index in work:
            done.add(index)
            while shown < len(jobs) - index:
                shown += 1
                step()
        for other in others:
            done.update(other.result() or ())
    left = [index for index in range(len(jobs)) if index not in done]
    return {left[place]: error for place, error in attempt_each([jobs[index] for index in left]).items()}


def _work(jobs: Sequence[Job], tickets: int) -> Iterator[int]:
    """Takes jobs until none is left, and yields the indexes of those that went well."""
    while ticket := os.read(tickets, _TICKET_BYTES):
        index = int.from_bytes(ticket)
        if not attempt_each([jobs[index]]):
            yield index
