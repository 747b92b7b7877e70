"""Run files: a fixed preamble, an outline in MessagePack, then every table's numbers.

Nothing is compressed or executed, and all is checked before a kernel sees it.
"""

import struct
import zlib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import InputError
from game.files import read_bytes, writing
from game.platformer.rewards import SIGNALS
from game.platformer.stage import Stage
from game.settings import build
from learning.modular.arena import Arena
from learning.modular.equations import ACTIONS
from learning.modular.run import MOST_BYTES, Champion, State, Summary, start
from learning.modular.settings import MAX_MODULES, RunSettings
from learning.modular.tables import LARGEST_VALUE, ROW_BYTES, Table
from learning.modular.team import Gene, Module, Team
from learning.modular.trials import Score

SUFFIX = ".evo"
VERSION = 1
MAGIC = b"EvoArcade run\n"
PREAMBLE = struct.Struct("<14sHIQ")  # magic, version, CRC-32 of all that follows, outline's length
FILE_LIMIT, OUTLINE_LIMIT = 2 * MOST_BYTES, MOST_BYTES // 8

Count = Annotated[int, Meta(ge=0)]


class _Team(msgspec.Struct, array_like=True):
    genes: Annotated[tuple[Gene, ...], Meta(min_length=1, max_length=MAX_MODULES)]
    tables: list[Count]  # places in the outline's list of tables
    tie_seed: Count


class _Generation(msgspec.Struct, array_like=True):
    frames: Count
    training: Score
    genes: tuple[Annotated[tuple[Gene, ...], Meta(min_length=1, max_length=MAX_MODULES)], ...]
    best_index: Count
    best: _Team
    as_champion: Score | None  # if its best team became the champion


class _Stage(msgspec.Struct, array_like=True):
    name: str
    rows: Count
    cells: bytes
    start: tuple[int, int]
    goal: int


class _Outline(msgspec.Struct):
    settings: dict[str, Any]
    stages: list[_Stage]
    tables: list[Count]  # the number of states in each
    pupils: list[_Team]
    teams: list[_Team]
    fitness: list[list[float]]
    history: list[_Generation]


def save(state: State, path: Path) -> None:
    places: dict[Table, int] = {}  # a table that teams share is written once

    def stored(team: Team) -> _Team:
        tables = [places.setdefault(module.table, len(places)) for module in team.modules]
        return _Team(team.genes, tables, team.tie_seed)

    def row(each: Summary) -> _Generation:
        score = each.champion.score if each.champion.generation == each.number else None
        return _Generation(
            each.frames, each.training, each.genes, each.best_index, stored(each.best), score
        )

    outline = _Outline(
        settings=msgspec.structs.asdict(state.settings),
        stages=[
            _Stage(s.name, s.rows, s.cells.tobytes(), s.start, s.goal) for s in state.arena.files
        ],
        pupils=[stored(team) for team in state.pupils],
        teams=[stored(team) for team in state.teams],
        fitness=[list(team) for team in state.fitness],
        history=[row(each) for each in state.history],
        tables=[len(table) for table in places],
    )
    parts: list[Any] = [msgspec.msgpack.encode(outline)]
    parts += [part for table in places for part in (table.states, table.q, table.visits)]
    size = PREAMBLE.size + len(parts[0]) + ROW_BYTES * sum(outline.tables)
    if size > FILE_LIMIT or len(parts[0]) > OUTLINE_LIMIT:
        raise InputError(f"This run, of {size / 2**20:,.0f} MB, is past the limit on a run file.")
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    with writing(path) as file:
        file.write(PREAMBLE.pack(MAGIC, VERSION, checksum, len(parts[0])))
        file.writelines(parts)


def load(path: Path) -> State:
    data = read_bytes(path, FILE_LIMIT)
    if not data.startswith(MAGIC) or len(data) < PREAMBLE.size:
        raise InputError(f"{path} is not an EvoArcade run file.")
    _, version, checksum, length = PREAMBLE.unpack_from(data)
    if version > VERSION:
        raise InputError(
            f"{path} was saved by a newer EvoArcade (format {version}). Upgrade to open it."
        )
    body = memoryview(data)[PREAMBLE.size :]
    try:
        _require(zlib.crc32(body) == checksum, "it is cut short or altered")
        _require(length <= OUTLINE_LIMIT, "its outline is too large")
        outline = msgspec.msgpack.decode(body[:length], type=_Outline)
        return _restore(outline, _tables(outline.tables, body[length:]))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {str(error).rstrip('.')}.") from error


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def _tables(sizes: list[int], data: memoryview) -> list[Table]:
    _require(sum(sizes) * ROW_BYTES == len(data), "its tables are not of the stated size")
    _require(len(sizes) <= MOST_BYTES // 1000, "it has too many tables")
    tables, offset = [], 0
    for size in sizes:
        states = np.frombuffer(data, np.uint64, size, offset).copy()
        cells = np.frombuffer(data, np.float32, 2 * size * ACTIONS, offset + states.nbytes)
        q, visits = cells.reshape(2, size, ACTIONS).copy()
        _require(
            (abs(cells) < LARGEST_VALUE).all() and (visits >= 0).all(),
            "a table holds an impossible number",
        )
        tables.append(Table(states, q, visits))
        offset += size * ROW_BYTES
    return tables


def _restore(outline: _Outline, tables: list[Table]) -> State:
    settings = build(RunSettings, outline.settings)
    senses = settings.senses
    bins = [sensor.bins for sensor in senses.sensors]
    _require(outline.stages or not settings.stage, "its stages are missing")
    stages = [
        Stage(s.name, np.frombuffer(s.cells, np.uint8).reshape(-1, s.rows).copy(), s.start, s.goal)
        for s in outline.stages
    ]
    if not outline.history:
        return start(settings, stages)

    @cache
    def check(places: tuple[int, ...], count: int) -> None:
        _require(list(places) == sorted(set(places) & set(range(count))), "a gene is out of range")

    def checked(genes: tuple[Gene, ...]) -> tuple[Gene, ...]:
        _require(settings.evolve_modules or len(genes) == settings.modules, "a module is missing")
        for gene in genes:
            check(gene.signals, len(SIGNALS))
            for mask in (gene.mask, gene.drawn, *gene.parents):
                check(mask, len(bins))
        return genes

    @cache
    def table(place: int, mask: tuple[int, ...]) -> Table:
        _require(place < len(tables), "a table is missing")
        states = tables[place].states
        hidden = states & ~np.uint64(senses.bits(mask))
        last = [(bins[each] - 1) << senses.shifts[each] for each in mask]
        fields = (states & np.uint64(senses.fields[each]) for each in mask)
        fits = all(field.max(initial=0) <= most for field, most in zip(fields, last, strict=True))
        _require(fits and not hidden.any(), "a table does not fit its mask")
        return tables[place]

    def team(stored: _Team) -> Team:
        pairs = zip(checked(stored.genes), stored.tables, strict=True)
        return Team(
            tuple(Module(gene, table(place, gene.mask)) for gene, place in pairs), stored.tie_seed
        )

    history: list[Summary] = []
    for number, row in enumerate(outline.history, 1):
        _require(row.best_index < len(row.genes) == settings.population, "a team is missing")
        _require(row.as_champion or history, "its champion is missing")
        best, genes = team(row.best), tuple(map(checked, row.genes))
        champion = (
            Champion(best, number, row.as_champion) if row.as_champion else history[-1].champion
        )
        history.append(
            Summary(number, row.frames, row.training, genes, row.best_index, best, champion)
        )

    pupils, teams = tuple(map(team, outline.pupils)), tuple(map(team, outline.teams))
    _require(
        history[-1].genes == tuple(t.genes for t in teams) == tuple(t.genes for t in pupils),
        "its teams are not those of its last generation",
    )
    _require(
        [len(t.modules) for t in teams] == list(map(len, outline.fitness)), "a fitness is missing"
    )
    size = sum(each.size for each in history)
    return State(
        settings, Arena(settings, stages), pupils, teams, outline.fitness, tuple(history), size
    )
