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
MAX_VALIDATION_TILES = 10**7  # stages × their length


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
            "Decisions that each team learns from in a generation.",
            100,
            10**7,
            main=True,
        ),
    ] = 20_000
    stage: Annotated[
        tuple[str, ...],
        about("Stage files", "Train on this stage file or folder. May be repeated."),
    ] = ()
    validation: Annotated[
        int,
        about("Validation stages", "Generated stages on which the champion is chosen.", 1, 20_000),
    ] = 2000

    # The genetic algorithm.
    modules: Annotated[
        int, about("Modules", "Modules in a team at the start.", 1, MAX_MODULES, main=True)
    ] = 3
    sensors: Annotated[
        int,
        about(
            "Sensors per mask", "How many sensors each module may use.", 1, MAX_SENSORS, main=True
        ),
    ] = 5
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
    mutation_decay: Annotated[
        float,
        about("Mutation decay", "What the mutation rate is multiplied by each generation.", 0, 1),
    ] = 0.98
    mutation_floor: Annotated[
        float, about("Mutation floor", "The mutation rate decays no further.", 0, 1)
    ] = 0.04
    fitness: Annotated[
        Literal["team", "reward-k", "k"],
        about("Fitness", "Rank teams by how far they get, or modules by reward × K or by K alone."),
    ] = "team"
    contribution_decay: Annotated[
        float, about("λ", "How much of the contribution K lasts to the next decision.", 0, 0.99)
    ] = 0.5
    evolve_masks: Annotated[
        bool, about("Evolve masks", "Off, all teams keep one random set of masks.")
    ] = True
    masks: Annotated[
        tuple[str, ...],
        about(
            "Fixed masks", "A mask that never changes, as sensor names joined by +. One a module."
        ),
    ] = ()
    evolve_modules: Annotated[
        bool, about("Evolve modules", "Let modules split and merge, and masks grow and shrink.")
    ] = False
    table_cost: Annotated[
        float,
        about(
            "Table cost",
            "Points of fitness lost per tenfold in a table's size, if modules evolve.",
            0,
            100,
        ),
    ] = 0.1

    # Q-learning.
    gate: Annotated[
        Literal["summed", "per-button"],
        about(
            "Gate",
            "Act on the sum of the modules' values, or give each button to one module.",
            main=True,
        ),
    ] = "summed"
    alpha: Annotated[float, about("α", "The learning rate in the first generation.", 0, 1)] = 0.3
    alpha_decay: Annotated[
        float, about("α decay", "What α is multiplied by each generation.", 0, 1)
    ] = 0.96
    alpha_floor: Annotated[float, about("α floor", "α decays no further.", 0, 1)] = 0.02
    gamma: Annotated[float, about("γ", "The discount on later rewards.", 0, 0.999)] = 0.9
    tau: Annotated[
        float, about("τ", "The Boltzmann temperature at first. Higher explores more.", 0.01, 1000)
    ] = 20.0
    tau_decay: Annotated[
        float, about("τ decay", "What τ is multiplied by each generation.", 0, 1)
    ] = 0.85
    tau_floor: Annotated[float, about("τ floor", "τ decays no further.", 0.01, 1000)] = 1.0
    traces: Annotated[
        float,
        about("Traces", "The share of an error passed back to each of 7 earlier decisions.", 0, 1),
    ] = 0.7
    inherit: Annotated[
        bool, about("Inherit tables", "Children start from a parent's table, not an empty one.")
    ] = True
    consolidate: Annotated[
        bool, about("Consolidate", "Modules with the same mask and rewards pool what they learned.")
    ] = True
    shared_error: Annotated[
        bool, about("Shared error", "Every module learns from the mean of all modules' errors.")
    ] = False
    random_buttons: Annotated[
        bool, about("Random buttons", "A control: learn nothing, and press buttons at random.")
    ] = False

    # What is sensed, pressed and paid.
    sensor_set: Annotated[
        Literal["fine", "coarse", "wide"],
        about("Sensor set", "The paper's 12 sensors in fine or tile-sized bins, or a wider pool."),
    ] = "fine"
    left_button: Annotated[
        bool,
        about("Left button", "Dash without direction, which otherwise does nothing, runs left."),
    ] = False
    distance_scale: Annotated[
        float, about("Distance reward", "A factor on the paper's reward for distance.", 0, 100)
    ] = 0.25
    bonus_scale: Annotated[
        float,
        about("Bonuses", "A factor on the paper's rewards for pits and enemies overcome.", 0, 100),
    ] = 1.0
    death_scale: Annotated[
        float,
        about("Death penalty", "The final factor on the paper's penalties for dying.", 0, 1000),
    ] = 150.0
    death_growth: Annotated[
        float,
        about(
            "Penalty growth",
            "That factor starts at 1 and is multiplied by this each generation.",
            1,
            1000,
        ),
    ] = 1.12
    random_starts: Annotated[
        float,
        about(
            "Random starts", "The share of training episodes that begin on a random floor.", 0, 0.95
        ),
    ] = 0.0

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
            raise InputError(
                f"{self.modules} modules need {self.modules} masks, not {len(self.masks)}."
            )
        if self.evolve_modules and self.fitness != "team":
            raise InputError("evolve_modules needs fitness = team, to compare unlike teams.")
        if self.evolve_modules and not self.evolving:
            raise InputError("evolve_modules needs masks that evolve, and these are fixed.")
        if self.validation * self.length > MAX_VALIDATION_TILES:
            raise InputError(f"validation × length may be at most {MAX_VALIDATION_TILES:,}.")


# Each departure of `tuned` from the paper, with the settings that switch it off.
DEPARTURES: dict[str, dict[str, object]] = {
    "summed gate": {"gate": "per-button"},
    "team fitness": {"fitness": "reward-k"},
    "fine sensors": {"sensor_set": "coarse"},
    "five sensors": {"sensors": 4},
    "inheritance": {"inherit": False},
    "consolidation": {"consolidate": False},
    "traces": {"traces": 0.0},
    "α decay": {"alpha_decay": 1.0},
    "τ decay": {"tau_decay": 1.0},
    "mutation decay": {"mutation_decay": 1.0},
    "small distance reward": {"distance_scale": 1.0},
    "growing death penalty": {"death_scale": 1.0},
}

PRESETS: dict[str, dict[str, object]] = {
    "tuned": {},
    "paper": {name: value for off in DEPARTURES.values() for name, value in off.items()},
    "auto": {"evolve_modules": True},
    "wide": {
        "sensor_set": "wide",
        "updates": 40_000,
        "modules": 8,
        "sensors": 4,
        "shared_error": True,
        "left_button": True,
        "bonus_scale": 0.0,
        "death_scale": 10.0,
        "gamma": 0.95,
        "traces": 0.8,
        "random_starts": 0.6,
        "mutation": 0.15,
        "mutation_decay": 0.99,
        "alpha_decay": 0.95,
        "alpha_floor": 0.05,
        "tau": 10.0,
        "tau_floor": 1.5,
    },
}


def settings_from(values: Mapping[str, object]) -> RunSettings:
    """A preset with `values` over it. The preset is `wide` for stage files, otherwise `tuned`."""
    values = checked(RunSettings, values)
    preset = values.get("preset", "wide" if values.get("stage") else "tuned")
    implied = {"modules": len(values["masks"])} if values.get("masks") else {}
    return build(RunSettings, {"preset": preset} | PRESETS[preset] | implied | values)
