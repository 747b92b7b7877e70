"""What a user can do. One declaration gives the key, the button, its tooltip and the help line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pygame

KEY_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "return": "Enter", "escape": "Esc"}


@dataclass(frozen=True)
class Action:
    """`keys` holds pygame's key names, as in "space" or "ctrl+shift+z ctrl+y"; the first is shown.

    `on` makes it a switch that lights up. `button` puts it in the bar under the tab.
    """

    label: str
    keys: str
    run: Callable[[], object]
    meaning: str = ""
    on: Callable[[], bool] | None = None
    button: bool = False
    repeats: bool = False

    @property
    def key_label(self) -> str:
        first = self.keys.split()[0]
        return KEY_LABELS.get(first, first.title())

    @property
    def tip(self) -> str:
        return f"{self.meaning or self.label}  [{self.key_label}]"


def chord(event: pygame.Event) -> str:
    """A key press as `Action.keys` spells it. The Mac's command key counts as ctrl."""
    name = pygame.key.name(event.key, use_compat=False).lower()
    if not name.isascii() and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        name = chr(ord("a") + event.scancode - pygame.KSCAN_A)  # a keyboard with no Latin letters
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return f"ctrl+shift+{name}" if event.mod & pygame.KMOD_SHIFT else f"ctrl+{name}"
    if event.unicode and event.unicode in "+-=?.,[]/":  # wherever the layout puts them
        return str(event.unicode)
    if event.mod & pygame.KMOD_ALT:
        return f"alt+{name}"
    name = name.replace("keypad enter", "return").replace(" ", "")
    return f"shift+{name}" if event.mod & pygame.KMOD_SHIFT else name


def find(actions: Iterable[Action], keys: str) -> Action | None:
    return next((action for action in actions if keys in action.keys.split()), None)
