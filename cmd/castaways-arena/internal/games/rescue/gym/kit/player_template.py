#!/usr/bin/env python3
"""A learned player for the rescue game. train.py fills in LAYERS, and saves it as player.py.

It needs only Python itself. observe() works out from the arena's message the
same numbers that the environment gave in training.
"""

from __future__ import annotations

import json
import math
import random
import sys
from collections.abc import Sequence
from operator import mul
from typing import Any

Thing = dict[str, Any]  # a part of the arena's message
Layer = list[tuple[list[float], float]]  # the weights and the bias of each neuron

SWIMMERS_SEEN = 5
HAZARDS_SEEN = 3
FULL_SPEED = 20  # units/s
HALFWAY_GAP = 8  # units: the gap at which nearness is 0.5
LAST_SECONDS = 30  # the clock shows only once less is left
FULL_HULL = 3
FULL_LIVES = 5


def observe(view: Thing, seat: int) -> list[float]:
    """Returns the observation of a seat, counted from 1."""
    boat = view["boats"][seat - 1]
    eye = Eye(boat)
    rivals = [other for other in view["boats"] if other is not boat and other["state"] != "sunk"]
    (rival,) = eye.nearest(rivals, 1)
    (raft,) = eye.nearest(view["rafts"], 1)
    (captain,) = eye.nearest([p for p in view["passengers"] if p.get("captain")], 1)
    hazards = eye.nearest(view["reefs"] + view["icebergs"], HAZARDS_SEEN)
    swimmers = eye.nearest([p for p in view["passengers"] if not p.get("spilled")], SWIMMERS_SEEN)

    numbers = [
        *eye.velocity(boat),
        *eye.velocity(view["current"]),
        boat["aboard"] / boat["capacity"],
        boat["aboard"] == boat["capacity"],
        boat["hull"] / FULL_HULL,
        boat["can_turn"],
        boat["state"] == "unloading",
        boat["state"] in ("aground", "sunk"),
        boat["charge"],
        boat["sprinting"] or boat["anchored"],
        boat["captain"],
        boat["lives"] / FULL_LIVES,
        view["time_left"] / LAST_SECONDS,
        nearness(eye.water_ahead(view["width"], view["height"]) - boat["radius"]),
        *eye.place(view["ship"]),
        *eye.place(raft),
        *eye.place(captain),
        *eye.place(rival),
        *eye.velocity(rival),
        rival["aboard"] / rival["capacity"] if rival else 0,
    ]
    for thing in hazards + swimmers:
        numbers += eye.place(thing) + eye.velocity(thing)
    return [min(max(float(number), -1.0), 1.0) for number in numbers]


class Eye:
    """Sees things from a boat. A direction is two numbers: how much ahead, and how much to starboard."""

    def __init__(self, boat: Thing) -> None:
        self.x: float = boat["x"]
        self.y: float = boat["y"]
        self.radius: float = boat["radius"]
        heading = math.radians(boat["heading"])
        self.east, self.south = round(math.sin(heading), 15), round(-math.cos(heading), 15)

    def turned(self, x: float, y: float) -> list[float]:
        return [x * self.east + y * self.south, y * self.east - x * self.south]

    def distance(self, thing: Thing) -> float:
        return math.hypot(thing["x"] - self.x, thing["y"] - self.y)

    def nearest(self, things: list[Thing], count: int) -> list[Thing | None]:
        """Returns exactly count things, nearest first, filled up with None."""
        return [*sorted(things, key=self.distance), *[None] * count][:count]

    def place(self, thing: Thing | None) -> list[float]:
        """Returns which way a thing lies, and how near it is."""
        if thing is None:
            return [0, 0, 0]
        distance = self.distance(thing)
        way = self.turned(thing["x"] - self.x, thing["y"] - self.y)
        return [part / (distance or 1) for part in way] + [nearness(distance - thing["radius"] - self.radius)]

    def velocity(self, thing: Thing | None) -> list[float]:
        if thing is None:
            return [0, 0]
        return self.turned(thing.get("vx", 0) / FULL_SPEED, thing.get("vy", 0) / FULL_SPEED)

    def water_ahead(self, width: float, height: float) -> float:
        """Returns the distance to the edge of the sea, along the heading."""
        axes = [(self.x, self.east, width), (self.y, self.south, height)]
        return min((end - at) / way if way > 0 else at / -way for at, way, end in axes if way != 0)


def nearness(gap: float) -> float:
    """Is 1 at a touch, and falls toward 0 with the gap."""
    return HALFWAY_GAP / (HALFWAY_GAP + max(gap, 0))


def think(layers: Sequence[Layer], numbers: list[float]) -> list[float]:
    """Returns how much the network favours each action."""
    for layer in layers:
        numbers = [sum(map(mul, weights, numbers), bias) for weights, bias in layer]
        if layer is not layers[-1]:
            numbers = [math.tanh(number) for number in numbers]
    return numbers


def move(action: int) -> Thing:
    """Puts an action of the environment in the arena's words."""
    oars, steer = ("astern", "rest", "ahead")[action % 3], ("port", "straight", "starboard")[action // 3 % 3]
    return {"oars": oars, "steer": steer, "action": True} if action >= 9 else {"oars": oars, "steer": steer}


def main() -> None:
    if not LAYERS:
        sys.exit("This is only the template: train.py writes the player.")
    seat, chance = 1, random.Random(0)
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "end":
            break
        answer = {"turn": message["turn"]}
        if message["type"] == "start":
            seat = message["seat"]
        else:
            # Drawn by its odds, as in training: always taking the favourite could repeat a mistake for ever.
            favour = think(LAYERS, observe(message["view"], seat))
            odds = [math.exp(one - max(favour)) for one in favour]
            answer["move"] = move(chance.choices(range(len(odds)), odds)[0])
        print(json.dumps(answer), flush=True)


LAYERS: list[Layer] = []

if __name__ == "__main__":
    main()
