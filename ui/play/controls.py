"""The keyboard as the game's buttons. Scancodes keep WASD in its place on every layout."""

from collections.abc import Set

import pygame

from game.platformer.physics import DASH, JUMP, LEFT, RIGHT
from game.platformer.terrain import Record

KEYS = {
    LEFT: {pygame.KSCAN_LEFT, pygame.KSCAN_A},
    RIGHT: {pygame.KSCAN_RIGHT, pygame.KSCAN_D},
    JUMP: {pygame.KSCAN_SPACE, pygame.KSCAN_UP, pygame.KSCAN_W, pygame.KSCAN_Z},
    DASH: {pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT, pygame.KSCAN_X},
}
HELP = (("← → A D", "Run"), ("Space ↑ W Z", "Jump; hold to go higher"), ("Shift X", "Dash"))
PATIENCE = 4  # frames for which a jump that is pressed too early waits for the ground


def buttons_of(scancodes: Set[int]) -> int:
    return sum(button for button, keys in KEYS.items() if keys & scancodes)


class Controls:
    """Remembers presses between two frames, so that a quick tap is not lost."""

    def __init__(self) -> None:
        self._tapped = 0
        self._jump_waits = 0

    def tap(self, buttons: int) -> None:
        self._tapped |= buttons
        if buttons & JUMP:
            self._jump_waits = PATIENCE

    def take(self, held: Set[int], hero: Record) -> int:
        """The buttons for the next frame."""
        buttons, self._tapped = buttons_of(held) | self._tapped, 0
        if not self._jump_waits:
            return buttons
        if hero["may_jump"] or hero["lift"]:
            self._jump_waits = 0
            return buttons | JUMP
        self._jump_waits -= 1
        return buttons & ~JUMP  # the game wants it released on the ground first
