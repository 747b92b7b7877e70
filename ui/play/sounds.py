"""The game's sounds, each a few notes. With no audio device the game is silent."""

from contextlib import suppress

import numpy as np
import pygame
from numpy.typing import NDArray

from ui.shell.process import hushed

RATE = 22_050
VOLUME = 0.22

# A note glides from one pitch to another, in semitones above 440 Hz, and lasts some seconds.
TUNES = {
    "jump": [(-5, 8, 0.13)],
    "stomp": [(-10, -22, 0.06), (10, 15, 0.1)],
    "win": [(3, 3, 0.1), (10, 10, 0.1), (7, 7, 0.1), (12, 12, 0.1), (10, 10, 0.1), (19, 19, 0.5)],
    "loss": [(1, 0, 0.14), (-4, -5, 0.14), (-8, -17, 0.45)],
}


class Sounds:
    def __init__(self) -> None:
        self.muted = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        with suppress(pygame.error):
            with hushed():  # ALSA complains at length where there is no sound card
                pygame.mixer.init(RATE, size=-16, channels=1, allowedchanges=0)
            for name, notes in TUNES.items():
                wave = np.concatenate([_note(*note) for note in notes])
                self._sounds[name] = pygame.mixer.Sound((VOLUME * 2**15 * wave).astype(np.int16))

    def play(self, name: str) -> None:
        if not self.muted and name in self._sounds:
            self._sounds[name].play()

    def toggle(self) -> None:
        self.muted = not self.muted
        for sound in self._sounds.values():
            sound.stop()


def _note(start: float, end: float, seconds: float) -> NDArray[np.float64]:
    """A soft, bell-like tone that starts and ends without a click."""
    progress = np.linspace(0, 1, round(RATE * seconds))
    phase = np.cumsum(2 * np.pi * 440 / RATE * 2 ** ((start + (end - start) * progress) / 12))
    loudness = np.minimum(200 * seconds * progress, 1) * (1 - progress) ** 1.5
    return np.asarray(
        loudness * (np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase))
    )
