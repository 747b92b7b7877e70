"""Flags that commands share, and the flags made from declared settings."""

from dataclasses import field, make_dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, validators

from game.errors import InputError
from game.settings import Setting, Settings, checked, declared, read_toml
from learning.workers import MAX_THREADS

MAX_SECONDS = 10**6

Json = Annotated[bool, Parameter(help="Print one JSON object and nothing else.", negative="")]
Force = Annotated[bool, Parameter(help="Replace files that exist.", negative="")]
Config = Annotated[Path | None, Parameter(help="A TOML file of settings. Flags override it.")]
Threads = Annotated[
    int | None,
    Parameter(
        help="Threads to use; all cores by default. Results do not depend on it.",
        validator=validators.Number(gte=1, lte=MAX_THREADS),
    ),
]


def _check_seconds(kind: object, seconds: float | None) -> None:
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise ValueError(f"Must be above 0 and at most {MAX_SECONDS:,}.")


Seconds = Annotated[float | None, Parameter(validator=_check_seconds)]


def flags_for(kind: type[Settings]) -> Any:
    """The annotation of one parameter that stands for a flag per setting of `kind`."""
    fields = [
        (name, _flag(setting), field(default=None)) for name, setting in declared(kind).items()
    ]
    return Annotated[make_dataclass("Flags", fields, kw_only=True) | None, Parameter(name="*")]


def given(kind: type[Settings], flags: object | None, config: Path | None) -> dict[str, Any]:
    """The checked settings that the user named: those of the file, with the flags over them."""
    typed = {name: getattr(flags, name, None) for name in declared(kind)}
    named = checked(kind, {name: value for name, value in typed.items() if value is not None})
    return (read_toml(kind, config) if config else {}) | named


def refuse_existing(path: Path, force: bool) -> None:
    """Stop before any work if its result would replace a file unasked."""
    if path.exists() and not force:
        raise InputError(f"{path} exists. Choose another name, or add --force to replace it.")


def _flag(setting: Setting) -> Any:
    words = str(setting.meta.description)
    if setting.choices or setting.kind in (int, float):
        words += f" {setting.expects[0].upper()}{setting.expects[1:]}."
    if setting.default not in ("", ()):
        words += f" Default: {setting.default}."
    kind = str if setting.choices else setting.kind
    group = "Main settings" if setting.main else "More settings"
    return Annotated[kind | None, Parameter(help=words, group=group, negative_iterable="")]
