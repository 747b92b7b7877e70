"""Playing one stage: the turn under way, the champion's ghost, and the screen."""

from functools import partial
from typing import TYPE_CHECKING, Any

import pygame
from pygame import Rect

from game.platformer.drawing.minimap import minimap, on_minimap
from game.platformer.drawing.scene import Ghost, Scene
from game.platformer.episode import Game
from game.platformer.physics import CAUGHT, CLEARED, FELL, FRAME_RATE, STALLED, TIMED_OUT
from game.platformer.stage import TILE, Stage
from learning.modular.watching import Attempt
from ui import theme
from ui.play.controls import Controls, buttons_of
from ui.play.sounds import Sounds
from ui.play.turn import Turn
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas

if TYPE_CHECKING:
    from ui.shell.window import Window

YOU, CHAMPION = "You", "The champion"
HERO_COLOUR, GHOST_TINT = "#ff9a3d", (190, 170, 255)
ENDINGS = {
    CLEARED: "reached the flag!",
    FELL: "fell",
    CAUGHT: "got caught",
    TIMED_OUT: "ran out of time",
    STALLED: "got stuck",
}
CARD_DELAY = 8  # frames from an ending to its card
INSTRUCTIONS = "→ or D to run  ·  Space to jump  ·  Shift to dash"


class Arcade:
    def __init__(self, window: Window, stage: Stage, sounds: Sounds, shows_ghost: bool) -> None:
        self.window, self.stage, self.sounds = window, stage, sounds
        self.best: float | None = None  # the user's quickest clear, in seconds
        self.rival: Attempt | None = None  # the champion on this stage
        self.shows_ghost = shows_ghost
        self.view = Rect()
        self._fetching = False
        self.retry()

    def retry(self) -> None:
        """The user's turn. It waits for the first key."""
        game, controls = Game(self.stage), Controls()
        self._controls = controls
        self._begin(
            Turn(
                YOU,
                game.frame,
                lambda: game.press(controls.take(self.window.held, game.episodes[0])),
            )
        )
        self.turn.paused = True

    def send_champion(self) -> None:
        """It sets off as soon as there is one and its attempt is worked out."""
        self.retry()
        self._summoned = True
        self.window.load("Evolve")

    def _begin(self, turn: Turn) -> None:
        self.turn, self.scene = turn, Scene(self.stage)
        self._waited, self._summoned = 0.0, False

    @property
    def ready(self) -> bool:
        return self.turn.paused and self.turn.clock == 0

    @property
    def moving(self) -> bool:
        return self.ready or not self.turn.still

    def toggle_pause(self) -> None:
        self.turn.paused = not self.turn.paused

    def pause(self) -> None:
        self.turn.paused |= not self.turn.ended

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and (buttons := buttons_of({event.scancode})):
            self._controls.tap(buttons)
            if event.scancode not in (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT):
                self.turn.paused = self._summoned = False
        elif event.type == pygame.WINDOWFOCUSLOST and self.turn.player == YOU:
            self.pause()

    def update(self, seconds: float) -> None:
        if self.window.dialogs:
            self.pause()
        if self.ready:
            self._waited += FRAME_RATE * seconds
            self._meet_champion()
        for sound in self.turn.play(seconds):
            self.sounds.play(sound)
        turn = self.turn
        if turn.player == YOU and turn.ended and turn.latest.status == CLEARED:
            self.best = min(turn.seconds, self.best or turn.seconds)

    def _meet_champion(self) -> None:
        """Keep the rival up to date until a turn begins."""
        evolve: Any = self.window.tabs.get("Evolve")
        team = evolve.champion if evolve else None
        if self.rival and self.rival.team is team:
            self._send_rival(self.rival)
        elif team and not self._fetching:
            self._fetching = True
            self.window.background(
                partial(Attempt, evolve.settings, team, self.stage), self._receive
            )

    def _receive(self, rival: Attempt) -> None:
        self._fetching = False
        if self.ready or not self.rival:
            self.rival = rival
            self._send_rival(rival)

    def _send_rival(self, rival: Attempt) -> None:
        if self._summoned:
            frames = map(rival.frame, range(rival.frames + 1))
            self._begin(Turn(CHAMPION, next(frames), partial(next, frames)))

    @property
    def ghost(self) -> Ghost | None:
        """The champion at the same moment of its own attempt. It fades once that has ended."""
        if not (self.rival and self.shows_ghost and self.turn.player == YOU):
            return None
        clock, last = self.turn.clock, self.rival.frames
        (x, y, vx, vy, on_ground, _), (next_x, next_y, *_) = self.rival.poses[
            [min(int(clock), last), min(int(clock) + 1, last)]
        ].tolist()
        part = clock % 1
        left = min(1 - (clock - last) / FRAME_RATE, 1)
        x, y = x + (next_x - x) * part, y + (next_y - y) * part
        return (
            Ghost(x, y, vx, vy, on_ground or clock < 2, GHOST_TINT, 0.7 * left)
            if left > 0
            else None
        )

    def draw(self, canvas: Canvas, strip: Rect, view: Rect, then: list[Action]) -> None:
        """`strip` takes the minimap and the timer; `then` are the choices after an ending."""
        self.view, turn, ghost = view, self.turn, self.ghost
        ghosts = [ghost] if ghost else []
        now = self.scene.draw(canvas.region(view), turn.frames, turn.time, ghosts, self._waited)

        overview, timer = widgets.columns(strip, 1, 190)
        canvas.image(minimap(self.stage, canvas.pixels(overview).size), overview.topleft)
        if ghost:
            canvas.circle(on_minimap(self.stage, overview, ghost.x, ghost.y - 8), 5, theme.PANEL, 2)
            self._name_ghost(canvas, ghost)
        place = on_minimap(self.stage, overview, now.x, now.y - 8)
        canvas.circle(place, 5, theme.PANEL)
        canvas.circle(place, 4, HERO_COLOUR)
        self._draw_timer(canvas, timer)

        if turn.ended and turn.clock > turn.latest.number + CARD_DELAY:
            self._draw_ending(canvas, then)
        elif banner := self._banner():
            widgets.pill(canvas, banner, (view.centerx, view.top + 16), anchor="midtop")

    def _name_ghost(self, canvas: Canvas, ghost: Ghost) -> None:
        if self.ready:  # the two stand in one place, so the name would seem to be the player's
            return
        above = self.scene.camera.to_screen(ghost.x, ghost.y - 1.4 * TILE)
        at = canvas.from_region(self.view, above)
        with canvas.clipped(self.view):
            canvas.text(
                "champion", at, theme.PANEL, theme.SMALL, anchor="midbottom", face="Sans-Bold"
            )

    def _draw_timer(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PANEL, theme.RADIUS)
        right = rect.right - 12, rect.centery
        canvas.text(
            f"{self.turn.seconds:.1f} s",
            right,
            size=theme.TITLE,
            anchor="midright",
            face="Sans-Bold",
        )
        note = "time" if self.best is None else f"best {self.best:.2f} s"
        canvas.text(note, (rect.left + 12, rect.centery), theme.MUTED, theme.SMALL)

    def _banner(self) -> str:
        if self._summoned:
            return "Waiting for the Evolve tab's champion…"
        if self.ready:
            return INSTRUCTIONS
        if self.turn.paused:
            return "Paused. Press P, or move, to carry on."
        return "The champion is playing" if self.turn.player == CHAMPION else ""

    def _draw_ending(self, canvas: Canvas, then: list[Action]) -> None:
        turn, end = self.turn, self.turn.latest
        card = Rect(0, 0, 440, 136)
        card.midtop = self.view.centerx, self.view.top + 24
        colour = theme.GOOD if end.status == CLEARED else theme.BAD
        canvas.box(card, theme.PANEL, 12, colour)
        title, detail, buttons = widgets.rows(card.inflate(-32, -24), 36, 1, 28)
        heading = f"{turn.player} {ENDINGS[end.status]}"
        canvas.text(heading, title.center, colour, theme.TITLE, anchor="center", face="Sans-Bold")
        canvas.text(self._result(), detail.center, anchor="center", width=detail.width)
        for place, action in zip(widgets.columns(buttons, *[1] * len(then)), then, strict=True):
            widgets.action_button(canvas, place, action, f"{action.label}  [{action.key_label}]")

    def _result(self) -> str:
        end, rival = self.turn.latest, self.rival
        if end.status != CLEARED:
            share = self.stage.share_at(end.x)
            return f"{int(100 * share)}% of the way, after {self.turn.seconds:.1f} s"
        time = f"{self.turn.seconds:.2f} s"
        if not rival or self.turn.player == CHAMPION:
            return f"In {time}"
        if rival.status != CLEARED:
            return f"In {time}, where the champion {ENDINGS[rival.status]}"
        lead = (rival.frames - end.number) / FRAME_RATE
        race = f"{abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'}" if lead else "level with"
        return f"In {time}: {race} the champion"
