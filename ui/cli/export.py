"""`evoarcade export`: a chart, its data, the settings or a clip, with no display."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from game.errors import InputError, unknown
from game.files import check_writable
from game.settings import build, read_toml
from learning.automata.settings import DuelSettings
from learning.modular.settings import RunSettings, settings_from
from learning.workers import cores
from ui import theme
from ui.cli.duel import Flags, checked_game
from ui.cli.options import Config, Force, given, refuse_existing
from ui.cli.output import console, progress
from ui.export import Export
lazy from learning.automata.match import Match
lazy from learning.modular import run_file
lazy from learning.modular.run import State, advance, start
lazy from ui.charts.chart import SUFFIXES as CHART_SUFFIXES
lazy from ui.charts.chart import chart_export
lazy from ui.charts.policy import Policy, PolicyChart
lazy from ui.evolve.exports import run_exports, write_clip
lazy from ui.evolve.race import Lineup
lazy from ui.matrix.exports import match_exports

RUN_ITEMS = ("clear-rate", "sensor-use", "modules", "policy", "race", "settings")
DUEL_ITEMS = ("payoff", "row-strategies", "column-strategies", "matrix", "duel", "duel-settings")
SUFFIXES = {"race": [".gif"], "duel": [".gif"], "settings": [".toml"], "duel-settings": [".toml"]}
MOST_CLIP_SECONDS = 300

_race, _policy = partial(Parameter, group="For race"), partial(Parameter, group="For policy")


def export(
    item: Annotated[
        str,
        Parameter(help=f"Of a run: {', '.join(RUN_ITEMS)}. Of a duel: {', '.join(DUEL_ITEMS)}."),
    ],
    run: Annotated[
        Path | None,
        Parameter(help="A run file. Without one, the run or duel of --config is made now."),
    ] = None,
    /,
    *,
    out: Annotated[
        Path, Parameter(help="The file. Its suffix chooses PNG, SVG, PDF, CSV, TOML or GIF.")
    ],
    generation: Annotated[
        tuple[int, ...],
        _race(
            help="Who races; the last by default. Repeat it for several in turn.",
            negative="",
            show_default=False,
        ),
    ] = (),
    race_stage: Annotated[
        int, _race(help="Which stage.", validator=validators.Number(gte=0, lt=2**32))
    ] = 0,
    speed: Annotated[
        int, _race(help="Times real time.", validator=validators.Number(gte=1, lte=16))
    ] = 1,
    seconds: Annotated[
        int, _race(help="The longest that each race lasts.", validator=validators.Number(gte=1))
    ] = 12,
    module: Annotated[
        Literal["A", "B", "C", "D", "E", "F", "G", "H"], _policy(help="Of the champion.")
    ] = "A",
    across: Annotated[str | None, _policy(help="A sensor of its mask, for the x axis.")] = None,
    up: Annotated[str | None, _policy(help="Another, for the y axis.")] = None,
    config: Config = None,
    force: Force = False,
    flags: Flags = None,
) -> None:
    """Write a chart, its data, the settings or a clip, of a saved run or of a duel."""
    if item not in RUN_ITEMS + DUEL_ITEMS:
        raise unknown("item", item, RUN_ITEMS + DUEL_ITEMS)
    refuse_existing(out, force)
    check_writable(out)
    if out.suffix.lower() not in (suffixes := SUFFIXES.get(item, CHART_SUFFIXES)):
        raise InputError(f"{item} is written as {' or '.join(suffixes)}, not as {out.name}.")
    if generation and item != "race":
        raise InputError("--generation is for a race. Other items show the run as it ends.")
    if run and (config or item in DUEL_ITEMS):
        raise InputError(
            "A run file has its own settings, and no duel. Leave out one or the other."
        )
    if item in DUEL_ITEMS:
        _of_duel(item, build(DuelSettings, given(DuelSettings, flags, config))).write(out)
    elif stray := given(DuelSettings, flags, None):
        raise InputError(f"The flag for {next(iter(stray))} is a duel's. A run takes --config.")
    else:
        values = read_toml(RunSettings, config) if config else {}
        state = run_file.load(run) if run else start(settings_from(values))
        last = state.generation if run else state.settings.generations
        if item == "race":
            if seconds * max(1, len(generation)) > MOST_CLIP_SECONDS:
                raise InputError(f"A clip may last at most {MOST_CLIP_SECONDS} seconds in all.")
            lineups = _lineups(state, generation or (last,), last)
            write_clip(out, lineups, race_stage, seconds, speed)
        else:
            for later in _training(state, 0 if item == "settings" else last):
                state = later
            _of_run(item, state, module, across, up).write(out)
    console().print(f"Wrote {out}")


def _of_duel(item: str, settings: DuelSettings) -> Export:
    match = Match(settings, checked_game(settings))
    with progress("Playing") as report:
        while not match.finished and item != "duel-settings":
            match.advance(2**15)
            report(match.played / settings.rounds, "")
    return next(each for each in match_exports(match) if each.name == item)


def _of_run(item: str, state: State, module: str, across: str | None, up: str | None) -> Export:
    if item == "policy" and state.history:
        return chart_export(PolicyChart, _champions_policy(state, module, across, up), item)
    exports = {each.name: each for each in run_exports(state)}
    if item not in exports:
        reason = "its number of modules is fixed" if state.history else "it has not been trained"
        raise InputError(f"This run has no {item} chart: {reason}.")
    return exports[item]


def _champions_policy(state: State, letter: str, *axes: str | None) -> Policy:
    """An axis that is not named takes the first sensor of the mask that is left."""
    modules = dict(zip(theme.LETTERS, state.history[-1].champion.team.modules, strict=False))
    if letter not in modules:
        raise unknown("module", letter, modules)
    names = state.settings.senses.names
    mask = [names[sensor] for sensor in modules[letter].gene.mask]
    for name in axes:
        if name and name not in mask:
            raise InputError(f"Module {letter} does not see {name}. It sees {', '.join(mask)}.")
    left = (name for name in mask if name not in axes)
    across, up = (names.index(name or next(left, mask[0])) for name in axes)
    return Policy(state.settings, modules[letter], across, up)


def _lineups(state: State, generations: tuple[int, ...], last: int) -> list[Lineup]:
    """Whole populations, except that a run file has only the best team of an earlier generation."""
    for number in generations:
        if not 0 <= number <= last:
            raise InputError(f"This run has generations 0 to {last}, and no {number}.")
    lineups = {n: Lineup.best(state, n) for n in generations if n < state.generation}
    for later in chain([state], _training(state, max(generations))):
        if later.generation in generations:
            lineups[later.generation] = Lineup.whole(later)
    return [lineups[number] for number in generations]


def _training(state: State, last: int) -> Iterator[State]:
    """Each generation after this one, up to `last`."""
    with progress("Training") as report:
        while state.generation < last:
            if state.full:
                raise InputError(
                    f"The run reaches its size limit at generation {state.generation}."
                )
            yield (state := advance(state, cores()))
            report(state.generation / last, f"generation {state.generation}")
