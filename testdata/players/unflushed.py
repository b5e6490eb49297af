# Answers at once, into a buffer.
import json
import sys

out = open(1, "w")
for line in sys.stdin:
    turn = json.loads(line)["turn"]
    print(json.dumps({"turn": turn, "move": {}}), file=out, flush=turn == 0)
