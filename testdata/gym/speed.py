"""Prints steps for each second of processor time, of Python and the subprocess together."""

import resource
import sys

import numpy as np
from castaways_env import RescueVectorEnv

SEAS = 64


def processor_seconds():
    own, children = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return own.ru_utime + own.ru_stime + children.ru_utime + children.ru_stime


ticks = int(sys.argv[1])
steps = 2 * 180 * 60 // ticks  # two whole rounds, as an idle sea fills up and slows down
actions = np.random.default_rng(0).integers(9, size=(steps, SEAS))

start = processor_seconds()
env = RescueVectorEnv(SEAS, rival=None, ticks_per_step=ticks)
env.reset(seed=0)
for row in actions:
    env.step(row)
env.close()  # only now does the subprocess's time count
print(SEAS * steps / (processor_seconds() - start))
