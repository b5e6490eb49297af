#!/usr/bin/env python3
"""A starter drone. Make it yours by changing Pilot.

    castaways-arena drones serve --ready 5s --bots 2 --watch
    python3 drone.py [HOST [PORT]]          (in a second terminal)

Each tick it sends one action and three queries, and reads their replies.

Actions:  w forward   s backward   a left   d right   (-1 point each)
          t take (-5, plus the item)        e shoot (-10; a kill is +1000)
Senses:   blocked     the last step met a wall
          breeze      a pit (-1000, and out of the match) is one step away
          flash       a teleporter is one step away
          steps       an enemy is within two steps
          enemy#N     an enemy is N cells ahead
          blueLight   treasure here (+500 or +1000); it returns 15 s after it is taken
          redLight    a potion here; greenLight is poison, weakLight any of the three
          hit, damage your shot hit; you were hit

The maze is 59 by 34, with 0,0 at the top left.
"""

import collections
import socket
import sys
import time

NAME = "starter"
COLOR = (255, 200, 0)
TICK_SECONDS = 0.1  # the server allows ten actions a second

COMPASS = ["north", "east", "south", "west"]
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

Status = collections.namedtuple("Status", "cell facing state score energy")


def step(cell, direction):
    dx, dy = STEPS[direction]
    return cell[0] + dx, cell[1] + dy


class Pilot:
    """Plays one match: wanders to the safe neighbour that it has seen least."""

    def __init__(self):
        self.visits = collections.Counter()
        self.safe = set()
        self.walls = set()

    def decide(self, status, senses):
        """Return an action, or None to wait, and the reason for it."""
        around = {direction: step(status.cell, direction) for direction in COMPASS}
        self.visits[status.cell] += 1
        self.safe.add(status.cell)
        if "blocked" in senses:
            self.walls.add(around[status.facing])
        if "breeze" not in senses and "flash" not in senses:
            self.safe.update(around.values())

        if "blueLight" in senses or "weakLight" in senses:
            return "t", "something to take"
        if "redLight" in senses and status.energy < 100:
            return "t", "a potion"
        if any(sense.startswith("enemy#") for sense in senses):
            return "e", "an enemy ahead"

        ways = [d for d in COMPASS if around[d] in self.safe and around[d] not in self.walls]
        if not ways:
            return None, "no safe way on"
        way = min(ways, key=lambda d: (self.visits[around[d]], d != status.facing))
        turns = (COMPASS.index(way) - COMPASS.index(status.facing)) % 4
        return "wdda"[turns], "heading " + way


def exchange(server, replies, action):
    """Send an action and return the status, senses and seconds that follow it."""
    server.sendall(((action + "\n" if action else "") + "q\no\ng\n").encode())
    status, senses = None, set()
    for line in replies:
        tag, *fields = line.strip().split(";")
        if tag == "s":
            x, y, facing, state, score, energy = fields
            status = Status((int(x), int(y)), facing, state, int(score), int(energy))
        elif tag == "o":
            senses.update(filter(None, fields[0].split(",")))
        elif tag in ("h", "d"):
            senses.add("hit" if tag == "h" else "damage")
        elif tag == "notification":
            print("server:", *fields, flush=True)
        elif tag == "g":
            return status, senses, int(fields[1])
    raise ConnectionError("the server hung up")


def play(server):
    replies = server.makefile(encoding="ascii", errors="replace")
    server.sendall("name;{}\ncolor;{};{};{}\n".format(NAME, *COLOR).encode())
    pilot, action, state = Pilot(), None, None
    while True:
        next_tick = time.monotonic() + TICK_SECONDS
        status, senses, seconds = exchange(server, replies, action)
        if status.state != state:
            pilot, action, state = Pilot(), None, status.state
            print("state:", state, " score:", status.score, flush=True)
        if state == "game":
            action, reason = pilot.decide(status, senses)
            print(seconds, status.cell, status.facing, status.score, action, reason, flush=True)
        time.sleep(max(0, next_tick - time.monotonic()))


def main():
    host = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1"
    port = sys.argv[2] if len(sys.argv) > 2 else "8888"
    try:
        with socket.create_connection((host, port), timeout=10) as server:
            play(server)
    except OSError as error:
        sys.exit("{}:{}: {}. Is 'castaways-arena drones serve' running?".format(host, port, error))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
