#!/usr/bin/env python3
"""Learns to row from nothing but the points, and writes player.py for the arena.

    python3 -m venv venv && venv/bin/pip install gymnasium
    venv/bin/python train.py
    castaways-arena compare rescue player.py easy

The method is proximal policy optimisation (PPO). A small network, the policy, gives
the odds of each action; a second, the critic, guesses the points still to come. After
a stretch of play, actions that did better than the critic guessed are made likelier.
It takes a minute or two on one core.
"""

from __future__ import annotations

import os

# For matrices this small, more threads only get in each other's way. It must be said before numpy loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import argparse
import shlex
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

try:
    import numpy as np
    from castaways_env import ArenaError, RescueVectorEnv
    from numpy.typing import ArrayLike, NDArray
except ImportError as missing:
    programs = os.path.join("venv", "Scripts" if os.name == "nt" else "bin", "")
    sys.exit(
        f"train.py: {missing}. It needs castaways_env.py beside it, and gymnasium 1.2 or later:\n"
        f"  python3 -m venv venv\n  {programs}pip install gymnasium\n  {programs}python {shlex.join(sys.argv)}"
    )

Floats = NDArray[np.floating[Any]]

SEAS = 64
STRETCH = 64  # steps on each sea between two lessons
HIDDEN = (64, 64)  # neurons in each layer
PASSES = 3  # over each stretch
BATCH = 512
LEARNING_RATE = 2e-3  # at first; it falls to 0
DISCOUNT = 0.98  # for each step, so that points count for about 5 s ahead
SMOOTHING = 0.9  # how far real points are trusted over the critic's guesses
CLIP = 0.2  # most by which one lesson may change an action's odds
CURIOSITY = 0.01  # reward for keeping the odds even
POINTS_PER_REWARD = 30

HERE = Path(__file__).parent
MARK = "# Written by train.py, which will replace it.\n"


class Network:
    """Layers of tanh neurons and a linear one, trained by Adam."""

    def __init__(self, sizes: list[int], chance: np.random.Generator) -> None:
        self.weights = [(chance.normal(size=(m, n)) / m**0.5).astype(np.float32) for m, n in pairwise(sizes)]
        self.weights[-1] *= 0.01  # so that it starts without opinions
        self.biases = [np.zeros(n, np.float32) for n in sizes[1:]]
        self._means = [np.zeros_like(p) for p in self.weights + self.biases]
        self._squares = [np.zeros_like(p) for p in self.weights + self.biases]
        self._lessons = 0
        self._inputs: list[Floats] = []

    def __call__(self, x: Floats) -> Floats:
        self._inputs = [x]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            self._inputs.append(np.tanh(self._inputs[-1] @ weights + biases))
        outputs: Floats = self._inputs[-1] @ self.weights[-1] + self.biases[-1]
        return outputs

    def layers(self) -> list[tuple[Floats, Floats]]:
        return [(weights.T, biases) for weights, biases in zip(self.weights, self.biases, strict=True)]

    def learn(self, slope: Floats, rate: float) -> None:
        """Lowers a loss, given its slope against the outputs of the last call."""
        weight_slopes: list[Floats] = []
        bias_slopes: list[Floats] = []
        for layer, x in reversed(list(enumerate(self._inputs))):
            weight_slopes.insert(0, x.T @ slope)
            bias_slopes.insert(0, slope.sum(axis=0))
            if layer > 0:
                slope = (slope @ self.weights[layer].T) * (1 - x * x)

        self._lessons += 1
        rate *= (1 - 0.999**self._lessons) ** 0.5 / (1 - 0.9**self._lessons)
        every = zip(self.weights + self.biases, weight_slopes + bias_slopes, self._means, self._squares, strict=True)
        for parameters, gradient, mean, square in every:
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameters -= rate * mean / (np.sqrt(square) + 1e-7)


def log_odds(favour: Floats) -> Floats:
    favour = favour - favour.max(axis=1, keepdims=True)
    result: Floats = favour - np.log(np.exp(favour).sum(axis=1, keepdims=True))
    return result


@dataclass
class Experience:
    """A stretch of play, one row for each step of each sea."""

    observations: Floats
    actions: NDArray[np.int64]
    log_odds: Floats  # of the actions, when they were taken
    advantages: Floats  # how much better they did than the critic guessed
    returns: Floats  # what it should have guessed


class Learner:
    def __init__(self, env: RescueVectorEnv, seed: int) -> None:
        self.env = env
        self.chance = np.random.default_rng(seed)
        self.observations, _ = env.reset(seed=int(self.chance.integers(2**40)))
        inputs = self.observations.shape[1]
        self.policy = Network([inputs, *HIDDEN, int(env.single_action_space.n)], self.chance)
        self.critic = Network([inputs, *HIDDEN, 1], self.chance)
        self.over = np.zeros(SEAS, bool)
        self.scores: list[tuple[int, int]] = []  # ours and the rival's, in the rounds that have ended

    def play(self) -> Experience:
        seen = np.empty((STRETCH + 1, *self.observations.shape), np.float32)
        actions = np.empty((STRETCH, SEAS), np.int64)
        odds, rewards = np.empty((2, STRETCH, SEAS), np.float32)
        goes_on, counts = np.empty((2, STRETCH, SEAS), bool)
        for step in range(STRETCH):
            seen[step], counts[step] = self.observations, ~self.over  # a step that only resets teaches nothing
            all_odds = log_odds(self.policy(self.observations))
            actions[step] = (all_odds + self.chance.gumbel(size=all_odds.shape)).argmax(axis=1)  # a draw by the odds
            odds[step] = all_odds[np.arange(SEAS), actions[step]]
            self.observations, points, self.over, _, info = self.env.step(actions[step])
            rewards[step], goes_on[step] = points / POINTS_PER_REWARD, ~self.over
            self.scores += zip(info["score"][self.over], info["rival_score"][self.over], strict=True)
        seen[STRETCH] = self.observations

        guesses = self.critic(seen.reshape(-1, seen.shape[2])).reshape(STRETCH + 1, SEAS)
        advantages = rewards + DISCOUNT * goes_on * guesses[1:] - guesses[:-1]
        for step in reversed(range(STRETCH - 1)):
            advantages[step] += DISCOUNT * SMOOTHING * goes_on[step] * advantages[step + 1]
        advantages = advantages.astype(np.float32)
        returns = advantages + guesses[:-1]
        return Experience(seen[:-1][counts], actions[counts], odds[counts], advantages[counts], returns[counts])

    def learn(self, past: Experience, rate: float) -> None:
        advantages = (past.advantages - past.advantages.mean()) / (past.advantages.std() + 1e-6)
        for _ in range(PASSES):
            for rows in np.array_split(self.chance.permutation(len(advantages)), SEAS * STRETCH // BATCH):
                seen, advantage, taken = past.observations[rows], advantages[rows], past.actions[rows]
                self.critic.learn((self.critic(seen) - past.returns[rows, None]) / len(rows), rate)

                logs = log_odds(self.policy(seen))
                odds, each = np.exp(logs), np.arange(len(rows))
                change = np.exp(logs[each, taken] - past.log_odds[rows])
                may_change = np.where(advantage > 0, change < 1 + CLIP, change > 1 - CLIP)
                push = advantage * change * may_change
                slope = odds * push[:, None]
                slope[each, taken] -= push
                slope += CURIOSITY * odds * (logs - (odds * logs).sum(axis=1, keepdims=True))
                self.policy.learn(slope / len(rows), rate)


def train(learner: Learner, steps: int) -> None:
    """Prints the learning curve as it goes: the mean scores of each 64 rounds."""
    lessons, start = max(steps // (SEAS * STRETCH), 1), time.monotonic()
    print("    steps  seconds   score   rival")
    for lesson in range(lessons):
        learner.learn(learner.play(), LEARNING_RATE * (1 - lesson / lessons))
        if len(learner.scores) >= SEAS:
            ours, theirs = np.mean(learner.scores, axis=0)
            done, seconds = (lesson + 1) * SEAS * STRETCH, time.monotonic() - start
            print(f"{done:9} {seconds:8.0f} {ours:7.0f} {theirs:7.0f}", flush=True)
            learner.scores.clear()


def check_replaceable(path: Path) -> None:
    if not os.access(path.parent, os.W_OK):
        raise OSError(f"cannot write in {path.parent}")
    if path.exists() and MARK not in path.read_text(encoding="utf-8", errors="replace"):
        raise FileExistsError(f"{path} was not written by train.py, and is left as it is; choose another name")


def write_player(layers: Iterable[tuple[ArrayLike, ArrayLike]], file: str | Path) -> None:
    """Saves any network with tanh between its layers. A layer is a row of weights for each neuron, and their biases."""
    path, lines = Path(file), ["LAYERS: list[Layer] = ["]
    check_replaceable(path)
    for layer in layers:
        weights, biases = (np.asarray(numbers, float).round(5).tolist() for numbers in layer)
        lines += ["    [", *(f"        {neuron}," for neuron in zip(weights, biases, strict=True)), "    ],"]
    template = (HERE / "player_template.py").read_text(encoding="utf-8-sig")
    first_line, rest = template.replace("LAYERS: list[Layer] = []", "\n".join([*lines, "]"])).split("\n", 1)
    unfinished = path.with_name(path.name + ".unfinished")
    unfinished.write_text(f"{first_line}\n{MARK}{rest}", encoding="utf-8")
    unfinished.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn to row, and write a player for the arena.")
    parser.add_argument("--steps", type=int, default=2_000_000, help="of all seas together (default %(default)s)")
    parser.add_argument("--mode", default="calm", help="calm, gale, survival or crew")
    parser.add_argument("--rival", default="easy", help="a built-in bot, or none (default %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed learns the same player")
    parser.add_argument("--out", type=Path, default=HERE / "player.py", help="default: player.py beside this file")
    options = parser.parse_args()
    if options.steps < 1 or options.seed < 0:
        parser.error("--steps must be at least 1, and --seed at least 0")
    check_replaceable(options.out)  # before the training, not only after it
    if not (HERE / "player_template.py").exists():
        raise FileNotFoundError(f"player_template.py must be in {HERE}")

    env = RescueVectorEnv(SEAS, mode=options.mode, rival=options.rival)
    learner = Learner(env, options.seed)
    try:
        train(learner, options.steps)
    except KeyboardInterrupt:
        if options.out.exists():
            sys.exit(f"\nStopped early, so {options.out} is left as it was.")
        print("\nStopped early; keeping what was learned.")
    finally:
        env.close()
    write_player(learner.policy.layers(), options.out)
    print(f"Wrote {options.out}. To measure it:\ncastaways-arena compare rescue {shlex.quote(str(options.out))} easy")


if __name__ == "__main__":
    try:
        main()
    except (ArenaError, ValueError, OSError) as error:
        sys.exit(f"train.py: {error}")
