"""Timing two ways of doing one job, side by side."""

from collections.abc import Callable
from statistics import median
from timeit import Timer


def side_by_side(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each job's median seconds. The jobs take turns, so that a busy moment hits them alike."""
    timers = [Timer(job) for job in jobs]
    # A quick job is repeated, so that a round lasts long enough to be measured.
    repeats = [max(1, int(0.02 / min(timer.repeat(2, 1)))) for timer in timers]
    times = [
        [timer.timeit(count) / count for timer, count in zip(timers, repeats, strict=True)]
        for _ in range(rounds)
    ]
    return [median(column) for column in zip(*times, strict=True)]
