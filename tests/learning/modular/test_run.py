from dataclasses import replace

import numpy as np
import pytest

from game.errors import InputError
from game.platformer.physics import CAUGHT, CLEARED, FELL
from game.platformer.world import pack
from learning.modular import store
from learning.modular.evaluation import on_stages, on_unseen
from learning.modular.run import MOST_BYTES, complete, start
from learning.modular.settings import PRESETS, settings_from
from learning.modular.trials import play, train
from learning.modular.watching import Microscope, race, sighted
from tests.game.platformer.stages import drawn
from tests.learning.modular.runs import SMALL, contents, everything, small_run


@pytest.mark.parametrize("preset", PRESETS)
def test_one_seed_gives_one_run_whatever_the_threads(preset):
    assert everything(small_run(preset=preset)) == everything(small_run(3, preset=preset))
    assert (
        everything(small_run(preset=preset))[2] != everything(small_run(preset=preset, seed=1))[2]
    )


def test_masks_start_random_and_tables_empty():
    teams = start(settings_from({})).teams
    assert len({team.kind for team in teams}) == 60
    assert not any(len(module.table) for team in teams for module in team.modules)


def test_it_learns_and_random_buttons_do_not():
    size = {"population": 20, "updates": 10_000, "generations": 12, "validation": 200}
    learned, random = small_run(2, **size), small_run(random_buttons=True)
    assert on_unseen(learned.settings, learned.champion.team, 400).clear_rate > 0.75
    assert on_unseen(random.settings, random.champion.team, 400).clear_rate < 0.1


def test_the_champion_is_the_best_on_validation_and_its_score_is_whole():
    state = small_run(generations=6, validation=450)
    scores = [
        [play(state.settings, each.best, world) for world in state.arena.validation]
        for each in state.history
    ]
    cleared = [sum(score.cleared for score in each) for each in scores]
    assert [each.champion.score.cleared for each in state.history] == [
        *np.maximum.accumulate(cleared)
    ]
    assert {each.champion.score.episodes for each in state.history} == {450}


def test_unseen_stages_are_used_for_neither_training_nor_choosing(monkeypatch):
    state, unseen = small_run(), []
    monkeypatch.setattr(
        "learning.modular.evaluation.play", lambda s, t, w: unseen.append(w) or play(s, t, w)
    )
    on_unseen(state.settings, state.champion.team, 300, seed=state.settings.seed)

    def stages(worlds):
        return {each.tobytes() for world in worlds for each in world.tiles.reshape(-1, 150, 18)}

    assert len(stages(unseen)) == 300
    assert not stages(unseen) & stages(
        [*state.arena.validation, *map(state.arena.training, (1, 2, 3))]
    )


def test_masks_that_do_not_evolve_stay():
    frozen, fixed = small_run(evolve_masks=False), small_run(masks=("vx+pit_x", "jump"))
    assert len({team.kind for team in (*start(frozen.settings).teams, *frozen.teams)}) == 1
    assert {tuple(gene.mask for gene in team.genes) for team in fixed.teams} == {((3, 9), (11,))}


def test_a_store_that_grows_learns_the_same(monkeypatch):
    values = {"modules": 1, "sensors": 12, "population": 2}
    roomy = small_run(**values)
    monkeypatch.setattr(store, "FIRST_ROWS", 16)
    assert everything(complete(start(settings_from(SMALL | values)))) == everything(roomy)


@pytest.mark.parametrize("preset", ["paper", "tuned", "wide"])
def test_stepping_ends_in_the_tables_of_full_speed_training(preset):
    state = small_run(preset=preset, updates=400)
    microscope = Microscope(state, 5)
    microscope.skip(50)
    while not microscope.finished:
        microscope.step()
    lesson = train(state.settings, state.pupils[5], state.arena.training(3), 3, 5)
    assert [*map(contents, microscope.trial.lesson.tables)] == [*map(contents, lesson.tables)]


def test_a_decision_is_the_papers():
    microscope = Microscope(small_run(preset="paper"), 0)
    ks, endings = [0, 0, 0], set()
    for _ in range(1500):
        decision = microscope.step()
        moved, wall, pit, fall, stomp, contact, leap = decision.signals
        rewards = moved - 20 * wall, 100 * (pit - fall), 100 * (stomp - contact) + 10 * leap
        first, last = decision.frames[0], decision.frames[-1]
        endings.add(last.status)
        assert moved == pytest.approx(last.x - first.x, abs=1e-3)
        assert len(decision.frames) == 4 or last.status
        for button, winner in enumerate(decision.winners):
            assert (decision.action ^ decision.modules[winner].proposal) >> button & 1 == 0
        for slot, (module, reward) in enumerate(zip(decision.modules, rewards, strict=True)):
            q, differ = module.q[decision.action], (module.proposal ^ decision.action).bit_count()
            ks[slot] = 3 - 2 * differ + 0.5 * ks[slot] * (first.number > 0)
            assert (module.reward, module.contribution) == pytest.approx(
                (reward, ks[slot]), abs=1e-3
            )
            assert module.updated == pytest.approx(
                q + 0.3 * (reward + 0.9 * module.next_value - q), abs=1e-2
            )
            assert module.next_value == 0 or last.status not in (CLEARED, FELL, CAUGHT)
    assert FELL in endings


def test_a_race_shows_what_evaluation_counts():
    state = small_run()
    stage = state.arena.race_stage(0)
    for attempt in race(state.settings, state.teams, stage):
        (score,) = on_stages(state.settings, attempt.team, [stage])
        assert score.cleared == (attempt.status == CLEARED)
        xs = [attempt.frame(number).x for number in range(attempt.frames + 1)]
        assert attempt.poses["x"] == pytest.approx(xs, abs=1e-3)


def test_an_attempt_is_the_same_in_whatever_order_it_is_looked_at():
    state = small_run()
    stage = state.arena.race_stage(0)
    attempt = max(race(state.settings, state.teams, stage), key=lambda each: each.frames)

    def seen(frame):
        decision = attempt.decision(frame)
        return decision.number, decision.action, attempt.frame(frame).x

    in_order = [seen(frame) for frame in range(attempt.frames + 1)]
    assert len(in_order) > 100
    for frame in np.random.default_rng(1).permutation(len(in_order))[:60].tolist():
        assert seen(frame) == in_order[frame]


def test_a_watched_team_has_readings_for_sensors_that_it_does_not_use():
    stage = drawn("------XX---- M-g---XX---- XXXX-XXXXXXX")

    def first_readings(mask):
        state = start(settings_from({"preset": "wide", "modules": 1, "masks": [mask]}), [stage])
        return race(state.settings, state.teams[:1], stage)[0].decision(0).readings

    assert first_readings("vx") == first_readings("leap+stride+drop+wall+ceiling+ledge")


def test_what_is_sensed_can_be_located():
    stage = drawn("------XX---- M-g---XX---- XXXX-XXXXXXX")
    state = small_run()
    (attempt,) = race(state.settings, state.teams[:1], stage)
    found = sighted(state.settings, pack([stage]), 0, attempt.frame(1))
    assert found == {"enemy": (38.25, 31), "pit": (64, 32), "step": (96, 0)}


def test_wide_learns_a_stage_with_spikes_and_platforms():
    stage = drawn("""
        ----------------------------------------
        --------------%%%------------XX---------
        M------y---------------g-----XX----y----
        XXXXXXXXXXXX-------XXXXXXXXXXXXXXXXXXXXX""")
    state = complete(start(settings_from(SMALL | {"preset": "wide", "generations": 12}), [stage]))
    assert on_stages(state.settings, state.champion.team, [stage])[0].cleared == 1


def test_values_that_diverge_stop_the_run_before_it_holds_them():
    wild = {"alpha": 1, "traces": 1, "gamma": 0.99, "updates": 20_000}
    with pytest.raises(InputError, match="Lower alpha or traces"):
        small_run(masks=("enemy_y", "pit_y", "enemy_direction"), **wild)


def test_a_run_stops_at_the_limit_on_its_size():
    state = small_run()
    longer = replace(state, settings=settings_from(SMALL | {"generations": 9}))
    assert (longer.finished, replace(longer, size=MOST_BYTES).finished) == (False, True)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"populaton": 5}, "Did you mean 'population'"),
        ({"alpha": float("nan")}, "alpha must be a number from 0 to 1"),
        ({"tau": float("inf")}, "tau must be a number"),
        ({"preset": "papr"}, "Did you mean 'paper'"),
        ({"masks": ["pitx+vx"]}, "Did you mean 'pit_x'"),
        ({"masks": ["+"]}, "A mask names from 1"),
        ({"masks": ["vx"], "modules": 3}, "3 modules need 3 masks"),
        ({"preset": "auto", "fitness": "k"}, "needs fitness = team"),
        ({"length": 3000, "validation": 20_000}, "validation × length"),
    ],
)
def test_bad_settings_are_named(values, message):
    with pytest.raises(InputError, match=message):
        settings_from(values)


@pytest.mark.parametrize("limit", ["school.MOST_LESSON_BYTES", "store.MOST_ROWS"])
def test_too_many_states_are_refused_within_the_generation(monkeypatch, limit):
    monkeypatch.setattr(store, "FIRST_ROWS", 16)
    monkeypatch.setattr(f"learning.modular.{limit}", 16)
    with pytest.raises(InputError, match="too many states"):
        complete(start(settings_from(SMALL)))
