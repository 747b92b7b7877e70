"""The stochastic genetic algorithm: L_R-P over a small population that breeds after failures."""

import numpy as np

from game.chance import Stream, below, uniform
from game.compiled import inline, kernel
from learning.automata.automaton import penalise, reward, roulette
from learning.automata.player import Player, State, record
from learning.automata.settings import MAX_POPULATION, MatchSettings

# What crossover or mutation made in the latest round, for the window: the parents' codes (a
# mutation has only `high`), the code `made` of them, and the `child` that it became once distinct.
BIRTH = np.dtype([(name, np.int64) for name in ("slot", "high", "low", "cut", "made", "child")])
NO_BIRTH = -1  # as a slot
FIELDS = np.dtype(
    [
        ("n", np.int64),
        ("bits", np.int64),
        ("members", np.int64),
        ("a", np.float64),
        ("b", np.float64),
        ("crossover", np.float64),
        ("mutation", np.float64),
        ("inherit", np.float64),
        ("chosen", np.int64),
        ("crossed", BIRTH),
        ("mutated", BIRTH),
        ("p", np.float64, MAX_POPULATION),
        ("codes", np.int64, MAX_POPULATION),
        ("gray", np.bool),
        ("selective", np.bool),
    ],
    align=True,
)


def published(n: int, settings: MatchSettings, rng: Stream, *, gray: bool = False) -> Player:
    return _player(
        n,
        settings.stga_population,
        rng,
        a=settings.stga_reward,
        b=settings.stga_penalty,
        crossover=settings.stga_crossover,
        mutation=settings.stga_mutation,
        inherit=1.0,
        gray=gray,
    )


def tuned(n: int, settings: MatchSettings, rng: Stream) -> Player:
    """Gray code, likely members as parents, and children that start less likely than those."""
    return _player(
        n,
        settings.tuned_population,
        rng,
        a=settings.tuned_reward,
        b=settings.tuned_penalty,
        crossover=settings.tuned_crossover,
        mutation=settings.tuned_mutation,
        inherit=settings.tuned_inherit,
        gray=True,
        selective=True,
    )


def _player(n: int, population: int, rng: Stream, **parameters: float) -> Player:
    """Step 1: distinct random members, all equally likely. A small game is held whole."""
    size = min(population, n)
    stga = record(FIELDS, n=n, bits=max(n - 1, 1).bit_length(), members=size, **parameters)
    strategies = np.random.default_rng(rng).choice(n, size, replace=False)
    stga.codes[:size] = strategies ^ (strategies >> 1) if stga.gray else strategies
    stga.p[:size] = 1 / size
    stga["crossed"]["slot"] = stga["mutated"]["slot"] = NO_BIRTH
    return Player(stga, choose, learn)


def is_stga(player: Player) -> bool:
    return player.learn is learn


def has_bred(stga: State) -> bool:
    """Whether the latest round brought a crossover or a mutation."""
    return bool(max(stga["crossed"]["slot"], stga["mutated"]["slot"]) != NO_BIRTH)


@kernel
def choose(stga: State, rng: Stream) -> int:
    """Steps 2 and 3: a member drawn by its probability gives the strategy."""
    stga.chosen = roulette(stga.p[: stga.members], rng)
    return decode(stga.codes[stga.chosen], stga.gray)


@kernel
def learn(stga: State, strategy: int, success: bool, rng: Stream) -> None:
    """Steps 5 and 6."""
    stga.crossed.slot = stga.mutated.slot = NO_BIRTH
    if success:
        reward(stga.p[: stga.members], stga.chosen, stga.a)
        return
    penalise(stga.p[: stga.members], stga.chosen, stga.b)
    if stga.members < stga.n:  # or else no strategy is left to find
        if uniform(rng) < stga.crossover:
            cross(stga, rng)
        if uniform(rng) < stga.mutation:
            mutate(stga, rng)


@kernel
def decode(code: int, gray: bool) -> int:
    """The strategy that a bit string stands for."""
    if gray:
        for shift in (1, 2, 4, 8, 16):
            code ^= code >> shift
    return code


@inline
def cross(stga: State, rng: Stream) -> None:
    """One-point crossover: one parent's bits above a cut, and another's below it."""
    high, low = _parent(stga, rng), _parent(stga, rng)
    birth = stga.crossed
    birth.high, birth.low = stga.codes[high], stga.codes[low]
    birth.cut = 1 + below(rng, stga.bits - 1)
    low_bits = (1 << birth.cut) - 1
    birth.made = (birth.high & ~low_bits) | (birth.low & low_bits)
    admit(stga, birth, min(stga.p[high], stga.p[low]) if stga.selective else stga.p[high], rng)


@inline
def mutate(stga: State, rng: Stream) -> None:
    """A copy of a member, with a bit flipped."""
    parent = _parent(stga, rng)
    birth = stga.mutated
    birth.high = stga.codes[parent]
    birth.made = birth.high ^ (1 << below(rng, stga.bits))
    admit(stga, birth, stga.p[parent], rng)


@inline
def _parent(stga: State, rng: Stream) -> int:
    return roulette(stga.p[: stga.members], rng) if stga.selective else below(rng, stga.members)


@inline
def admit(stga: State, birth: State, probability: float, rng: Stream) -> None:
    """Steps 6a to 6c: the child, made distinct, replaces the least likely member."""
    child = birth.made
    while _is_member(stga, child) or decode(child, stga.gray) >= stga.n:
        child ^= 1 << below(rng, stga.bits)
    p = stga.p[: stga.members]
    slot, least = 0, p[0]
    for member in range(1, len(p)):
        if p[member] < least:
            slot, least = member, p[member]
    stga.codes[slot], p[slot] = child, probability * stga.inherit
    scale = 1 / (1 - least + p[slot])
    for member in range(len(p)):
        p[member] *= scale
    birth.slot, birth.child = slot, child


@inline
def _is_member(stga: State, code: int) -> bool:
    found = False
    for member in range(stga.members):
        found |= stga.codes[member] == code
    return found
