"""Every setting of a platformer run, and the presets."""

from collections.abc import Mapping
from typing import Annotated, Literal

from game.errors import InputError, unknown
from game.platformer.senses import SENSOR_SETS, SensorSet
from game.platformer.shape import Shape
from game.settings import Seed, about, build, checked

MAX_MODULES = 8
MAX_SENSORS = 12  # in one mask
MAX_GENERATIONS = 100_000


class RunSettings(Shape, frozen=True, kw_only=True):
    """The defaults are the preset `tuned`."""

    preset: Annotated[
        Literal["tuned", "paper", "auto", "wide"],
        about("Preset", "The starting point for all other settings.", main=True),
    ] = "tuned"
    seed: Seed = 0
    generations: Annotated[
        int, about("Generations", "How many generations to train.", 1, MAX_GENERATIONS, main=True)
    ] = 100
    population: Annotated[
        int, about("Population", "Teams in a generation.", 1, 1000, main=True)
    ] = 60
    updates: Annotated[
        int,
        about(
            "Updates",
            "Decisions that each team makes, and learns from, in a generation.",
            100,
            10**7,
            main=True,
        ),
    ] = 20_000
    stage: Annotated[
        tuple[str, ...],
        about(
            "Stage files",
            "Train on this stage file or folder in place of generated stages. May be repeated.",
        ),
    ] = ()

    # The genetic algorithm.
    modules: Annotated[
        int, about("Modules", "Modules in a team at the start.", 1, MAX_MODULES, main=True)
    ] = 3
    sensors: Annotated[
        int,
        about(
            "Sensors per mask", "How many sensors each module may use.", 1, MAX_SENSORS, main=True
        ),
    ] = 4
    survivors: Annotated[
        int, about("Survivors", "The best individuals, which survive and breed.", 1, 1000)
    ] = 5
    mutation: Annotated[
        float,
        about(
            "Mutation rate",
            "The chance that a child swaps one sensor for another.",
            0,
            1,
            main=True,
        ),
    ] = 0.3
    fitness: Annotated[
        Literal["reward-k", "k", "reward", "team"],
        about(
            "Fitness",
            "What ranks an individual: reward × contribution K, K alone, or its whole team's reward.",
        ),
    ] = "team"
    contribution_decay: Annotated[
        float,
        about("λ", "How much of the contribution K lasts from one decision to the next.", 0, 0.99),
    ] = 0.5
    evolve_masks: Annotated[
        bool,
        about(
            "Evolve masks", "Off, every team keeps the one random set of masks drawn at the start."
        ),
    ] = True
    masks: Annotated[
        tuple[str, ...],
        about(
            "Fixed masks",
            "A mask that never changes, as sensor names joined by +. Repeat it for each module.",
        ),
    ] = ()
    evolve_modules: Annotated[
        bool, about("Evolve modules", "Let modules split and merge, and masks grow and shrink.")
    ] = False
    table_cost: Annotated[float, about("Table cost", "x.", 0, 1000)] = 1.0

    # Q-learning.
    gate: Annotated[
        Literal["summed", "per-button"],
        about(
            "Gate",
            "Choose from the sum of the modules' values, or give each button to the module that cares most.",
            main=True,
        ),
    ] = "summed"
    random_buttons: Annotated[
        bool, about("Random buttons", "A control: learn nothing and press buttons at random.")
    ] = False
    alpha: Annotated[float, about("α", "The learning rate in the first generation.", 0, 1)] = 0.3
    alpha_decay: Annotated[
        float, about("α decay", "What α is multiplied by in each generation.", 0, 1)
    ] = 0.8
    alpha_floor: Annotated[float, about("α floor", "Decay stops here.", 0, 1)] = 0.02
    gamma: Annotated[float, about("γ", "The discount on later rewards.", 0, 0.999)] = 0.9
    tau: Annotated[
        float,
        about(
            "τ",
            "The Boltzmann temperature in the first generation: higher explores more.",
            0.01,
            1000,
        ),
    ] = 20.0
    tau_decay: Annotated[
        float, about("τ decay", "What τ is multiplied by in each generation.", 0, 1)
    ] = 0.8
    tau_floor: Annotated[float, about("τ floor", "Decay stops here.", 0.01, 1000)] = 1.0
    traces: Annotated[
        float,
        about(
            "Traces",
            "The share of an error that passes back to each earlier decision, over 8 of them.",
            0,
            1,
        ),
    ] = 0.7
    inherit: Annotated[
        bool,
        about("Inherit tables", "Children start from their parent's table, not from an empty one."),
    ] = True
    consolidate: Annotated[
        bool,
        about(
            "Consolidate", "Individuals with the same mask pool what they learned in a generation."
        ),
    ] = True
    shared_error: Annotated[bool, about("Shared error", "x.")] = False

    # What is sensed and paid.
    sensor_set: Annotated[
        Literal["fine", "coarse"],
        about("Sensor set", "The paper's 12 sensors in tile-sized or finer bins, or a wider pool."),
    ] = "fine"
    distance_scale: Annotated[
        float,
        about("Distance reward", "What the paper's reward for distance is multiplied by.", 0, 100),
    ] = 0.25
    death_scale: Annotated[
        float,
        about(
            "Death penalty",
            "What the paper's penalties for a fall and a contact are multiplied by.",
            0,
            100,
        ),
    ] = 3.0
    bonus_scale: Annotated[
        float,
        about(
            "Bonuses",
            "What the paper's rewards for pits and enemies overcome are multiplied by.",
            0,
            100,
        ),
    ] = 1.0
    left_button: Annotated[
        bool,
        about("Left button", "Dash without direction, which otherwise does nothing, runs left."),
    ] = False
    random_starts: Annotated[
        float,
        about(
            "Random starts",
            "The share of training episodes that begin on a random floor of the stage.",
            0,
            0.95,
        ),
    ] = 0.0
    validation: Annotated[
        int,
        about("Validation stages", "Generated stages on which the champion is chosen.", 1, 20_000),
    ] = 2000

    @property
    def senses(self) -> SensorSet:
        return SENSOR_SETS[self.sensor_set]

    @property
    def evolving(self) -> bool:
        return self.evolve_masks and not self.masks

    @property
    def fixed_masks(self) -> list[tuple[int, ...]]:
        """The masks that the user named, as indices of sensors."""
        names = self.senses.names
        masks = [mask.replace("+", " ").replace(",", " ").split() for mask in self.masks]
        for name in (name for mask in masks for name in mask if name not in names):
            raise unknown("sensor", name, names)
        return [tuple(sorted({names.index(name) for name in mask})) for mask in masks]

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(not 1 <= len(mask) <= MAX_SENSORS for mask in self.fixed_masks):
            raise InputError(f"A mask names from 1 to {MAX_SENSORS} sensors.")
        if self.masks and len(self.masks) != self.modules:
            raise InputError(f"There are {self.modules} modules but {len(self.masks)} masks.")


PRESETS: dict[str, dict[str, object]] = {
    "tuned": {},
    "paper": {
        "fitness": "reward-k",
        "gate": "per-button",
        "sensor_set": "coarse",
        "alpha_decay": 1.0,
        "tau_decay": 1.0,
        "traces": 0.0,
        "inherit": False,
        "consolidate": False,
        "distance_scale": 1.0,
        "death_scale": 1.0,
        "bonus_scale": 1.0,
    },
    "auto": {"fitness": "team", "evolve_modules": True},
    "wide": {},
}


def settings_from(values: Mapping[str, object]) -> RunSettings:
    """A preset with `values` over it. The preset is `wide` for stage files, otherwise `tuned`."""
    values = checked(RunSettings, values)
    preset = values.get("preset", "wide" if values.get("stage") else "tuned")
    return build(RunSettings, {"preset": preset} | PRESETS[preset] | values)
