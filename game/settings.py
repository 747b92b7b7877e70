"""Settings are declared once, as annotated fields. Checks, flags, TOML and forms come from that."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import msgspec
lazy import tomli_w

from game.errors import InputError, unknown
from game.files import read_text

TOML_LIMIT = 2**20


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """Base of every set of settings. A field is `Annotated[kind, about(...)]`.

    Kinds are int, float, bool, str, a Literal of strings, or tuple[str, ...]. Checks that span
    fields go in `__post_init__` and raise InputError.
    """


def about(
    label: str,
    meaning: str,
    low: float | None = None,
    high: float | None = None,
    *,
    main: bool = False,
) -> msgspec.Meta:
    """A setting's label, one-sentence meaning and range. Forms show the `main` ones first."""
    return msgspec.Meta(title=label, description=meaning, ge=low, le=high, extra={"main": main})


Seed = Annotated[int, about("Seed", "One seed gives one result.", 0, 2**32 - 1, main=True)]


@dataclass(frozen=True)
class Setting:
    """One declared field."""

    name: str
    kind: Any
    default: Any
    meta: msgspec.Meta

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    @property
    def main(self) -> bool:
        return bool(self.meta.extra and self.meta.extra["main"])

    @property
    def expects(self) -> str:
        """What a valid value is, in words."""
        if self.kind is int:
            return f"a whole number from {self.meta.ge:,} to {self.meta.le:,}"
        if self.kind is float:
            return f"a number from {self.meta.ge:g} to {self.meta.le:g}"
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        return {bool: "true or false", str: "text"}.get(self.kind, "a list of texts")

    def checked(self, value: object) -> Any:
        """`value`, which may be typed text, as this setting's kind and within its range."""
        if self.choices and isinstance(value, str) and value not in self.choices:
            raise unknown(self.name, value, self.choices)
        if get_origin(self.kind) is tuple and isinstance(value, str):
            value = [value] if value else []
        if get_origin(self.kind) is tuple and isinstance(value, list):
            value = [str(item) if type(item) is int else item for item in value]
        try:
            return msgspec.convert(value, Annotated[self.kind, self.meta], strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"{self.name} must be {self.expects}, not {value!r:.60}.") from error


@cache
def declared(kind: type[Settings]) -> dict[str, Setting]:
    """The settings of a class by name, in the order of their declaration."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        field.name: Setting(field.name, hint.__origin__, field.default, hint.__metadata__[0])
        for field in msgspec.structs.fields(kind)
        for hint in [hints[field.name]]
    }


def checked(kind: type[Settings], values: Mapping[str, object]) -> dict[str, Any]:
    """Some settings of a class, each checked alone. Names may be spelled as their flags are."""
    known = declared(kind)
    result = {}
    for spelling, value in values.items():
        name = spelling.replace("-", "_")
        if name not in known:
            raise unknown("setting", spelling, known)
        if name in result:
            raise InputError(f"{name} is given twice.")
        result[name] = known[name].checked(value)
    return result


def build[S: Settings](kind: type[S], values: Mapping[str, object]) -> S:
    """Checked settings: the defaults, with `values` over them."""
    return kind(**checked(kind, values))


def changed[S: Settings](settings: S, **values: object) -> S:
    """A checked copy with other values."""
    return build(type(settings), msgspec.structs.asdict(settings) | values)


def read_toml(kind: type[Settings], path: Path) -> dict[str, Any]:
    """The checked values that a TOML file gives."""
    text = read_text(path, TOML_LIMIT)
    try:
        return checked(kind, tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def to_toml(settings: Settings) -> str:
    """Every setting under its meaning, as `read_toml` reads it back."""
    return "\n".join(
        f"# {setting.meta.description}\n{tomli_w.dumps({name: getattr(settings, name)})}"
        for name, setting in declared(type(settings)).items()
    )
