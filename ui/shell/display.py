"""The desktop's window: its pixels, its scale, and mouse and keyboard state."""

import os
import sys
from collections import deque
from collections.abc import Iterator

import pygame

from game.errors import InputError
from ui.shell.canvas import NOWHERE, Canvas, Point

SMALLEST = (1024, 640)
USUAL = (1280, 720)


class Display:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        _start_video()
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            zoom = max(1, int(4 * min(0.8 * width / USUAL[0], 0.8 * height / USUAL[1])) / 4)
            size = min(round(USUAL[0] * zoom), width), min(round(USUAL[1] * zoom), height)
        self.window = pygame.Window("EvoArcade", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.canvas = Canvas(self.window.get_surface())
        self.canvas.patient = False
        self.held: set[int] = set()  # scancodes, which are the same on every keyboard layout
        self.repeated = False  # the last key press came from holding the key
        self._events: deque[pygame.Event] = deque()
        pygame.key.set_repeat(350, 40)
        self.fit()

    def fit(self) -> None:
        """Scale in quarters with the window, and never below the screen's own density."""
        self.canvas.surface = surface = self.window.get_surface()
        self._density = surface.width / self.window.size[0]
        room = min(surface.width / USUAL[0], surface.height / USUAL[1])
        self.canvas.scale = max(self._density, int(4 * room) / 4)

    def events(self) -> Iterator[pygame.Event]:
        """This frame's events. Those after a click wait, so that the click meets what was shown."""
        pointer = self.canvas.pointer
        pointer.click, pointer.wheel = None, 0
        self._events.extend(pygame.event.get())
        while self._events and pointer.click is None:
            event = self._events.popleft()
            self._track(event)
            yield event

    def _track(self, event: pygame.Event) -> None:
        pointer = self.canvas.pointer
        match event.type:
            case pygame.MOUSEMOTION:
                pointer.position = self.point(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                pointer.position = pointer.click = pointer.grip = self.point(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                pointer.grip = None
            case pygame.MOUSEWHEEL:
                pointer.wheel += event.precise_y
            case pygame.WINDOWLEAVE if pointer.grip is None:
                pointer.position = NOWHERE
            case pygame.KEYDOWN:
                self.repeated = event.scancode in self.held
                self.held.add(event.scancode)
            case pygame.KEYUP:
                self.held.discard(event.scancode)
            case pygame.WINDOWFOCUSLOST:  # the releases will go to another window
                self.held.clear()
                pointer.grip = None

    def point(self, position: Point) -> Point:
        """The place on the canvas of an event's `pos`."""
        factor = self._density / self.canvas.scale
        return position[0] * factor, position[1] * factor


def _start_video() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise InputError(
            "The package pygame hides pygame-ce. Uninstall both, then install pygame-ce alone."
        )
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    no_display = InputError("There is no display for the window. The other commands need none.")
    named = os.getenv("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not (
        named or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
    ):
        raise no_display  # before Wayland's library prints a complaint of its own
    try:
        pygame.display.init()
    except pygame.error as error:
        raise no_display from error
    if pygame.display.get_driver() in ("offscreen", "dummy") and not named:
        raise no_display
    if pygame.display.get_driver() == "x11":  # X takes pixels as they are; OpenGL costs 90 MB
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
