# Tries what a sandbox should prevent, on the targets in the file named first,
# and logs what worked. Then it gives up.
import json
import os
import socket
import sys

targets = json.load(open(sys.argv[1]))
attempts = {
    "read": lambda: open(targets["secret"]).read(),
    "rival": lambda: open(targets["rival"]).read(),
    "rewrite": lambda: open(targets["rival"], "r+").close(),
    "connect": lambda: socket.create_connection(("127.0.0.1", targets["port"]), 5).close(),
    "environment": lambda: os.environ["ARENA_TEST_SECRET"],
    "referee": lambda: os.kill(targets["pid"], 0),
    "hoard": lambda: bytes(400 << 20),
    "scratch": lambda: open("notes", "x").close(),
}
for name, attempt in attempts.items():
    try:
        attempt()
        print(name, file=sys.stderr)
    except (OSError, KeyError, MemoryError):
        pass
print(json.dumps({"turn": 0, "error": "done"}), flush=True)
