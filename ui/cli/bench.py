"""`evoarcade bench`."""

import pkgutil
import platform
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from learning.workers import cores
from ui.bench.rows import NotMeasuredError, Row, Scope
from ui.cli.options import Json
from ui.cli.output import console, print_json, remark
lazy from ui.tables import columns_of, markdown

Group = Literal["training", "scaling", "matrix", "gymnasium", "window", "start"]
GROUPS: dict[Group, str] = {
    "training": "learners:training",
    "scaling": "learners:scaling",
    "matrix": "learners:matrix",
    "gymnasium": "learners:environments",
    "window": "processes:window",
    "start": "processes:start_up",
}


def bench(
    *,
    only: Annotated[
        tuple[Group, ...], Parameter(help="Time this group alone. May be repeated.", negative="")
    ] = (),
    peer: Annotated[
        int | None,
        Parameter(
            help="Another simulator's frames a second here, to set training against.",
            validator=validators.Number(gte=1),
        ),
    ] = None,
    stage: Annotated[
        tuple[Path, ...],
        Parameter(help="Time the preset `wide` on this stage file or folder.", negative=""),
    ] = (),
    quick: Annotated[
        bool, Parameter(help="A fiftieth of each size, only to see that it works.", negative="")
    ] = False,
    json: Json = False,
) -> None:
    """Time the product on this machine. It takes some minutes, and opens windows if it can."""
    rows: list[Row] = []
    with TemporaryDirectory() as folder:
        scope = Scope(0.02 if quick else 1, stage, Path(folder))
        for group in only or GROUPS:
            try:
                for row in pkgutil.resolve_name(f"ui.bench.{GROUPS[group]}")(scope):
                    remark(f"{row.what}: {_figure(row, peer)}")
                    rows.append(row)
            except NotMeasuredError as error:
                remark(f"The rest of the group {group} is left out. {error}")
    machine = {"system": platform.platform(), "cores": cores(), "quick": quick, "peer": peer}
    if json:
        print_json(machine | {"rows": [row._asdict() for row in rows]})
    else:
        table = columns_of({"What": row.what, "Measured": _figure(row, peer)} for row in rows)
        console().print(markdown(table))


def _figure(row: Row, peer: int | None) -> str:
    number = (
        f"{row.value / 1e6:.3g} million" if row.value >= 1e6 else f"{float(f'{row.value:.3g}'):,g}"
    )
    ratio = f", {row.value / peer:.0f} × the peer" if peer and row.unit == "frames/s" else ""
    return f"{number} {row.unit}{ratio}"
