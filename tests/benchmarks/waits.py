"""The calls that can keep a reader waiting, each at a usual size and at about ten times that.

A job takes a size, and gives our call and the peer's. Each returns numbers, which must agree.
"""

import math
import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import numpy as np

JOBS = {}
BARE, LOOP = "the bare loop", "a plain loop"
TOPICS = [
    "matrices",
    "flows",
    "fractions",
    "data",
    "rules",
    "walks",
    "graphs",
    "spins",
    "colorings",
    "pictures",
]


def job(work, peer, *sizes, within=1e-6):
    """`work` has a {} for the size. Two simulations agree `within` their noise."""

    def register(make):
        for size in sizes:
            JOBS[work.format(size)] = peer, make, size, within
        return make

    return register


def jobs():
    for topic in TOPICS:
        import_module(f"tests.benchmarks.waits_on_{topic}")
    return JOBS


def measure(work):
    """Our time, the peer's, and our peak memory in bytes, from a process of their own."""
    context = get_context("forkserver")
    context.set_forkserver_preload([f"tests.benchmarks.waits_on_{topic}" for topic in TOPICS])
    with ProcessPoolExecutor(1, mp_context=context) as process:
        return process.submit(_measure, work).result()


def _timed(call):
    random.seed(0)
    start = time.process_time()
    return call(), time.process_time() - start


def _measure(work):
    _, make, size, within = jobs()[work]
    calls = make(size)
    ours, _ = _timed(calls[0])  # This also loads the libraries, and the compiled loops.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    theirs, first = _timed(calls[1])
    np.testing.assert_allclose(np.asarray(ours, float), np.asarray(theirs, float), within, 1e-12)
    best = [math.inf, first]
    for turn in range(3):
        for side in (0, 1):
            if best[side] < 1 or (turn, side) == (0, 0):
                best[side] = min(best[side], _timed(calls[side])[1])
    return *best, peak
