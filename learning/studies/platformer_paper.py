"""The platformer paper's experiment, with its own fitness and with ours."""

from statistics import fmean

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.settings import changed
from learning.studies.claims import Claim
from learning.studies.outcomes import Outcome, Record
from learning.studies.setups import ComparisonSettings

FITNESS = {"paper,k-alone": "K alone", "paper": "reward × K"}
FULL = ComparisonSettings(setups=tuple(FITNESS), seeds=3, budget=360)
QUICK = changed(
    FULL, seeds=2, budget=0.18, unseen=50, common="population=6,updates=500,validation=20"
)
CAVEAT = (
    "The game, the sensors' bins and the gate are our readings of what the paper leaves open. "
    "K alone is its fitness; reward × K is ours."
)
SPAN = 5  # generations that are averaged, so that a spike is not taken for a rise
NEEDED = {1: "pit_x", 2: "enemy_x"}  # by module: where the thing is that it is paid for passing


def platformer_claims(outcomes: tuple[Outcome, ...]) -> list[Claim]:
    """What the paper reads from its Figure 3, tested under each fitness."""
    return [
        test(f"Figure 3, {FITNESS[outcome.name]}", outcome)
        for test in (_rises, _jumps, _finds_sensors, _dips)
        for outcome in outcomes
    ]


def population_curve(record: Record) -> NDArray[np.float64]:
    return np.array([point.population for point in record.points])


def steepest_rise(rates: NDArray[np.float64]) -> tuple[int, float]:
    """The generation from which the next few most exceed the few before, and by how much."""
    padded = np.concatenate([np.full(SPAN - 1, rates[0]), rates])  # lest an early rise be missed
    means = sliding_window_view(padded, SPAN).mean(axis=1)
    rises = means[SPAN:] - means[:-SPAN]
    return int(rises.argmax()) + 2, float(rises.max())


def _rises(source: str, outcome: Outcome) -> Claim:
    curves = [population_curve(record) for record in outcome.records]
    ends = [(curve[0], curve[-SPAN:].mean()) for curve in curves]
    return Claim(
        source,
        "Evolving the masks raises the clear rate.",
        "the population goes " + ", ".join(f"{first:.0%} → {last:.0%}" for first, last in ends),
        f"in most seeds, the last {SPAN} generations average 1.5 times the first",
        _most([last > 1.5 * first for first, last in ends]),
    )


def _jumps(source: str, outcome: Outcome) -> Claim:
    rises = {
        "population": [steepest_rise(population_curve(record)) for record in outcome.records],
        "champion": [steepest_rise(record.curve[:, 1]) for record in outcome.records],
    }
    places = "; ".join(
        f"{whose} " + ", ".join(f"{100 * size:+.0f} at {at}" for at, size in seeds)
        for whose, seeds in rises.items()
    )
    return Claim(
        source,
        "The clear rate jumps at about generation 70.",
        f"steepest rise, in points at a generation: {places}",
        "either one is at least 10 points and in generations 60 to 80, in most seeds",
        any(
            _most([60 <= at <= 80 and size >= 0.1 for at, size in each]) for each in rises.values()
        ),
    )


def _finds_sensors(source: str, outcome: Outcome) -> Claim:
    names = outcome.settings.senses.names
    pit, enemy = (
        fmean(record.usage[module, names.index(sensor)] for record in outcome.records)
        for module, sensor in NEEDED.items()
    )
    return Claim(
        source,
        "The modules come to observe the states that their tasks need.",
        f"in the end {pit:.0%} of pit modules see pit_x, and {enemy:.0%} of enemy modules enemy_x "
        f"({outcome.settings.sensors / len(names):.0%} by chance)",
        "more than half of each",
        min(pit, enemy) > 0.5,
    )


def _dips(source: str, outcome: Outcome) -> Claim:
    falls = [float(-np.diff(population_curve(record)).min()) for record in outcome.records]
    return Claim(
        source,
        "In some generations the clear rate falls.",
        f"the largest fall in a generation is {', '.join(f'{100 * f:.1f}' for f in falls)} points",
        "in most seeds, at least 2 points",
        _most([fall >= 0.02 for fall in falls]),
    )


def _most(seeds: list[bool]) -> bool:
    return bool(2 * sum(seeds) > len(seeds))
