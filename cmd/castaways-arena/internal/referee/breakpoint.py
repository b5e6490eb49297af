"""Lets breakpoint() talk to the terminal, since a player's input and output belong to the referee."""

import os
import pdb
import sys


def stop() -> None:
    """Stops in the caller, as pdb.set_trace does."""
    keyboard = open("CON" if os.name == "nt" else "/dev/tty")  # noqa: SIM115 (the debugger outlives this call)
    pdb.Pdb(stdin=keyboard, stdout=sys.stderr, nosigint=True).set_trace(sys._getframe(1))
