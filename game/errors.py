"""The one error that is shown to users as it stands."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, setting or request that cannot be used. The message names the cause."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one that is."""
    known = list(known)
    spellings = {each.lower(): each for each in known}
    nearest = get_close_matches(name.lower(), spellings, n=1)
    hint = (
        f"Did you mean {spellings[nearest[0]]!r}?"
        if nearest
        else f"Choose from {', '.join(known)}."
    )
    return InputError(f"Unknown {what} {name[:60]!r}. {hint}")
