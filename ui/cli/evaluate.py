"""`evoarcade evaluate`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from game.errors import InputError
from learning.workers import cores
from ui.cli.options import Json, Threads
from ui.cli.output import console, print_json, progress, remark
lazy from game.platformer.stage import TILE, Stage
lazy from game.platformer.stage_file import read_stages, simplified
lazy from learning.modular import run_file
lazy from learning.modular.evaluation import on_stages, on_unseen
lazy from learning.modular.trials import Score

MAX_COUNT = 10**7


def evaluate(
    run: Annotated[Path, Parameter(help="A run file.")],
    /,
    *,
    count: Annotated[
        int | None,
        Parameter(
            help="How many unseen stages to generate; 1,000 by default.",
            validator=validators.Number(gte=1, lte=MAX_COUNT),
        ),
    ] = None,
    seed: Annotated[
        int,
        Parameter(help="Which set of unseen stages.", validator=validators.Number(gte=0, lt=2**32)),
    ] = 0,
    stage: Annotated[
        tuple[Path, ...],
        Parameter(
            help="Play this stage file, or each in this folder, once. May be repeated.", negative=""
        ),
    ] = (),
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Play a run's champion greedily, on unseen generated stages or on stage files."""
    if stage and count:
        raise InputError("--count is for generated stages; with --stage each file is played once.")
    state = run_file.load(run)
    if not state.champion:
        raise InputError(f"{run} has no champion yet: it has not finished a generation.")
    team, stages = state.champion.team, read_stages(stage) if stage else []
    if note := simplified(stages):
        remark(note)
    with progress("Playing") as report:
        scores = on_stages(state.settings, team, stages)
        total = sum(scores, Score())
        if not stages:
            wanted = count or 1000
            total = on_unseen(
                state.settings,
                team,
                wanted,
                seed,
                threads or cores(),
                lambda so_far: report(so_far.episodes / wanted, ""),
            )
    files = [
        {"name": each.name, "cleared": bool(score.cleared), "progress": _way(each, score)}
        for each, score in zip(stages, scores, strict=True)
    ]
    if json:
        figures = {
            "stages": total.episodes,
            "clear_rate": total.clear_rate,
            "mean_frames": total.mean_frames,
        }
        print_json(figures | {"files": files} if files else figures)
        return
    out = console()
    for each, score in zip(stages, scores, strict=True):
        ending = (
            f"cleared in {score.cleared_frames:,} frames"
            if score.cleared
            else f"got {_way(each, score):.0%} of the way"
        )
        out.print(f"{each.name}: {ending}")
    kind = "stage files" if stages else "unseen stages"
    pace = f", in {total.mean_frames:.0f} frames on average" if total.cleared else ""
    out.print(
        f"Cleared {total.cleared:,} of {total.episodes:,} {kind} ({total.clear_rate:.1%}){pace}."
    )


def _way(stage: Stage, score: Score) -> float:
    """A score's progress counts from the stage's left edge. This counts from the start."""
    return stage.share_at(score.progress * TILE * stage.goal)
