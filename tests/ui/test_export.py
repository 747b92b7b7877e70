import csv

import pygame
import pytest
from PIL import Image

from game.errors import InputError
from ui.charts.chart import Chart, save_chart
from ui.charts.live import LiveChart
from ui.export import write_gif
from ui.shell.canvas import Canvas

LABEL = r"=costs $\nosuch$"


class Line(Chart):
    title = "A line"

    def build(self, data):
        (self.line,) = self.axes.plot([], [], color="#ff0000", lw=4, label=LABEL, animated=True)
        self.legend(loc="upper left")

    def show(self, data):
        self.line.set_data(range(len(data)), data)
        self.axes.set(xlim=(0, self.headroom(len(data) - 1)), ylim=(0, 10))

    @staticmethod
    def table(data):
        return {LABEL: data, "short": [1]}


@pytest.mark.parametrize(("suffix", "start"), [(".svg", b"<?xml"), (".pdf", b"%PDF")])
def test_vector_formats(tmp_path, suffix, start):
    save_chart(Line, (1, 2), tmp_path / f"a{suffix}")
    assert (tmp_path / f"a{suffix}").read_bytes().startswith(start)


def test_a_picture_is_light_and_holds_the_moving_artists(tmp_path):
    save_chart(Line, (5, 5), tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        middle = [image.getpixel((image.width // 2, y)) for y in range(image.height)]
    assert middle[0] == (255, 255, 255, 255)
    assert (255, 0, 0, 255) in middle


def test_csv_keeps_numbers_and_disarms_formulas(tmp_path):
    save_chart(Line, (-1.5, 2), tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert rows == [[f"'{LABEL}", "short"], ["-1.5", "1"], ["2", ""]]


def test_an_unknown_format_is_named(tmp_path):
    with pytest.raises(InputError, match=r"\.pgn"):
        save_chart(Line, (1,), tmp_path / "a.pgn")


def test_a_live_chart_draws_its_data_where_it_says():
    canvas, chart = Canvas(pygame.Surface((600, 300)), 1.5), LiveChart(Line)
    for level in (2, 6):
        chart.draw(canvas, canvas.area, (level,) * 9)
    colours = [canvas.surface.get_at([1.5 * n for n in chart.place(5, y)])[:3] for y in (2, 6)]
    assert [colour == (255, 0, 0) for colour in colours] == [False, True]
    assert chart.value(chart.place(5, 6)) == pytest.approx((5, 6))


def test_a_clip_keeps_its_frames_and_colours(tmp_path):
    def frames():
        surface = pygame.Surface((20, 10))
        for colour in ("red", "blue", "white"):
            surface.fill(colour)
            yield surface

    write_gif(tmp_path / "a.gif", frames())
    with Image.open(tmp_path / "a.gif") as clip:
        clip.seek(1)
        assert (clip.n_frames, clip.convert("RGB").getpixel((0, 0))) == (3, (0, 0, 255))
