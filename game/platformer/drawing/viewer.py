"""Pictures of an episode for Gymnasium, as arrays or in a window of their own."""

from collections import deque

import numpy as np
import pygame
from numpy.typing import NDArray

from game.platformer.drawing.effects import LIFE
from game.platformer.drawing.scene import Scene
from game.platformer.episode import Game
from game.platformer.physics import FRAME_RATE, RUNNING
from game.platformer.stage import Stage

SIZE = (800, 448)
DRAWINGS_A_FRAME = 2


class Viewer:
    """Plays the episode again, to have the frames that a step skips."""

    def __init__(self, in_window: bool) -> None:
        self._in_window = in_window
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()

    def begin(self, stage: Stage) -> None:
        self._game, self._scene = Game(stage), Scene(stage)
        self._frames = deque([self._game.frame], maxlen=LIFE + 2)
        self._show(0)

    def hold(self, buttons: int, frames: int) -> None:
        for _ in range(frames):
            if self._frames[-1].status == RUNNING:
                self._frames.append(self._game.press(buttons))
                for drawing in range(1, DRAWINGS_A_FRAME + 1):
                    self._show(len(self._frames) - 2 + drawing / DRAWINGS_A_FRAME)

    def array(self) -> NDArray[np.uint8]:
        surface = pygame.Surface(SIZE, depth=32)
        self._scene.draw(surface, self._frames, len(self._frames) - 1)
        pixels = bytearray(pygame.image.tobytes(surface, "RGB"))
        return np.frombuffer(pixels, np.uint8).reshape(SIZE[1], SIZE[0], 3)

    def close(self) -> None:
        """Only this window goes: the program around it may be using pygame too."""
        if self._window and pygame.display.get_init():
            self._window.destroy()
        self._window = None

    def _show(self, time: float) -> None:
        if not self._in_window:
            return
        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window("EvoArcade", SIZE, resizable=True)
        pygame.event.pump()
        self._scene.draw(self._window.get_surface(), self._frames, time)
        self._window.flip()
        self._clock.tick(FRAME_RATE * DRAWINGS_A_FRAME)
