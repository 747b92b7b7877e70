"""The `evoarcade` command. A command's module is imported only when that command runs."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from cyclopts import App

from game.errors import InputError
from ui import __version__
from ui.cli.output import remark
lazy from ui.cli.window import start

COMMANDS = {
    "open": ("window:open_run", "Open a saved run in the window."),
    "play": ("window:play", "Play a stage file in the window."),
    "train": ("train:train", "Evolve a platformer agent."),
    "evaluate": ("evaluate:evaluate", "Play a run's champion on unseen stages or stage files."),
    "check": ("check:check", "Say whether stage files can be cleared."),
    "compare": ("compare:compare", "Compare platformer set-ups over several seeds."),
    "duel": ("duel:duel", "Let two players meet in a matrix game."),
    "tournament": ("tournament:tournament", "Let every matrix player meet every other."),
    "reproduce": ("reproduce:reproduce", "Rerun both papers' experiments and write a report."),
    "export": ("export:export", "Write a chart, its data, the settings or a clip."),
    "bench": ("bench:bench", "Time the product on this machine."),
}

app = App(
    name="evoarcade",
    version=__version__,
    help="Watch agents learn, and play against them. With no command, the window opens.",
    help_format="plaintext",
    result_action="return_value",
)
for order, (name, (target, summary)) in enumerate(COMMANDS.items()):
    app.command(f"ui.cli.{target}", name=name, help=summary, sort_key=order)


@app.default
def window() -> None:
    start()


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Bad input ends in one line and a non-zero status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would go to standard output
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # ± and × are not in every terminal's encoding
    try:
        app(arguments)
        sys.stdout.flush()
    except InputError as error:
        remark(f"evoarcade: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            place = f": {error.filename}" if error.filename else ""
            remark(f"evoarcade: {error.strerror or error}{place}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        sys.exit(1)
