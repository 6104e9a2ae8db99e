"""Simulation: a path is a function of its first state and a sequence of uniform draws."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, chain, count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib._progress import batches
from lecturelib.countable._rows import Row, Rule

PATH = Limit(10_000_000, "steps")
RUNS = Limit(10_000_000, "runs")
ALL_STEPS = Limit(10_000_000_000, "steps")

# walk(x, draws) yields the states after x, and uses one draw for each.
Walk = Callable[[Any, Iterator[float]], Iterator[Any]]
# passages(n) simulates n more passage times.
Passages = Callable[[int], NDArray[np.float64]]


def intervals(row: Row) -> tuple[list[Any], list[float]]:
    """The outcomes, and the points that cut [0, 1) into one interval for each.

    The last interval runs to 1 whatever the rounding, so no draw falls outside the row.
    """
    return list(row), list(accumulate(map(float, row.values())))[:-1]


def draw(law: Row, rng: np.random.Generator) -> Any:
    """One state from this distribution. A sure one uses no randomness."""
    states, cuts = intervals(law)
    return states[bisect(cuts, rng.random()) if cuts else 0]


def rule_walk(rule: Rule) -> Walk:
    """The walk that follows a rule, remembering the rows it has read lately."""
    lookup = lru_cache(maxsize=100_000)(lambda x: intervals(rule(x)))

    def walk(x: Any, draws: Iterator[float]) -> Iterator[Any]:
        for u in draws:
            successors, cuts = lookup(x)
            x = successors[bisect(cuts, u)]
            yield x

    return walk


def path(walk: Walk, start: Any, steps: int, rng: np.random.Generator, progress: bool) -> list[Any]:
    """The states at times 0..steps."""
    PATH.check(steps, "This path", "Simulate it in pieces, each from where the last one ended.")
    draws = (rng.random(len(batch)).tolist() for batch in batches(steps, progress))
    return [start, *walk(start, chain.from_iterable(draws))]


def passages(
    walk: Walk, start: Any, target: Any, horizon: int, rng: np.random.Generator
) -> Passages:
    """Each run gives the first t in 1..horizon at which it is at the target, or inf."""
    draws = chain.from_iterable(rng.random(4_096).tolist() for _ in count())

    def run() -> float:
        for t, x in enumerate(walk(start, islice(draws, horizon)), 1):
            if x == target:
                return t
        return math.inf

    return lambda runs: np.array([run() for _ in range(runs)], dtype=float)
