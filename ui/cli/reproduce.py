"""`evoarcade reproduce`: both papers' experiments, their figures, and one report."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from game.settings import changed
from learning.studies.claims import Claim
from learning.workers import cores
from ui.cli.folders import Format, claim_folder, write_all
from ui.cli.options import Force, Json, Threads
from ui.cli.output import console, print_json, progress
from ui.export import Export
from ui.tables import columns_of, markdown, write_page
lazy from learning.studies import matrix_paper, platformer_paper
lazy from learning.studies.comparison import plan, run
lazy from ui.charts.matrix_paper import matrix_figures
lazy from ui.charts.platformer_paper import platformer_figure
lazy from ui.compare.exports import table_page

QUICK_WARNING = "**This is a quick run, far smaller than the papers'. Its verdicts mean little.**"


def reproduce(
    *,
    out: Annotated[Path, Parameter(help="The folder for the figures, their data and report.md.")],
    seed: Annotated[
        int, Parameter(help="The first seed.", validator=validators.Number(gte=0, lte=2**31))
    ] = 0,
    quick: Annotated[
        bool, Parameter(help="A very small version, to see that everything works.", negative="")
    ] = False,
    format: Format = "png",
    threads: Threads = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Rerun both papers' experiments, and set each published claim beside our figure."""
    claim_folder(out, force)
    began = time.perf_counter()
    evolved = plan(changed(platformer_paper.QUICK if quick else platformer_paper.FULL, seed=seed))
    with progress("Platformer") as report:
        steps = run(evolved, threads or cores())
        for evolved in steps:
            report(evolved.progress, "")
    with progress("Matrix game") as report:
        played = matrix_paper.reproduce_matrix(seed, 20 if quick else 500, threads, report)

    claims = {
        "platformer": platformer_paper.platformer_claims(evolved.outcomes),
        "matrix": played.claims,
    }
    platformer, matrix = [*map(platformer_figure, evolved.outcomes)], matrix_figures(played)
    with progress("Drawing") as report:
        for done, figure in enumerate(figures := platformer + matrix, 1):
            write_all([figure], out, format)
            report(done / len(figures), figure.name)
    setup = evolved.outcomes[0].settings
    write_page(
        out / "report.md",
        "# The papers' claims beside our figures",
        *[QUICK_WARNING] * quick,
        "## The platformer",
        f"{setup.population} teams, {setup.updates:,} updates each, {setup.generations} "
        f"generations. {platformer_paper.CAVEAT} Lists give one figure a seed.",
        _verdicts(claims["platformer"]),
        table_page(evolved),
        *_pictures(platformer, format),
        "## The matrix game",
        f"Seed {seed}. {matrix_paper.CAVEAT}",
        _verdicts(claims["matrix"]),
        *_pictures(matrix, format),
    )
    _report(claims, out / "report.md", time.perf_counter() - began, quick, json)


def _verdicts(claims: Sequence[Claim]) -> str:
    headings = "Source", "Published", "Measured", "Agrees if", "Verdict"
    rows = (dict(zip(headings, (*claim[:4], claim.verdict), strict=True)) for claim in claims)
    return markdown(columns_of(rows), align=False)


def _pictures(figures: Sequence[Export], image: str) -> list[str]:
    return [
        f"![{each.label}]({each.name}.{image})\n\n{each.label}. [Data]({each.name}.csv)"
        for each in figures
    ]


def _report(
    claims: dict[str, list[Claim]], page: Path, seconds: float, quick: bool, json: bool
) -> None:
    rows = [
        {"paper": paper, **claim._asdict(), "verdict": claim.verdict}
        for paper, listed in claims.items()
        for claim in listed
    ]
    if json:
        print_json({"claims": rows, "report": str(page), "quick": quick, "seconds": seconds})
        return
    out = console()
    for row in rows:
        out.print("{verdict:8} {paper} {source}: {published}\n         {measured}".format_map(row))
    out.print(f"{seconds:.0f} s. The report is {page}")
    if quick:
        out.print(QUICK_WARNING.strip("*"))
