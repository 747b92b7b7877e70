"""Many runs of duels, on threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from threading import Event

import numpy as np
from numpy.typing import NDArray

from game.matrix.games import Game
from learning.automata.duel import Duel
from learning.automata.settings import DuelSettings
from learning.workers import cores

type Report = Callable[[float, str], None]  # the fraction done, and a detail

STRETCH = 2**18  # rounds between looks at whether to stop


def final_payoffs(
    duels: Sequence[DuelSettings],
    game: Game,
    threads: int | None = None,
    report: Report | None = None,
) -> NDArray[np.float64]:
    """The totals at the end, as [duel, run, side]. The duels have the same runs and rounds."""
    runs, rounds = duels[0].runs, duels[0].rounds
    totals = np.empty((len(duels), runs, 2))
    jobs, stop = count(), Event()
    played = [0] * min(threads or cores(), len(duels) * runs)

    def work(worker: int) -> None:
        while (job := next(jobs)) < len(duels) * runs:
            index, run = divmod(job, runs)
            duel = Duel(duels[index], game, run, kept=0)
            while stretch := min(STRETCH, rounds - duel.played):
                if stop.is_set():
                    return
                duel.advance(stretch)
                played[worker] += stretch
            totals[index, run] = duel.totals

    with ThreadPoolExecutor(len(played)) as pool:
        try:
            workers = [pool.submit(work, worker) for worker in range(len(played))]
            while wait(workers, timeout=0.1).not_done:
                if report:
                    report(sum(played) / (len(duels) * runs * rounds), f"{sum(played):,} rounds")
        finally:
            stop.set()  # Ctrl-C ends the workers too
    for worker in workers:
        worker.result()
    return totals
