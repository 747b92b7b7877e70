"""A comparison's figures, as words for people and as numbers for programs."""

import math
from typing import Any

from learning.studies.comparison import Comparison
from learning.studies.intervals import Interval
from learning.studies.outcomes import GOAL, Outcome, Record

HEADINGS = {
    "Set-up": "",
    "Unseen clear rate": "The champion's, as a mean over seeds with its 95% interval.",
    "Against the first": "In points, seed by seed. It is marked ▲ or ▼ if its interval excludes 0.",
    f"Frames to {GOAL:.0%}": "The median over all seeds, and how many seeds got there.",
    "Table size": "Cells visited in the champion's tables, as a mean over seeds.",
    "Modules": "In the champion, as a mean over seeds with the least and the most.",
}


def summary(comparison: Comparison) -> list[dict[str, str]]:
    """A row of the table for each set-up."""
    first = comparison.outcomes[0]
    return [dict(zip(HEADINGS, _cells(each, first), strict=True)) for each in comparison.outcomes]


def basis(comparison: Comparison) -> str:
    """What the table rests on, which is less than was planned until the comparison finishes."""
    last = comparison.outcomes[-1]
    if comparison.finished or not comparison.progress:
        return comparison.method
    if not last.records:
        return "Unfinished: some set-ups have not trained yet."
    frames = sorted(each.frames for each in comparison.outcomes)
    spent = " to ".join(dict.fromkeys(map(_millions, (frames[0], frames[-1]))))
    return (
        f"Unfinished: the table has {len(last.furthest)} of {last.seeds} seeds, "
        f"after {spent} of {comparison.settings.budget:,g} M frames."
    )


def _cells(outcome: Outcome, first: Outcome) -> list[str]:
    if not outcome.records:
        return [outcome.name, *[""] * (len(HEADINGS) - 1)]
    rate, lead, counts = outcome.clear_rate, outcome.lead_over(first), outcome.modules
    frames = (
        "not reached" if outcome.frames_to_goal == math.inf else _millions(outcome.frames_to_goal)
    )
    spread = f" ({min(counts)}–{max(counts)})" if min(counts) < max(counts) else ""
    return [
        outcome.name,
        f"{rate.mean:.1%}{_margin(rate)}",
        _lead(lead) if lead else "",
        f"{frames} ({outcome.reached} of {len(outcome.furthest)})",
        f"{outcome.cells:,.0f}",
        f"{sum(counts) / len(counts):.2g}{spread}",
    ]


def _lead(lead: Interval) -> str:
    sign = " ▲" if lead.low > 0 else " ▼" if lead.high < 0 else ""
    return f"{100 * lead.mean:+z.1f}{_margin(lead)}{sign}".replace("-", "−")


def _margin(value: Interval) -> str:
    return "" if math.isnan(value.margin) else f" ±{100 * value.margin:.1f}"


def _millions(frames: float) -> str:
    return f"{frames / 10**6:,.0f} M" if frames >= 10**7 else f"{frames / 10**6:.2g} M"


def figures(outcome: Outcome, first: Outcome) -> dict[str, Any]:
    """A row of the table as numbers. None stands for what is unknown or was not reached."""
    lead = outcome.lead_over(first)
    return {
        "setup": outcome.name,
        "seeds": len(outcome.furthest),
        "frames": round(outcome.frames),
        "clear_rate": float(outcome.clear_rate.mean),
        "margin": _finite(outcome.clear_rate.margin),
        "lead": _finite(lead.mean) if lead else None,
        "lead_margin": _finite(lead.margin) if lead else None,
        "frames_to_90": _finite(outcome.frames_to_goal),
        "seeds_reaching_90": outcome.reached,
        "cells": outcome.cells,
        "modules": sum(outcome.modules) / len(outcome.modules),
    }


def run_figures(record: Record) -> dict[str, Any]:
    """One seed's run."""
    last = record.points[-1]
    return {
        "seed": record.seed,
        "generations": len(record.points),
        "frames": last.frames,
        "clear_rate": record.clear_rate,
        "mean_frames": last.unseen.mean_frames,
        "frames_to_90": _finite(record.frames_to_goal),
        "cells": record.cells,
        "modules": len(record.masks),
        "masks": " ".join(map("+".join, record.masks)),
    }


def _finite(value: Any) -> float | None:
    return float(value) if math.isfinite(value) else None
