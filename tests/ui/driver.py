"""Drives the real window through the events that a mouse and a keyboard would send."""

import time

import pygame

from ui.shell.canvas import Canvas
from ui.shell.window import Window

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class StrictWindow(Window):
    """Keeps the faults that the window would show and survive, so that tests fail on them."""

    def __init__(self, size):
        super().__init__(size)
        self.faults = []

    def fault(self, error):
        self.faults.append(error)


class Driver:
    def __init__(self, monkeypatch, size=(1280, 720)):
        self.window = StrictWindow(size)
        self.window.canvas.patient = True  # so that a frame shows its own data
        pygame.key.set_repeat()  # a held key would repeat by the wall clock
        pygame.event.clear()
        self.texts = []  # (text, where) of the last frame drawn
        for name in ("text", "paragraph"):
            monkeypatch.setattr(self.window.canvas, name, self._recording(getattr(Canvas, name)))

    def _recording(self, draw):
        def record(text, *arguments, **options):
            if text == "EvoArcade":  # the first text of every frame
                self.texts.clear()
            place = draw(self.window.canvas, text, *arguments, **options)
            self.texts.append((text, place))
            return place

        return record

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.window.frame(seconds)
            if self.window.faults:
                raise self.window.faults.pop()

    def until(self, condition, timeout=120, seconds=1 / 60):
        """Run frames until the condition holds, and return its value."""
        end = time.monotonic() + timeout
        while not (result := condition()):
            assert time.monotonic() < end, f"timed out; the window shows {self.shown()}"
            self.frames(1, seconds)
            time.sleep(0.002)
        self.frames(1, 0)
        return result

    def show(self, name):
        """Click a tab and return it once it is built."""
        self.frames()
        self.click(name)
        return self.until(lambda: self.window.tab)

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def key(self, keys, down):
        """Half of a key press, such as "right" or "ctrl+s", on a US keyboard."""
        *held, name = keys.split("+") if keys != "+" else ["+"]
        self.post(
            pygame.KEYDOWN if down else pygame.KEYUP,
            key=pygame.key.key_code(name),
            scancode=getattr(pygame, f"KSCAN_{name.upper()}", 0),
            mod=sum(MODIFIERS[modifier] for modifier in held),
            unicode=name if len(name) == 1 else "",
        )

    def press(self, *presses):
        for keys in presses:
            self.key(keys, True)
            self.key(keys, False)
            self.frames(2, 0)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=str(text))
        self.frames(1, 0)

    def find(self, text):
        """The middle of the topmost text that is, or else contains, `text`."""
        exact = [place for shown, place in self.texts if shown == text]
        places = exact or [place for shown, place in self.texts if text in shown]
        assert places, f"{text!r} is not in {self.shown()}"
        return places[-1].center

    def move(self, target):
        """Point at a text or at a place on the canvas. Returns the position in pixels."""
        x, y = self.find(target) if isinstance(target, str) else target
        position = x * self.window.canvas.scale, y * self.window.canvas.scale
        self.post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0))
        self.frames(1, 0)
        return position

    def drag(self, start, *targets, button=pygame.BUTTON_LEFT):
        position = self.move(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
        self.frames(1, 0)
        for target in targets:
            position = self.move(target)
        self.post(pygame.MOUSEBUTTONUP, pos=position, button=button)
        self.frames(1, 0)

    click = drag

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frames(2, 0)

    def resize(self, size):
        self.window.display.window.size = size
        self.window.later()
        self.frames(2, 0)

    def shown(self):
        """All the text on the screen."""
        return "\n".join(text for text, _ in self.texts)

    def screenshot(self, path):
        pygame.image.save(self.window.canvas.surface, path)

    def close(self):
        self.window.quit()
        self.window.stop()
        if compare := self.window.tabs.get("Compare"):
            compare.job.cancel()  # the real window ends its process instead
        self.until(lambda: not self.window.jobs)
        self.window.display.window.destroy()
