#!/usr/bin/env python3
"""A starter driver for the vector race. It finishes, with much time to gain.

Ideas: raise TOP_SPEED, look more than one move ahead, block the rival.

Standard output belongs to the referee. The viewer shows each turn's "debug" (see
explain) and what you print to sys.stderr. To stop at a breakpoint():

    castaways-arena match race player.py easy --record lost.replay
    castaways-arena rerun lost.replay --seat 1 player.py
"""
import json
import sys
from collections import deque

TOP_SPEED = 3  # cells a move, along either axis
STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]  # the legal accelerations


def add(a, b):
    return (a[0] + b[0], a[1] + b[1])


def quadrant(cell):
    x, y = cell
    return 0 if x > 0 and y >= 0 else 1 if x <= 0 and y > 0 else 2 if x < 0 and y <= 0 else 3


def progress(here, there):
    """Quadrants gained by a move: 1, 0 or -1. Four make a lap."""
    return (quadrant(there) - quadrant(here) + 1) % 4 - 1


class Driver:
    def __init__(self, briefing):
        self.road = {tuple(cell) for cell in briefing["road"]}
        self.line = [tuple(cell) for cell in briefing["line"]]
        # Walk back from the finish: to_go[quadrants, cell] is the steps left.
        self.to_go = {(4, cell): 0 for cell in self.line}
        queue = deque(self.to_go)
        while queue:
            quadrants, cell = place = queue.popleft()
            for step in STEPS:
                before = add(cell, step)
                earlier = (quadrants - progress(before, cell), before)
                if before in self.road and 0 <= earlier[0] <= 4 and earlier not in self.to_go:
                    self.to_go[earlier] = 0 if earlier[0] == 4 else self.to_go[place] + 1
                    queue.append(earlier)

    def can_stop(self, cell, velocity):
        """Whether a car that brakes hard from here stays on the road."""
        while cell in self.road and velocity != (0, 0):
            velocity = tuple(v - (v > 0) + (v < 0) for v in velocity)
            cell = add(cell, velocity)
        return cell in self.road

    def move(self, you, rival):
        """Returns a cell of the line on the first turn, and then accelerations."""
        taken = tuple(rival["position"])
        if you["status"] == "waiting":
            return next(cell for cell in self.line if cell != taken)

        def cost(acceleration):
            velocity = add(you["velocity"], acceleration)
            target = add(you["position"], velocity)
            if target == taken:
                return 3000000
            if max(map(abs, velocity)) > TOP_SPEED or not self.can_stop(target, velocity):
                return 2000000
            return self.to_go.get((you["quadrants"] + progress(you["position"], target), target), 1000000)

        return min(STEPS, key=cost)


def explain(you, move):
    """Returns what the viewer shows for this turn: text, and marks on the track."""
    if you["status"] == "waiting":
        return {"text": "taking a free cell", "marks": [{"at": move, "label": "start"}]}
    velocity = add(you["velocity"], move)
    line = {"at": you["position"], "to": add(you["position"], velocity), "label": "next"}
    return {"text": f"speed {max(map(abs, velocity))} of {TOP_SPEED}", "marks": [line]}


def main():
    for text in sys.stdin:
        message = json.loads(text)
        if message["type"] == "start":
            driver = Driver(message["briefing"])
            answer = {"turn": 0}
        elif message["type"] == "turn":
            view = message["view"]
            move = driver.move(view["you"], view["rival"])
            answer = {"turn": message["turn"], "move": move, "debug": explain(view["you"], move)}
        else:
            return
        print(json.dumps(answer), flush=True)  # unflushed, it would look like a hang


if __name__ == "__main__":
    main()
