import pygame
import pytest

from game.platformer.physics import CLEARED
from game.platformer.stage import TILE
from game.platformer.stage_file import read_stage, stage_text
from tests.ui.driver import Driver

FRAME = 1 / 24
TEXT = "-\n" * 13 + "-M" + "-" * 22 + "F\n" + ("X" * 10 + "---" + "X" * 15 + "\n") * 2


@pytest.fixture
def tab(driver, tmp_path):
    (tmp_path / "pit.txt").write_text(TEXT)
    tab = driver.show("Play")
    driver.drop(tmp_path / "pit.txt")
    return tab


def hero(tab):
    return tab.arcade.turn.latest


def place(tab, column, row):
    x, y = tab.editor.scene.camera.cell_rect(column, row).center
    return tab.editor.view.x + x, tab.editor.view.y + y


def test_playing_to_the_flag_and_into_the_pit(driver, tab, monkeypatch):
    heard = []
    monkeypatch.setattr(tab.sounds, "play", heard.append)
    driver.frames(5, FRAME)
    assert "0.0 s" in driver.shown()
    driver.key("right", True)
    driver.until(lambda: hero(tab).x > 9 * TILE, seconds=FRAME)
    driver.key("space", True)
    driver.until(lambda: "You reached the flag!" in driver.shown(), seconds=FRAME)
    assert hero(tab).status == CLEARED
    assert f"best {hero(tab).number / 24:.2f} s" in driver.shown()

    driver.key("right", False)
    driver.key("space", False)
    driver.click("Retry  [R]")
    driver.key("d", True)
    driver.until(lambda: "You fell" in driver.shown(), seconds=FRAME)
    assert heard == ["jump", "win", "loss"]


def test_keys_work_by_their_place_on_any_layout(driver, tab):
    driver.post(pygame.KEYDOWN, key=pygame.K_e, scancode=pygame.KSCAN_D, mod=0, unicode="e")
    driver.frames(5, FRAME)
    assert hero(tab).vx > 0


def test_a_tap_between_two_frames_still_jumps(driver, tab):
    driver.press("space")
    driver.frames(5, FRAME)
    assert hero(tab).y < 13 * TILE


def test_losing_focus_pauses_and_lets_go_of_the_keys(driver, tab):
    driver.key("right", True)
    driver.frames(5, FRAME)
    driver.post(pygame.WINDOWFOCUSLOST)
    before = hero(tab)
    driver.frames(5, FRAME)
    assert (hero(tab), tab.moving) == (before, False)
    driver.press("p")
    driver.frames(5, FRAME)
    assert hero(tab).vx < before.vx


def test_other_stages_by_key_menu_and_a_bad_file(driver, tab, tmp_path):
    driver.press("n")
    assert tab.stage.columns == 150
    driver.press("l")
    driver.click("The climb")
    (tmp_path / "bad.txt").write_text("--~\nXXX")
    driver.drop(tmp_path / "bad.txt")
    assert "line 1, column 3" in driver.shown()
    assert tab.stage.name == "the-climb.txt"


def test_no_audio_device(driver, monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "none such")
    tab = driver.show("Play")
    driver.press("space")
    driver.frames(5, FRAME)
    assert hero(tab).vy < 0
    assert not pygame.mixer.get_init()
    assert capfd.readouterr().err == ""


def test_mute_silences_the_game(driver, tab):
    tab.sounds.play("win")
    assert pygame.mixer.get_busy()
    driver.press("m")
    tab.sounds.play("win")
    assert not pygame.mixer.get_busy()


def test_painting_changes_the_verdict_and_undo_brings_it_back(driver, tab):
    driver.press("tab")
    driver.until(lambda: "Can be cleared" in driver.shown())
    driver.click("Block")
    driver.drag(place(tab, 6, 13), place(tab, 6, 8))
    driver.until(lambda: "Cannot be cleared: got as far as column 6" in driver.shown())
    driver.press("ctrl+z")
    driver.until(lambda: "Can be cleared" in driver.shown())
    driver.press("ctrl+y")
    driver.drag(place(tab, 6, 8), place(tab, 6, 9), button=pygame.BUTTON_RIGHT)
    driver.press("tab")
    assert tab.arcade.stage.cells[6].tobytes() == b"----------####XX"


def test_saving_asks_before_it_replaces_the_opened_file(driver, tab, tmp_path):
    driver.press("tab", "4")
    driver.click(place(tab, 5, 13))
    driver.press("ctrl+s", "return")
    assert (tmp_path / "pit.txt").read_text() == TEXT
    driver.press("return")
    assert stage_text(read_stage(tmp_path / "pit.txt")) == stage_text(tab.stage)
    assert tab.stage.cells[5, 13] == ord("g")
    assert not list((tmp_path / "data").glob("unsaved*"))


def test_unsaved_edits_outlive_other_stages_and_the_window(driver, tab, monkeypatch):
    driver.press("tab", "5")
    driver.click(place(tab, 5, 13))
    edited = stage_text(tab.stage)
    driver.press("tab", "n", "tab")
    assert "Discard your edits?" in driver.shown()
    driver.press("escape", "ctrl+q")

    later = Driver(monkeypatch)
    assert stage_text(later.show("Play").stage) == edited
    later.press("tab")
    assert "unsaved" in later.shown()
    later.close()


def test_training_on_a_stage_then_watching_and_racing_its_champion(driver, tab):
    driver.press("t")
    evolve = driver.until(lambda: driver.window.tabs.get("Evolve"))
    driver.until(lambda: evolve.champion and evolve.state.arena.files)
    assert stage_text(evolve.state.arena.files[0]) == stage_text(tab.stage)
    driver.press("space", "ctrl+2", "c")
    driver.until(lambda: "The champion is playing" in driver.shown())
    driver.until(lambda: tab.arcade.turn.ended, seconds=FRAME)
    assert hero(tab).x == pytest.approx(tab.arcade.rival.poses[-1]["x"])

    driver.press("r", "g", "right")
    driver.frames(3, FRAME)
    assert "champion" in driver.shown().splitlines()
    assert tab.arcade.ghost.x == pytest.approx(tab.arcade.rival.poses[3]["x"])
