"""Tests of the gym kit. They run in a folder that holds it, with castaways-arena on the PATH."""

import copy
import gc
import json
import os
import pickle
import signal
import subprocess
import sys
import time
import unittest
import warnings
from pathlib import Path
from unittest import mock

import castaways_env
import gymnasium
import numpy as np
import train
from castaways_env import ArenaError, RescueEnv, RescueVectorEnv
from gymnasium.utils.env_checker import check_env

ID = "Castaways/Rescue-v0"
MODES = ("calm", "gale", "survival", "crew")
PATIENT_JSON = ("--move-limit=2m", "--start-limit=2m", "--format=json")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except OSError:
        return False


class Api(unittest.TestCase):
    def test_check_env_has_no_complaint(self):
        for mode, rival in zip(MODES, ("easy", None, "rival7", "hard"), strict=True):
            with warnings.catch_warnings(), gymnasium.make(ID, mode=mode, rival=rival) as env:
                warnings.simplefilter("error")
                check_env(env.unwrapped)

    def test_a_vector_equals_gymnasiums_own_across_resets(self):
        settings = {"mode": "gale", "duration": 2, "ticks_per_step": 10}
        ours = gymnasium.wrappers.vector.RecordEpisodeStatistics(RescueVectorEnv(3, **settings))
        theirs = gymnasium.vector.SyncVectorEnv([lambda: RescueEnv(**settings)] * 3)
        self.assertEqual((ours.observation_space, ours.action_space), (theirs.observation_space, theirs.action_space))
        np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
        ours.action_space.seed(0)
        for _ in range(40):
            actions = ours.action_space.sample()
            got = ours.env.step(actions)
            np.testing.assert_equal(got, theirs.step(actions))
            self.assertIn(got[0], ours.observation_space)
        mask = np.array([False, True, False])
        np.testing.assert_equal(*(env.reset(options={"reset_mask": mask}) for env in (ours.env, theirs)))

        ours.reset(seed=[1, 2, 3])
        for _ in range(12):
            *_, over, _, info = ours.step([5, 5, 5])
        self.assertTrue(over.all())
        np.testing.assert_equal(info["episode"]["r"], info["score"])
        ours.close()
        theirs.close()

    def test_a_step_limit_and_each_autoreset_mode_equal_gymnasiums_own(self):
        for autoreset, limit in [("NextStep", 5), ("NextStep", 50), ("SameStep", 5), ("SameStep", 50), ("Disabled", 5)]:
            settings = {"duration": 2, "ticks_per_step": 10, "max_episode_steps": limit}
            ours = gymnasium.make_vec(ID, 3, autoreset_mode=autoreset, **settings)
            theirs = gymnasium.make_vec(ID, 3, "sync", {"autoreset_mode": autoreset}, **settings)
            np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
            ends = 0
            for step in range(30):
                got, wanted = ours.step([5, 2, 8]), theirs.step([5, 2, 8])
                for info in got[4], wanted[4]:  # numpy cannot compare arrays of arrays
                    info["final_obs"] = list(info.get("final_obs", []))
                np.testing.assert_equal(got, wanted)
                ended = got[2] | got[3]
                ends += ended.sum()
                if autoreset == "Disabled" and ended.any():
                    self.assertRaises(gymnasium.error.ResetNeeded, ours.step, [5, 2, 8])
                if autoreset == "Disabled" and ended.any() or step == 1:
                    mask = ended if ended.any() else np.array([False, True, False])
                    np.testing.assert_equal(*(env.reset(options={"reset_mask": mask}) for env in (ours, theirs)))
            self.assertGreaterEqual(ends, 6)
            ours.close()
            theirs.close()

    def test_the_picture_shows_each_sea_as_it_is(self):
        with gymnasium.make(ID, render_mode="rgb_array", ticks_per_step=30) as env:
            self.assertEqual(env.metadata["render_fps"], 2)
            env.reset(seed=1)
            first = env.render()
            self.assertEqual((first.shape, first.dtype), ((496, 960, 3), np.uint8))
            red, _, blue = np.median(first, axis=(0, 1))
            self.assertGreater(blue, red + 30, "most of it is sea")
            env.step(5)
            self.assertFalse(np.array_equal(env.render(), first))
        seas = gymnasium.make_vec(ID, 2, render_mode="rgb_array")
        seas.reset(seed=0)
        self.assertEqual([np.array_equal(picture, first) for picture in seas.render()], [False, True])
        seas.close()

    def test_a_copy_has_the_same_settings_and_its_own_seas(self):
        settings = {"mode": "gale", "rival": None, "rules": {"passengers.speed": 2}}
        for env, action in (RescueEnv(**settings), 14), (RescueVectorEnv(2, max_episode_steps=1, **settings), [14, 2]):
            copies = pickle.loads(pickle.dumps(env)), copy.deepcopy(env)
            wanted = env.reset(seed=3), env.step(action)
            env.close()
            for other in copies:
                np.testing.assert_equal((other.reset(seed=3), other.step(action)), wanted)
                other.close()

    def test_mistakes_are_named_and_do_no_harm(self):
        for settings, message in [
            ({"mode": "storm"}, "one of calm, gale"),
            ({"rival": "nemo"}, "one of none, easy"),
            ({"ticks_per_step": 0}, "^ticks_per_step cannot be 0: .* from 1 to 60"),
            ({"render_mode": "human"}, '"rgb_array" or None'),
            ({"rules": {"speed": 1}}, "passengers.speed"),
        ]:
            self.assertRaisesRegex(ValueError, message, RescueEnv, **settings)
        self.assertRaisesRegex(ValueError, "^num_envs .* from 1 to 4096", RescueVectorEnv, 0)
        with mock.patch("sys.unraisablehook") as complaint:  # as when a half-made one is collected
            self.assertRaises(TypeError, RescueVectorEnv, seas=2)
        complaint.assert_not_called()
        with mock.patch.dict(os.environ, PATH=""):
            self.assertRaisesRegex(ArenaError, "not on the PATH", RescueEnv)

        with RescueEnv() as env:
            self.assertRaises(gymnasium.error.ResetNeeded, env.step, 0)
            env.reset(seed=1)
            for action in (-1, 9, 256, 1.5, [1, 2], None):
                self.assertRaises(ValueError, env.step, action)
            env.step(5)
            self.assertRaisesRegex(OSError, "train.py", env.save_replay, "train.py")
            env.step(5)
        self.assertRaisesRegex(ArenaError, "closed", env.step, 5)
        with env:
            env.reset()
            env.step(5)


@unittest.skipUnless(sys.platform == "linux", "needs /proc")
class Subprocess(unittest.TestCase):
    def test_a_dead_one_is_an_exception(self):
        env = RescueVectorEnv(2)
        env.reset()
        env._arena._process.kill()
        self.assertRaisesRegex(ArenaError, "has ended with code -9", env.step, [0, 0])
        env.close()

    def test_a_stopped_one_is_an_exception(self):
        env = RescueEnv()
        pid = env._arena._process.pid
        os.kill(pid, signal.SIGSTOP)
        os.waitpid(pid, os.WUNTRACED)
        with mock.patch.object(castaways_env, "PATIENCE", 0.05):
            self.assertRaisesRegex(ArenaError, "has not answered", env.reset)
        self.assertFalse(is_running(pid))

    def test_it_outlives_an_interrupt_between_steps(self):
        script = """
import os, signal, time
from castaways_env import RescueEnv
env = RescueEnv()
env.reset()
try:
    os.killpg(0, signal.SIGINT)
    time.sleep(30)
except KeyboardInterrupt:
    print(sum(len(env.step(5)) for _ in range(200)))
"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, start_new_session=True, check=False)
        self.assertEqual(done.stdout, b"1000\n", done.stderr)

    def test_none_is_left_behind(self):
        forgotten = RescueEnv()._arena._process.pid
        gc.collect()
        self.assertFalse(is_running(forgotten))

        owner = os.fork()
        if owner == 0:
            try:
                env = RescueEnv()
                Path("orphan").write_text(str(env._arena._process.pid))
            finally:
                os._exit(0)  # as if killed: nothing is cleaned up
        os.waitpid(owner, 0)
        orphan = int(Path("orphan").read_text())
        deadline = time.monotonic() + 30
        while is_running(orphan) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertFalse(is_running(orphan))

    def test_a_forked_child_leaves_it_alone(self):
        with RescueEnv() as env:
            child = os.fork()
            if child == 0:
                env.close()
                os._exit(0)
            os.waitpid(child, 0)
            env.reset()


# PROBE turns the template into a player that chases swimmers, and writes down what it sees and does.
PROBE = """
def think(layers, seen):
    x, y = seen[16:18] if seen[5] else seen[22:24] if seen[24] else seen[46:48]
    action = 2 + 3 * (1 if abs(y) < 0.2 < x else 2 if y > 0 else 0) + 9 * (seen[10] == 1 and seen[18] > 0.7)
    print(json.dumps([seen, action]), file=LOG, flush=True)
    return [1000 * (one == action) for one in range(18)]
LAYERS, LOG = [[]], open({log!r}, "w")
"""


class Arena(unittest.TestCase):
    def test_a_player_sees_in_the_arena_what_it_saw_in_training(self):
        log = Path("probe.log").resolve()
        template = Path("player_template.py").read_text()
        Path("probe.py").write_text(template.replace("LAYERS: list[Layer] = []", PROBE.format(log=str(log))))
        rules = {"gale.min_gap": 4, "gale.max_gap": 4, "hazards.crash_speed": 1}
        rules |= {"rescue.duration": 8, "gale.duration": 45, "survival.duration": 30}
        Path("short.toml").write_text("".join(f"{key} = {value}\n" for key, value in rules.items()))
        changed = np.zeros(71, bool)
        for mode in "calm", "gale", "survival":
            flags = "--map=short.toml", f"--mode={mode}", "--seed=4", "--no-sandbox"
            match = json.loads(run("castaways-arena", "match", "rescue", "probe.py", "hard", *flags, *PATIENT_JSON))
            with RescueEnv(mode, "hard", rules=rules) as env:
                first, info = env.reset(seed=4)
                observation, points = first, 0
                for seen, action in map(json.loads, log.read_text().splitlines()):
                    self.assertLess(np.abs(observation - seen).max(), 1e-6, mode)
                    observation, reward, over, _, info = env.step(action)
                    changed, points = changed | (observation != first), points + reward
                self.assertTrue(over)
                self.assertEqual([player["score"] for player in match["players"]], [points, info["rival_score"]])
                env.save_replay(f"{mode}.replay")
                Path(f"{mode}.scores").write_text(f"{info['score']} {info['rival_score']}")
        self.assertGreaterEqual(changed.sum(), 68, "nearly every number must be put to the test")


class Training(unittest.TestCase):
    def test_it_learns(self):
        env = RescueVectorEnv(train.SEAS, rival=None, duration=12.7)  # two stretches a round
        learner = train.Learner(env, seed=0)
        for _ in range(10):
            learner.learn(learner.play(), train.LEARNING_RATE)
        env.close()
        scores = np.array(learner.scores)[:, 0]
        self.assertGreater(scores[-train.SEAS :].mean(), 2 * scores[: train.SEAS].mean())

        train.write_player(learner.policy.layers(), "learned.py")
        import learned

        seen = learner.observations[0]
        np.testing.assert_allclose(learned.think(learned.LAYERS, seen.tolist()), learner.policy(seen), atol=1e-3)

    def test_it_writes_a_player_but_never_over_your_own(self):
        Path("player.py").write_text("#!/usr/bin/env python3\n# Written by train.py, which will replace it.\n")
        run(sys.executable, "train.py", "--steps=1")
        Path("brief.toml").write_text("rescue.duration = 2\n")
        match = run("castaways-arena", "match", "rescue", "player.py", "easy", "--map=brief.toml", *PATIENT_JSON)
        self.assertEqual(json.loads(match)["players"][0]["verdict"], "ok")

        Path("mine.py").write_text("# mine")
        refused = subprocess.run([sys.executable, "train.py", "--out=mine.py"], capture_output=True, check=False)
        self.assertRegex(refused.stderr, rb"\Atrain.py: mine.py was not written by train.py.*\n\Z")
        self.assertRaises(FileExistsError, train.write_player, [], "mine.py")
        self.assertEqual(Path("mine.py").read_text(), "# mine")

    def test_it_says_how_to_install_what_it_lacks(self):
        bare = subprocess.run([sys.executable, "-S", "train.py"], capture_output=True, text=True, check=False)
        self.assertRegex(bare.stderr, r"(?s)\Atrain.py: No module named 'numpy'.*pip install gymnasium\n")
