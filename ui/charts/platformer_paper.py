"""The platformer paper's Figure 3, from our own runs."""

from functools import partial

from matplotlib.ticker import MaxNLocator, PercentFormatter

from learning.studies.outcomes import Outcome
from learning.studies.platformer_paper import FITNESS, population_curve
from ui.charts.chart import SUFFIXES, Chart, save_chart
from ui.export import Export, Table
from ui.tables import columns_of


class FigureThree(Chart[Outcome]):
    """The first seed is bold, since the paper shows one run."""

    def build(self, data: Outcome) -> None:
        axes = self.axes
        for index, record in enumerate(data.records):
            curves = {
                "Population, while training": ("-", population_curve(record)),
                "Champion, on unseen stages": ("--", record.curve[:, 1]),
            }
            for (label, (dash, rates)), ink in zip(curves.items(), self.style.series, strict=False):
                (line,) = axes.plot(range(1, len(rates) + 1), rates, dash, color=ink)
                line.set(**{"alpha": 0.4, "lw": 0.9} if index else {"label": label, "lw": 1.8})
        axes.set(xlim=(0, data.settings.generations), ylim=(0, 1), ylabel="Clear rate")
        axes.set_xlabel(f"Generation (bold: seed {data.records[0].seed}; faint: the other seeds)")
        axes.xaxis.set_major_locator(MaxNLocator(10, integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y", color=self.style.grid)
        self.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)

    @staticmethod
    def table(data: Outcome) -> Table:
        return columns_of(
            {
                "seed": record.seed,
                "generation": generation,
                "frames": point.frames,
                "population_clear_rate": point.population,
                "champion_unseen_clear_rate": point.unseen.clear_rate,
            }
            for record in data.records
            for generation, point in enumerate(record.points, 1)
        )


def platformer_figure(outcome: Outcome) -> Export:
    title = f"Figure 3. Clear rate by generation, with {FITNESS[outcome.name]} as fitness"
    name = f"platformer-figure-03-{outcome.settings.fitness}"
    return Export(title, name, SUFFIXES, partial(save_chart, FigureThree, outcome, title=title))
