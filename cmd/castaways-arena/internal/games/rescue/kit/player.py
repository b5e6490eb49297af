#!/usr/bin/env python3
"""A starter player for the rescue game. Change decide(), and try it:

    castaways-arena match rescue player.py easy --watch
    castaways-arena check rescue player.py

Ten times a simulated second you see the whole sea, and say how to row. x grows
to the east and y to the south; headings are degrees clockwise from north.

Standard output is for answers only. The viewer shows each turn's "debug" and
what you print(..., file=sys.stderr). To stop at a breakpoint():

    castaways-arena match rescue player.py easy --record lost.replay
    castaways-arena rerun lost.replay --seat 1 player.py

Ideas: aim where a passenger will be (vx, vy); slow down near reefs; ram a
loaded rival in the side.
"""

import json
import math
import sys

TURN = 22.5  # degrees that one "port" or "starboard" turns the boat


def decide(view, me):
    """Returns a move, given the sea and our own boat."""
    ship = view["ship"]
    if me["anchored"]:
        return {"action": me["state"] != "unloading"}  # raises the anchor
    if me["aboard"] > 0 and gap(me, ship) < 1.5:
        # People climb aboard the ship only from a slow boat; in survival, only from one at anchor.
        return {"oars": "rest", "action": view["mode"] == "survival"}

    late = me["aboard"] > 0 and view["time_left"] < 10
    if me["aboard"] == me["capacity"] or late or not view["passengers"]:
        return row(me, bearing(me, ship), view["reefs"])
    nearest = min(view["passengers"], key=lambda passenger: gap(me, passenger))
    return row(me, bearing(me, nearest), view["reefs"] + [ship])


def explain(view, me):
    """Returns what the viewer shows for this turn: text, and marks on the sea."""
    marks = []
    if me["aboard"] < me["capacity"] and view["passengers"]:
        nearest = min(view["passengers"], key=lambda passenger: gap(me, passenger))
        # Without "to", a mark is a point.
        marks.append({"at": [me["x"], me["y"]], "to": [nearest["x"], nearest["y"]], "label": "next"})
    return {"text": f"{me['aboard']} aboard, {gap(me, view['ship']):.0f} from the ship", "marks": marks}


def row(me, course, obstacles):
    """Returns the move that follows a course, bending it around what is in the way."""
    for obstacle in obstacles:
        off = angle(course, bearing(me, obstacle))
        if gap(me, obstacle) < 7 and abs(off) < 70:
            course = bearing(me, obstacle) - math.copysign(80, off)

    off = angle(me["heading"], course)
    steer = "straight"
    if abs(off) > TURN / 2:
        steer = "starboard" if off > 0 else "port"
    return {"oars": "ahead" if abs(off) < 45 else "rest", "steer": steer}


def gap(a, b):
    """The open water between two round things."""
    return math.hypot(b["x"] - a["x"], b["y"] - a["y"]) - a["radius"] - b["radius"]


def bearing(a, b):
    """The heading that leads from a to b."""
    return math.degrees(math.atan2(b["x"] - a["x"], a["y"] - b["y"]))


def angle(heading, other):
    """How far clockwise the other heading is, from -180 to 180."""
    return (other - heading + 180) % 360 - 180


def main():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "end":
            break
        answer = {"turn": message["turn"]}
        if message["type"] == "start":
            seat = message["seat"]  # from 1; "seed" and "briefing" are here too
        else:
            view = message["view"]
            answer["move"] = decide(view, view["boats"][seat - 1])
            answer["debug"] = explain(view, view["boats"][seat - 1])
        print(json.dumps(answer), flush=True)  # without the flush, nothing is sent


if __name__ == "__main__":
    main()
