"""`evoarcade check`: the solver's verdict on stage files."""

from collections import Counter
from pathlib import Path

from ui.cli.options import Json
from ui.cli.output import console, print_json, progress, remark
lazy from game.platformer.solver.verdict import Verdict, solve
lazy from game.platformer.stage_file import read_stages, simplified, stage_paths


def check(path: Path, /, *more: Path, json: Json = False) -> None:
    """Say whether stage files can be cleared, and if not how far one can get.

    Parameters
    ----------
    path
        A stage file, or a folder of them.
    more
        Further files or folders.
    """
    paths = stage_paths([path, *more])
    stages = read_stages(paths)
    if note := simplified(stages):
        remark(note)
    verdicts: list[Verdict] = []
    with progress("Searching") as report:
        for stage in stages:
            report(len(verdicts) / len(stages), stage.name)
            verdicts.append(solve(stage))
    if json:
        rows = [
            {
                "name": stage.name,
                "path": str(file),
                "clearable": verdict.clearable,
                "columns": stage.columns,
                "furthest_column": verdict.route.column + 1,
                "buttons": "".join(f"{buttons:x}" for buttons in verdict.route.buttons),
            }
            for file, stage, verdict in zip(paths, stages, verdicts, strict=True)
        ]
        print_json({"stages": rows})
        return
    out = console()
    for file, verdict in zip(paths, verdicts, strict=True):
        out.print(f"{file}: {verdict}")
    if len(verdicts) > 1:
        count = Counter(verdict.clearable for verdict in verdicts)
        out.print(
            f"{count[True]:,} can be cleared, {count[False]:,} cannot, {count[None]:,} undecided"
        )
