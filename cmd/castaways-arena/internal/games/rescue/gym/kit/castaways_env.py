"""The rescue game of Castaways, as Gymnasium environments.

    from castaways_env import RescueEnv

    with RescueEnv(mode="calm", rival="easy") as env:
        observation, info = env.reset(seed=7)
        over = False
        while not over:
            observation, reward, over, _, info = env.step(env.action_space.sample())
        env.save_replay("episode.replay")  # castaways-arena replay episode.replay

The seas run in one subprocess, castaways-arena, which must be on the PATH.

An action is oars + 3 * steer + 9 * key: oars 0 astern, 1 rest, 2 ahead; steer
0 port, 1 straight, 2 starboard; key 1 taps the fifth key, which calm does not have.
An observation is 71 numbers from -1 to 1, all reckoned from the boat: observe() in
player_template.py spells them out. The reward is the points won or lost in the step.
"""

from __future__ import annotations

import os
import re
import select
import shutil
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from functools import partial
from typing import IO, Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

Observation = NDArray[np.float32]
Picture = NDArray[np.uint8]  # rows, columns, and red, green and blue
Info = dict[str, Any]
FileName = str | os.PathLike[str]

PROTOCOL = 1
PLAY_ACTION, LEAVE_ALONE = -1, -2  # in place of a seed
SEEDS = 2**53  # how many the game has
TICKS_PER_SECOND = 60
PATIENCE = 60.0  # seconds to wait for an answer
INFO_KEYS = ("score", "rival_score", "delivered")


class ArenaError(RuntimeError):
    """castaways-arena is missing, has died, or does not answer."""


class _Arena:
    """The subprocess, and the requests that it takes."""

    def __init__(self, flags: Mapping[str, object], rules: Mapping[str, float] | None) -> None:
        program = shutil.which("castaways-arena")
        if program is None:
            raise ArenaError("castaways-arena is not on the PATH")
        command = [program, "gym"]
        command += [f"--{name}={value}" for name, value in flags.items() if value is not None]
        command += [f"--set={key}={value}" for key, value in (rules or {}).items()]

        # A file, as a pipe that nobody reads could fill up and stop the subprocess.
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115 (closed by _stop)
        # In a group of its own, it does not get the Ctrl-C that a terminal or a notebook sends to Python's.
        self._process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        # This also runs when the environment is forgotten, or Python exits. If Python
        # is killed instead, the subprocess sees its input end, and leaves by itself.
        self.close = weakref.finalize(self, _stop, self._process, self._complaints, os.getpid())
        self._waiting = _watch(self._process.stdout)

        protocol, size, actions = struct.unpack_from("<3i", self._ask(b""))
        if protocol != PROTOCOL:
            self.close()
            raise ArenaError(f"{program} speaks protocol {protocol}, not {PROTOCOL}: write the kit again")
        self.observation_space = gymnasium.spaces.Box(-1.0, 1.0, (size,), np.float32)
        self.action_space: gymnasium.spaces.Discrete[np.int64] = gymnasium.spaces.Discrete(actions)
        numbers = [(name, "<i4") for name in ("reward", "over", *INFO_KEYS)]
        self._record = np.dtype([("observation", "<f4", (size,)), *numbers])

    def step(self, seeds: NDArray[np.int64], actions: ArrayLike) -> NDArray[np.void]:
        """Starts each sea that has a seed anew, and plays the others' actions."""
        given = np.asarray(actions)
        if given.shape != seeds.shape or given.dtype.kind not in "iu":
            raise ValueError(f"each sea needs one whole number as its action, not {actions!r}")
        reply = self._ask(b"S" + seeds.astype("<i8").tobytes() + given.astype("<i8").tobytes())
        return np.frombuffer(reply, self._record)

    def save(self, sea: int, path: FileName) -> None:
        name = os.fsencode(os.path.abspath(path))
        self._ask(b"R" + struct.pack("<II", sea, len(name)) + name, refusal=OSError)

    def picture(self, sea: int) -> Picture:
        reply = self._ask(b"P" + struct.pack("<I", sea))
        width, height = struct.unpack_from("<II", reply)
        return np.frombuffer(reply, np.uint8, offset=8).reshape(height, width, 3).copy()

    def _ask(self, request: bytes, refusal: type[Exception] = ValueError) -> bytes:
        if not self.close.alive:
            raise ArenaError("the environment is closed")
        try:
            self._write(request)
            reply = self._read(8)
            refused, length = struct.unpack_from("<II", reply)
            reply = reply[8:] + self._read(8 + length - len(reply))
        except BaseException:
            self.close()  # after half a request, as on Ctrl-C, no answer could be trusted
            raise
        if refused:
            raise refusal(reply.decode(errors="replace"))
        return reply

    def _write(self, request: bytes) -> None:
        assert self._process.stdin is not None
        try:
            while request:
                request = request[self._process.stdin.write(request) :]
        except OSError:
            raise self._cause_of_death() from None

    def _read(self, least: int) -> bytes:
        assert self._process.stdout is not None
        reply = b""
        while len(reply) < least:
            if self._waiting is not None and not self._waiting.poll(1000 * PATIENCE):
                raise ArenaError(f"castaways-arena has not answered for {PATIENCE:g} s")
            piece = self._process.stdout.read(1 << 16)
            if not piece:
                raise self._cause_of_death()
            reply += piece
        return reply

    def _cause_of_death(self) -> Exception:
        self._process.kill()
        code = self._process.wait()
        self._complaints.seek(0)
        complaint = self._complaints.read(4096).decode(errors="replace").strip()
        if code == 2 and complaint.startswith("castaways-arena: "):  # a wrong setting
            return ValueError(_in_our_words(complaint.splitlines()[0].removeprefix("castaways-arena: ")))
        return ArenaError(f"castaways-arena has ended with code {code}. {complaint}".strip())


def _in_our_words(complaint: str) -> str:
    """Names the environment's argument where the program names its flag."""
    flag = re.fullmatch(r'invalid argument "(.*)" for "--(.+?)" flag: (.*)', complaint)
    if flag is None:
        return complaint
    value, name, reason = flag.groups()
    argument = {"seas": "num_envs", "set": "rules"}.get(name, name.replace("-", "_"))
    return f"{argument} cannot be {value}: {reason}"


def _watch(pipe: IO[bytes] | None) -> select.poll | None:
    if pipe is None or not hasattr(select, "poll"):
        return None  # Windows cannot wait on a pipe, but a read there still ends with the process
    waiting = select.poll()
    waiting.register(pipe, select.POLLIN)
    return waiting


def _stop(process: subprocess.Popen[bytes], complaints: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:  # a forked child must leave its parent's seas alone
        process.kill()
        process.wait()
    for file in (process.stdin, process.stdout, complaints):
        if file is not None:
            file.close()


def _start(
    seas: int,
    mode: str | None,
    rival: str | None,
    ticks_per_step: int,
    duration: float | None,
    chart: FileName | None,
    rules: Mapping[str, float] | None,
) -> _Arena:
    flags = {
        "seas": seas,
        "mode": mode,
        "rival": "none" if rival is None else rival,
        "ticks-per-step": ticks_per_step,
        "duration": None if duration is None else f"{float(duration):g}s",
        "chart": chart,
    }
    return _Arena(flags, rules)


def _metadata(render_mode: str | None, ticks_per_step: int) -> Info:
    if render_mode not in (None, "rgb_array"):
        raise ValueError(f'render_mode can be "rgb_array" or None, not {render_mode!r}')
    return {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND / ticks_per_step}


def _sea_seed(seed: int | None, chance: np.random.Generator) -> int:
    """A given seed is that of the sea itself, as in `castaways --seed`."""
    return int(chance.integers(SEEDS)) if seed is None else seed % SEEDS


class RescueEnv(gymnasium.Env[Observation, np.int64], EzPickle):
    """One boat on one sea.

    mode: "calm" (the default), "gale", "survival" or "crew".
    rival: "easy", "normal", "hard", "rival1" to "rival10", or None to row alone.
    ticks_per_step: of 1/60 s each. The arena asks a player every 6.
    duration: of a round in seconds, if not the mode's own.
    chart: the name or the file of a chart to play.
    rules: constants by their keys in the rules file, as in {"passengers.speed": 2}.
    render_mode: "rgb_array" for render() to give the game's own picture.

    A pickled or deep copy has the same settings, and must be reset.
    """

    metadata = _metadata(None, 6)  # gymnasium.make reads the class's

    def __init__(
        self,
        mode: str | None = None,
        rival: str | None = "easy",
        ticks_per_step: int = 6,
        *,
        duration: float | None = None,
        chart: FileName | None = None,
        rules: Mapping[str, float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(
            self, mode, rival, ticks_per_step, duration=duration, chart=chart, rules=rules, render_mode=render_mode
        )
        self._open = partial(_start, 1, mode, rival, ticks_per_step, duration, chart, rules)
        self._arena = self._open()
        self.metadata, self.render_mode = _metadata(render_mode, ticks_per_step), render_mode
        self.observation_space = self._arena.observation_space
        self.action_space = self._arena.action_space
        self._started = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if not self._arena.close.alive:  # Gymnasium's own can be used again after close(), and some tools do so
            self._arena = self._open()
        (sea,) = self._arena.step(np.array([_sea_seed(seed, self.np_random)]), [0])
        self._started = True
        return sea["observation"].copy(), {key: int(sea[key]) for key in INFO_KEYS}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        """The end of a round terminates the episode. Nothing truncates it."""
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        (sea,) = self._arena.step(np.array([PLAY_ACTION]), np.array([action]))
        info = {key: int(sea[key]) for key in INFO_KEYS}
        return sea["observation"].copy(), float(sea["reward"]), bool(sea["over"]), False, info

    def render(self) -> Any:  # Gymnasium leaves the type of a picture open
        return self._arena.picture(0) if self.render_mode else None

    def save_replay(self, path: FileName) -> None:
        """Saves the episode, from its reset up to now."""
        self._arena.save(0, path)

    def close(self) -> None:
        self._arena.close()


class RescueVectorEnv(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]], EzPickle):
    """Many seas, each like a RescueEnv, in one subprocess.

    max_episode_steps: truncates an episode after so many steps.
    autoreset_mode: as in Gymnasium's SyncVectorEnv. By default, the step after an
        episode's last starts the next, and ignores that sea's action.
    """

    def __init__(
        self,
        num_envs: int,
        mode: str | None = None,
        rival: str | None = "easy",
        ticks_per_step: int = 6,
        *,
        duration: float | None = None,
        chart: FileName | None = None,
        rules: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        settings = {"duration": duration, "chart": chart, "rules": rules, "render_mode": render_mode}
        episodes = {"max_episode_steps": max_episode_steps, "autoreset_mode": autoreset_mode}
        EzPickle.__init__(self, num_envs, mode, rival, ticks_per_step, **settings, **episodes)
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self.max_episode_steps, self.autoreset_mode = max_episode_steps, AutoresetMode(autoreset_mode)
        self._arena = _start(num_envs, mode, rival, ticks_per_step, duration, chart, rules)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = _metadata(render_mode, ticks_per_step) | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._arena.observation_space
        self.single_action_space: gymnasium.spaces.Discrete[np.int64] = self._arena.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._chances = [seeding.np_random()[0] for _ in range(num_envs)]
        self._all_play, self._all_true = np.full(num_envs, PLAY_ACTION), np.ones(num_envs, bool)
        self._steps = np.zeros(num_envs, np.int64)  # of each sea's episode
        self._ended = np.zeros(num_envs, bool)
        self._started = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """One seed gives the seas seed, seed + 1 and so on. options["reset_mask"] resets only some."""
        if seed is None:
            seeds: Sequence[int | None] = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = seed
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs), bool)
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise ValueError(f"a list of seeds or a reset_mask must have {self.num_envs} entries")
        seas = self._restart(chosen, seeds)
        self._started = True
        return seas["observation"].copy(), self._info(seas, chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        if not self._started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        seeds, restarted = self._all_play.copy(), self._ended.nonzero()[0]
        for sea in restarted:
            if self.autoreset_mode == AutoresetMode.DISABLED:
                raise gymnasium.error.ResetNeeded(f"the episode of sea {sea} has ended: reset it with a reset_mask")
            seeds[sea] = _sea_seed(None, self._chances[sea])
        seas = self._arena.step(seeds, actions)
        rewards, terminated = seas["reward"].astype(np.float64), seas["over"] != 0
        truncated = np.zeros(self.num_envs, bool)
        if self.max_episode_steps is not None:
            self._steps += 1
            self._steps[restarted] = 0
            truncated = self._steps >= self.max_episode_steps
        self._ended = terminated | truncated

        final: Info = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_info(seas)
            seas = self._restart(self._ended.copy(), [None] * self.num_envs)
        return seas["observation"].copy(), rewards, terminated, truncated, self._info(seas, self._all_true) | final

    def render(self) -> Any:  # Gymnasium leaves the type of a picture open
        """Returns a picture of each sea."""
        return tuple(self._arena.picture(sea) for sea in range(self.num_envs)) if self.render_mode else None

    def save_replay(self, path: FileName, sea: int = 0) -> None:
        """Saves one sea's episode, from its start up to now: a whole one, just after it terminates."""
        if not 0 <= sea < self.num_envs:
            raise ValueError(f"sea must be from 0 to {self.num_envs - 1}, not {sea}")
        self._arena.save(sea, path)

    def close_extras(self, **kwargs: Any) -> None:
        self._arena.close()

    def __del__(self) -> None:
        """Leaves the subprocess to end with its last user, as EzPickle hands it on from a short-lived copy."""

    def _restart(self, chosen: NDArray[np.bool_], seeds: Sequence[int | None]) -> NDArray[np.void]:
        sea_seeds = np.full(self.num_envs, LEAVE_ALONE)
        for sea in np.flatnonzero(chosen).tolist():
            given = seeds[sea]
            if given is not None:
                given = int(given)
                self._chances[sea] = seeding.np_random(given)[0]
            sea_seeds[sea] = _sea_seed(given, self._chances[sea])
        seas = self._arena.step(sea_seeds, [0] * self.num_envs)
        self._steps[chosen], self._ended[chosen] = 0, False
        return seas

    def _info(self, seas: NDArray[np.void], chosen: NDArray[np.bool_]) -> Info:
        """Tells of the chosen seas. As in Gymnasium, the others get zeros, and a key with "_" says which are which."""
        info: Info = {}
        for key in INFO_KEYS:
            info[key], info["_" + key] = seas[key].astype(np.int64), chosen.copy()
            if chosen is not self._all_true:
                info[key][~chosen] = 0
        return info

    def _final_info(self, seas: NDArray[np.void]) -> Info:
        """Tells of the episodes that have just ended, before the same step starts new ones."""
        observations = np.full(self.num_envs, None)
        for sea in self._ended.nonzero()[0]:
            observations[sea] = seas["observation"][sea].copy()
        final: Info = {"final_obs": observations, "final_info": self._info(seas, self._ended)}
        return final | {"_" + key: self._ended.copy() for key in final}


if "Castaways/Rescue-v0" not in gymnasium.registry:
    gymnasium.register(
        "Castaways/Rescue-v0", entry_point=f"{__name__}:RescueEnv", vector_entry_point=f"{__name__}:RescueVectorEnv"
    )
