"""A starter tank for castaways-arena. Make it yours by changing decide().

Watch it play:  castaways-arena match tanks player.py easy --watch
Find a fault:   castaways-arena check tanks player.py

Standard output is for answers only. The viewer shows each turn's "debug" (see
explain) and what you print(..., file=sys.stderr). To stop at a breakpoint():

    castaways-arena match tanks player.py easy --record lost.replay
    castaways-arena rerun lost.replay --seat 1 player.py
"""

import json
import sys


def decide(sensors):
    """Return this turn's move. Any of its keys may be left out:

    "move": "forward", "backward", "left" or "right"    (not with "rotate")
    "rotate": "left" or "right"
    "fire": True
    "radar": True or False, and "radar-power": 1 to 14  (these stay as set)
    "shields": True or False                            (and so do these)
    "doing": any words, shown to whoever watches
    """
    blocked = sensors["blocked"]  # {"forward": True, "backward": False, ...}
    move = {
        # Radar costs its power in energy each turn, and shields cost 20.
        "radar": True,
        "radar-power": 6,
        "shields": any(sensors["incoming"].values()),
    }

    # An echo is like {"object": "tank", "distance": 3, "position": "center"}.
    # Other objects: obstacle, open, health, energy, missiles (a pack), missile.
    in_sights = any(
        echo["object"] == "tank" and echo["position"] == "center"
        for echo in sensors["radar"]
    )

    if in_sights and sensors["missiles"] > 0:
        move.update(doing="attack", fire=True)
    elif sensors["sound"] in ("left", "right"):
        move.update(doing="chase", rotate=sensors["sound"])
    elif blocked["forward"] or sensors["random"] < 0.1:
        # Driving into an obstacle costs 100 health.
        move.update(doing="wander", rotate="left" if blocked["right"] else "right")
    else:
        move.update(doing="wander", move="forward")

    # Ideas: step aside from incoming missiles; remember the chargers by
    # sensors["x"] and sensors["y"]; close in on sensors["smell"]["distance"].
    return move


def explain(sensors):
    """Return what the viewer shows for this turn: text, and marks on the map."""
    here = [sensors["x"], sensors["y"]]
    dx, dy = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}[sensors["direction"]]
    marks = []
    for echo in sensors["radar"]:
        if echo["position"] == "center" and echo["object"] != "open":
            there = [here[0] + dx * echo["distance"], here[1] + dy * echo["distance"]]
            marks.append({"at": here, "to": there, "label": echo["object"]})  # without "to", a point
    return {"text": f"nearest rival: {sensors['smell']['distance']} away", "marks": marks}


def main():
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "end":
            break
        answer = {"turn": message["turn"]}
        if message["type"] == "turn":
            answer["move"] = decide(message["view"])
            answer["debug"] = explain(message["view"])
        # Without flush the referee would never see the answer.
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
