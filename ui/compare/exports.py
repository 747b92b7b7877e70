"""What can be taken away from a comparison. None of it needs a window."""

from functools import partial
from pathlib import Path

from learning.studies.comparison import Comparison
from ui.charts.chart import chart_export
from ui.charts.comparison import CloseUp, Curves
from ui.compare.summary import basis, figures, run_figures, summary
from ui.export import Export, settings_export, write_csv
from ui.tables import columns_of, markdown, write_page


def comparison_exports(comparison: Comparison) -> list[Export]:
    return [
        chart_export(Curves, comparison, "curves"),
        chart_export(CloseUp, comparison, "close-up"),
        Export("The table", "table", (".md", ".csv"), partial(_write_table, comparison)),
        Export("Each seed's figures", "runs", (".csv",), partial(_write_runs, comparison)),
        settings_export(comparison.settings, "comparison"),
    ]


def table_page(comparison: Comparison) -> str:
    """The table in Markdown, with how it was measured."""
    return (
        f"{markdown(columns_of(summary(comparison)))}\n\n{basis(comparison)} ± is a 95% interval."
    )


def _write_table(comparison: Comparison, path: Path) -> None:
    if path.suffix.lower() == ".md":
        write_page(path, table_page(comparison))
    else:
        outcomes = comparison.outcomes
        write_csv(path, columns_of(figures(each, outcomes[0]) for each in outcomes if each.records))


def _write_runs(comparison: Comparison, path: Path) -> None:
    rows = (
        {"setup": outcome.name} | run_figures(record)
        for outcome in comparison.outcomes
        for record in outcome.records
    )
    write_csv(path, columns_of(rows))
