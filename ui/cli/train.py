"""`evoarcade train`."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

from cyclopts import Parameter

from game.errors import InputError
from game.files import check_writable
from game.settings import changed
from learning.modular.settings import MAX_GENERATIONS, RunSettings, settings_from
from learning.workers import cores
from ui.cli.options import Config, Force, Json, Seconds, Threads, flags_for, given, refuse_existing
from ui.cli.output import console, print_json, progress, remark
from ui.cli.signals import on_stop
lazy from game.platformer.stage_file import simplified
lazy from learning.modular import run_file
lazy from learning.modular.history import history_rows, named_masks
lazy from learning.modular.run import State, advance, start, warm_up
lazy from ui.recent_runs import keep

Flags = flags_for(RunSettings)
SAVE_EVERY = 30  # seconds, so that a killed run loses little


def train(
    *,
    max_seconds: Annotated[
        Seconds,
        Parameter(help="Stop after this much training. Alone, it lifts the limit on generations."),
    ] = None,
    out: Annotated[Path | None, Parameter(help="Save the run to this file.")] = None,
    resume: Annotated[
        Path | None, Parameter(help="Go on with this run, and save it in place or to --out.")
    ] = None,
    config: Config = None,
    threads: Threads = None,
    force: Force = False,
    json: Json = False,
    flags: Flags = None,  # type: ignore[valid-type]
) -> None:
    """Evolve a platformer agent. Defaults shown are those of the preset `tuned`."""
    values = given(RunSettings, flags, config)
    path = out or resume
    if out and not (resume and out.resolve() == resume.resolve()):
        refuse_existing(out, force)
    if path:
        check_writable(path)
    state = _resumed(resume, values) if resume else start(settings_from(values))
    if note := simplified(state.arena.files):
        remark(note)
    planned = state.settings.generations
    lifted = max_seconds is not None and "generations" not in values
    last = MAX_GENERATIONS if lifted else planned

    def saveable() -> State:
        generations = max(planned, state.generation)
        return replace(state, settings=changed(state.settings, generations=generations))

    with progress("Training") as report, _interruption() as interrupted:
        report(0, "compiling")
        warm_up()
        seconds = saved_at = done = 0.0
        try:
            while done < 1 and state.generation < last and not (state.full or interrupted()):
                if path and seconds - saved_at > SAVE_EVERY:
                    saved_at = seconds
                    with suppress(InputError):  # the last save says so, if the disk is still full
                        run_file.save(saveable(), path)
                began = perf_counter()
                state = advance(state, threads or cores())
                seconds += perf_counter() - began
                done = max(state.generation / last, seconds / max_seconds if max_seconds else 0)
                rate = state.history[-1].champion.score.clear_rate
                report(done, f"generation {state.generation}, champion {rate:.1%}")
        finally:
            if path and state.history:
                _save(saveable(), path)

    if state.full:
        remark("The run has reached the limit on its size, and stops here.")
    _report(state, seconds, path if state.history else None, json)
    if interrupted():
        raise KeyboardInterrupt


def _save(state: State, path: Path) -> None:
    """If the file cannot be written, the run goes where the window keeps its recent ones."""
    try:
        run_file.save(state, path)
    except InputError:
        with suppress(InputError):
            keep(state)
            remark("The run is kept for now: open the window, and choose it under Runs.")
        raise


def _resumed(path: Path, values: dict[str, Any]) -> State:
    """A saved run, for which only the number of generations may change."""
    state = run_file.load(path)
    for name, value in values.items():
        if name != "generations" and value != (saved := getattr(state.settings, name)):
            raise InputError(f"{path} has {name} = {saved!r}. A resumed run keeps its settings.")
    if values.get("generations", state.generation) < state.generation:
        raise InputError(f"{path} already has {state.generation} generations.")
    return replace(state, settings=changed(state.settings, **values))


@contextmanager
def _interruption() -> Iterator[Callable[[], bool]]:
    """Ctrl-C, or a request to terminate, lets the generation finish and the run be saved."""
    asked = threading.Event()

    def ask() -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()

    with on_stop(ask):
        yield asked.is_set


def _report(state: State, seconds: float, path: Path | None, json: bool) -> None:
    champion = state.champion
    masks = named_masks(champion.team, state.settings) if champion else []
    if json:
        print_json(
            {
                "generations": state.generation,
                "frames": state.frames,
                "seconds": seconds,
                "masks": masks,
                "history": history_rows(state),
                "settings": state.settings,
            }
        )
        return
    out = console()
    out.print(f"{state.generation:,} generations, {state.frames:,} frames, {seconds:.1f} s")
    if champion:
        score, kind = champion.score, "training" if state.arena.files else "validation"
        out.print(
            f"The champion, from generation {champion.generation}, clears "
            f"{score.cleared:,} of {score.episodes:,} {kind} stages. Its masks:"
        )
    for number, mask in enumerate(masks, 1):
        out.print(f"  {number}  {' + '.join(mask)}")
    out.print(f"Saved as {path}" if path else "Not saved. --out RUN.evo keeps a run.")
