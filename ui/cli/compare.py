"""`evoarcade compare`: platformer set-ups over several seeds."""

import time
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from game.errors import InputError, unknown
from game.settings import build
from learning.studies.setups import QUESTIONS, SETUPS, ComparisonSettings
from learning.workers import cores
from ui.cli.folders import Format, claim_folder, write_all
from ui.cli.options import Config, Force, Json, Threads, flags_for, given
from ui.cli.output import console, print_json, progress, remark
lazy from learning.modular.run import warm_up
lazy from learning.studies.comparison import Comparison, plan, run
lazy from ui.compare.exports import comparison_exports, table_page
lazy from ui.compare.summary import figures, run_figures

Flags = flags_for(ComparisonSettings)


def compare(
    *setup: Annotated[
        str, Parameter(help="A name, a TOML file, or overrides such as paper,alpha=0.1.")
    ],
    question: Annotated[
        str | None, Parameter(help=f"Ready-made set-ups: {', '.join(QUESTIONS)}.")
    ] = None,
    names: Annotated[
        bool, Parameter(name="--list", help="List the named set-ups and questions.", negative="")
    ] = False,
    out: Annotated[
        Path | None, Parameter(help="Write the charts, the table and their data in this folder.")
    ] = None,
    format: Format = "png",
    config: Config = None,
    threads: Threads = None,
    force: Force = False,
    json: Json = False,
    flags: Flags = None,  # type: ignore[valid-type]
) -> None:
    """Compare platformer set-ups over several seeds, on equal budgets of frames."""
    if names:
        _list(json)
        return
    if question and question not in QUESTIONS:
        raise unknown("question", question, QUESTIONS)
    values = given(ComparisonSettings, flags, config)
    if chosen := (*(QUESTIONS[question].setups if question else ()), *setup):
        values["setups"] = chosen + (getattr(flags, "setups", None) or ())
    comparison = plan(build(ComparisonSettings, values))
    if out:
        claim_folder(out, force)

    stop: BaseException | None = None
    with progress("Comparing") as report:
        report(0, "compiling")
        warm_up()
        began, steps = time.perf_counter(), run(comparison, threads or cores())
        try:
            for comparison in steps:
                report(comparison.progress, "")
        except (KeyboardInterrupt, InputError) as error:
            steps.close()
            stop = error
            remark("Stopped. These are the figures so far.")
        seconds = time.perf_counter() - began

    try:
        if out:
            write_all(comparison_exports(comparison), out, format)
            remark(f"Wrote the charts, the table and their data in {out}")
    finally:  # neither a full disk nor a closed pipe loses the figures
        if json:
            _print_json(comparison, seconds)
        else:
            console().print(table_page(comparison))
    if stop:
        raise stop


def _print_json(comparison: Comparison, seconds: float) -> None:
    setups = [
        figures(each, comparison.outcomes[0])
        | {
            "curve": {name: part.tolist() for name, part in each.curve._asdict().items()},
            "runs": [run_figures(record) for record in each.records],
            "settings": each.settings,
        }
        for each in comparison.outcomes
        if each.records
    ]
    print_json(
        {
            "setups": setups,
            "finished": comparison.finished,
            "seconds": seconds,
            "settings": comparison.settings,
        }
    )


def _list(json: bool) -> None:
    setups = {name: named.meaning for name, named in SETUPS.items()}
    if json:
        questions = {name: question._asdict() for name, question in QUESTIONS.items()}
        print_json({"setups": setups, "questions": questions})
        return
    asked = {name: f"{text}  {' '.join(members)}" for name, (text, members) in QUESTIONS.items()}
    out = console()
    for title, entries in {"Set-ups": setups, "Questions": asked}.items():
        out.print(title, style="bold")
        for name, meaning in entries.items():
            out.print(f"  {name:{max(map(len, entries))}}  {meaning}")
