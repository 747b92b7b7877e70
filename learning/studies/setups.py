"""What can be compared: named set-ups, ready-made questions, and users' own set-ups."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from game.errors import InputError, unknown
from game.settings import Settings, about, checked, declared, read_toml
from learning.modular.settings import DEPARTURES, MAX_SENSORS, RunSettings, settings_from

MAX_SETUPS = 32
DESIGNED_MASKS = ("step_x+step_y+vx+vy", "pit_x+pit_y+vx+vy", "enemy_x+enemy_y+vx+vy")
SET_BY_COMPARISON = ("seed", "generations")


class Named(NamedTuple):
    meaning: str
    values: Mapping[str, object]  # ordinary settings
    alone: bool = False  # one team makes the whole population's updates


def _auto(meaning: str, **values: object) -> Named:
    return Named(f"auto, {meaning}.", {"preset": "auto", **values})


_COST = RunSettings().table_cost
_SPELLING = str.maketrans({" ": "-", "α": "alpha", "τ": "tau"})
WITHOUT = {
    f"no-{departure.translate(_SPELLING)}": Named(f"The paper's way, in place of {departure}.", off)
    for departure, off in DEPARTURES.items()
}
SETUPS = {
    "tuned": Named("The default preset.", {"preset": "tuned"}),
    "paper": Named("The published settings, but with reward × K as fitness.", {"preset": "paper"}),
    "auto": Named("Modules split and merge, starting from three.", {"preset": "auto"}),
    "wide": Named("Eight modules and a wider pool of sensors.", {"preset": "wide"}),
    "random-buttons": Named("Nothing is learned.", {"random_buttons": True}),
    "random-masks": Named("One random set of masks, which never evolves.", {"evolve_masks": False}),
    "designed-masks": Named("Fixed masks for steps, pits and enemies.", {"masks": DESIGNED_MASKS}),
    "one-table": Named(
        "One learner with a sparse table over all 12 sensors.",
        {"modules": 1, "sensors": MAX_SENSORS},
        alone=True,
    ),
    "k-alone": Named("The contribution K alone as fitness, as published.", {"fitness": "k"}),
    "reward-k": Named("Reward × K as fitness.", {"fitness": "reward-k"}),
    "per-button-gate": Named("Each button goes to one module.", {"gate": "per-button"}),
    "auto-from-1": _auto("starting from one module", modules=1),
    "auto-from-6": _auto("starting from six modules", modules=6),
    "auto-low-cost": _auto("at a tenth of the table cost", table_cost=_COST / 10),
    "auto-high-cost": _auto("at ten times the table cost", table_cost=_COST * 10),
    **WITHOUT,
}


class Question(NamedTuple):
    text: str
    setups: tuple[str, ...]  # the others are measured against the first


QUESTIONS = {
    "masks": Question("Does evolving the masks help?", ("tuned", "random-masks", "designed-masks")),
    "modules": Question("Do modules beat one big table?", ("tuned", "one-table")),
    "presets": Question("Paper or tuned?", ("tuned", "paper")),
    "fitness": Question("Reward × K, or K alone?", ("paper", "paper,k-alone")),
    "gate": Question("Which gate is better?", ("tuned", "per-button-gate")),
    "count": Question(
        "How many modules evolve?", ("tuned", *(name for name in SETUPS if name.startswith("auto")))
    ),
    "departures": Question("What is each departure worth?", ("tuned", *WITHOUT)),
}


class ComparisonSettings(Settings, frozen=True, kw_only=True):
    setups: Annotated[
        tuple[str, ...],
        about(
            "Set-ups",
            "Each is a name, a TOML file or setting=value, or several of those joined by commas.",
            main=True,
        ),
    ] = QUESTIONS["presets"].setups
    seeds: Annotated[int, about("Seeds", "Runs of each set-up.", 1, 1000, main=True)] = 5
    budget: Annotated[
        float, about("Budget", "Millions of training frames for each run.", 0.001, 10**5, main=True)
    ] = 360.0
    seed: Annotated[int, about("First seed", "The other runs take the next ones.", 0, 2**31)] = 0
    common: Annotated[
        str, about("In common", "What all set-ups start from, written as a set-up is.")
    ] = ""
    unseen: Annotated[
        int, about("Unseen stages", "Generated stages on which champions are judged.", 1, 10**5)
    ] = 1000
    test_stage: Annotated[
        tuple[str, ...],
        about("Test stages", "Judge on this stage file or folder instead. May be repeated."),
    ] = ()

    def __post_init__(self) -> None:
        if not 1 <= len(self.setups) <= MAX_SETUPS:
            raise InputError(f"Choose from 1 to {MAX_SETUPS} set-ups, not {len(self.setups)}.")
        for index, setup in enumerate(self.setups):
            if not setup.strip(", "):
                raise InputError("A set-up is empty.")
            if setup in self.setups[:index]:
                raise InputError(f"The set-up {setup} is given twice.")

    @property
    def title(self) -> str:
        asked = (question.text for question in QUESTIONS.values() if question.setups == self.setups)
        return next(asked, "Your comparison")


def read_setup(*texts: str) -> RunSettings:
    """The settings that some set-ups give together.

    A later part overrides an earlier one, but a preset is the base wherever it is named.
    """
    values: dict[str, object] = {}
    alone = False
    for text in texts:
        lists: dict[str, list[str]] = {}
        for part in _parts(text):
            if part in SETUPS:
                values |= SETUPS[part].values
                alone |= SETUPS[part].alone
            elif _is_file(part):
                values = _with_file(values, Path(part))
            elif "=" in part:
                values |= _override(part, lists)
            else:
                raise unknown("set-up", part, SETUPS)
    settings = settings_from(values)
    if alone:
        updates = settings.population * settings.updates
        return settings_from(values | {"population": 1, "updates": updates})
    return settings


def spell_setup(settings: RunSettings) -> str:
    """A text that `read_setup` reads as these settings: a preset, and what differs."""
    preset, parts = settings_from({"preset": settings.preset}), [str(settings.preset)]
    for name in declared(RunSettings):
        value = getattr(settings, name)
        if name not in SET_BY_COMPARISON and value != getattr(preset, name):
            items = value if isinstance(value, tuple) else [str(value).lower()]
            if name == "masks":
                items = [mask.replace(",", "+") for mask in items]
            if any("," in item for item in items):
                raise InputError(f"A comma in {name} would end the part. Use a TOML file for it.")
            parts += [f"{name}={item}" for item in items]
    return ",".join(parts)


def _with_file(values: Mapping[str, object], path: Path) -> dict[str, object]:
    """What a file only repeats from its own preset is left out, so a later preset can change it."""
    own = read_toml(RunSettings, path)
    repeated = set()
    if "preset" in own:
        preset = settings_from({"preset": own["preset"]})
        repeated = {name for name in own if own[name] == getattr(preset, name)} - {"preset"}
    return {name: value for name, value in {**values, **own}.items() if name not in repeated}


def _parts(text: str) -> list[str]:
    """A file's name may have commas of its own."""
    if _is_file(text) and Path(text).is_file():
        return [text]
    return [part.strip() for part in text.split(",") if part.strip()]


def _is_file(text: str) -> bool:
    return text.lower().endswith(".toml")


def _override(text: str, lists: dict[str, list[str]]) -> dict[str, object]:
    """`setting=value`. A list is given by repeating it, as a flag is, and gathers in `lists`."""
    name, _, value = (each.strip() for each in text.partition("="))
    if name in SET_BY_COMPARISON:
        raise InputError(f"{name} cannot be set: the comparison's seeds and budget decide it.")
    if name in ("masks", "stage"):
        lists.setdefault(name, []).append(value)
    return checked(RunSettings, {name: lists.get(name, value)})
