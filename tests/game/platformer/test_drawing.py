from dataclasses import replace

import pygame
import pytest

from assets import FOLDER
from game.platformer.drawing.minimap import minimap, on_minimap
from game.platformer.drawing.motion import frame_at
from game.platformer.drawing.scene import Ghost, Scene, flag_foot
from game.platformer.drawing.tiles import parts_of
from game.platformer.episode import EnemyView, Game
from game.platformer.physics import CAUGHT, CLEARED, FELL, FORGET, RIGHT, TIMED_OUT
from game.platformer.stage import PLATFORMS, SOLIDS, TILE
from game.platformer.stage_file import parse_stage, read_stages

FLAT = parse_stage("-\n" * 13 + "--M-----g\n" + ("X" * 60 + "\n") * 2, "flat")


def walk(stage, count):
    game = Game(stage)
    return [game.frame, *(game.press(RIGHT) for _ in range(count))]


def picture(frames, time, ghosts=(), stage=FLAT, size=(960, 224)):
    scene, surface = Scene(stage), pygame.Surface(size, depth=32)
    scene.draw(surface, frames, time, ghosts)
    return scene, surface


def difference(one, other):
    """The box around the pixels that differ, or None."""
    mask = pygame.mask.from_threshold(one, 0, (1, 1, 1, 255), other)
    mask.invert()
    boxes = mask.get_bounding_rects()
    return boxes[0].unionall(boxes) if boxes else None


def test_positions_between_frames_are_interpolated():
    frames = walk(FLAT, 6)
    between = frame_at(frames, 4.25)
    assert between.x == pytest.approx(0.75 * frames[4].x + 0.25 * frames[5].x)
    assert between.enemies[0].x == pytest.approx(frames[4].enemies[0].x - 1.75 / 4)
    assert frame_at(frames, 50) == frames[-1]


@pytest.mark.parametrize("size", [(640, 360), (1920, 1080), (1000, 200)])
def test_a_ghost_is_drawn_where_the_camera_says(size):
    frames = walk(FLAT, 2)
    scene, plain = picture(frames, 2, size=size)
    _, haunted = picture(frames, 2, [Ghost(200, 150, 0, 0, True)], size=size)
    box, feet = difference(plain, haunted), scene.camera.to_screen(200, 151)
    assert box.left < feet[0] < box.right
    assert box.bottom == pytest.approx(feet[1], abs=2 * scene.camera.scale)
    assert scene.camera.to_world(*feet) == pytest.approx((200, 151), abs=1.5)


@pytest.mark.parametrize(("x", "y"), [(8, 15), (8000, 1600), (15_990, 3183)])
def test_the_camera_finds_the_hero_anywhere_on_a_large_stage(x, y):
    stage = parse_stage("-\n" * 199 + "X" * 1000, "large")
    scene, _ = picture([replace(Game(stage).frame, x=x, y=y)], 0, stage=stage)
    assert scene.camera.view.contains((x - 4, y - TILE, 8, TILE))


def test_an_enemy_has_faded_before_it_leaves_the_game():
    frame = replace(Game(FLAT).frame, enemies=())
    _, empty = picture([frame], 0)

    def shows(distance):
        enemy = EnemyView(0, frame.x + distance, frame.y, 1.75, False)
        return difference(empty, picture([replace(frame, enemies=(enemy,))], 0)[1])

    assert shows(FORGET - 3 * TILE)
    assert not shows(FORGET - 2)


def test_each_ending_looks_different():
    frame = walk(FLAT, 3)[-1]
    endings = [[replace(frame, status=status)] for status in (CLEARED, FELL, CAUGHT, TIMED_OUT)]
    assert len({pygame.image.tobytes(picture(end, 4)[1], "RGB") for end in endings}) == 4


def test_every_floor_has_art():
    art = (FOLDER / "art" / "tiles.svg").read_text()
    row = (SOLIDS + PLATFORMS).decode()
    stage = parse_stage("\n".join(["-o|", row, "|" * 40, *["X" * 40] * 6]), "all")
    for column in range(stage.columns):
        assert column >= len(row) or list(parts_of(stage, column, 1))
        for down in range(stage.rows):
            assert all(f'id="{part}"' in art for part in parts_of(stage, column, down))


def test_a_goal_marker_in_the_ground_leaves_no_hole():
    stage = parse_stage("M----\nXXXFX", "sunk")
    assert "grass" in parts_of(stage, 3, 1)
    assert flag_foot(stage) == (56, 15)


def test_the_minimap_has_each_cell_in_its_place():
    small = minimap(FLAT, (240, 64))
    ground, sky = (small.get_at(on_minimap(FLAT, small.get_rect(), 300, y)) for y in (250, 100))
    assert ground.r > ground.b
    assert sky.b > sky.r
    assert on_minimap(FLAT, pygame.Rect(10, 10, 100, 20), -50, 9999) == (10, 29)


def test_public_levels_are_drawn_with_the_hero_in_view(public_levels):
    for stage in read_stages([public_levels / "original", public_levels / "vglc"]):
        frame = Game(stage).frame
        scene, _ = picture([frame], 0, stage=stage)
        assert scene.camera.view.collidepoint(frame.x, frame.y)
