"""The states within reach of a rule, and its moves among them."""

from collections.abc import Container, Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import LISTED, MEMORY, OPERATIONS, Limit
from lecturelib._core.data.labels import native, sorted_if_possible
from lecturelib._core.data.matrix import Matrix
from lecturelib._core.data.numbers import Array, Number, Numbers
from lecturelib._core.data.paths import size_of
from lecturelib._core.data.states import States
from lecturelib._core.linalg.powers import STEP_COST, Mass, spread
from lecturelib._core.reading.rules import Row, Rule

SHORTEN = "Take fewer steps, or estimate with .simulate or .passage_times."

STATES, MOVES = Limit(400_000, "states"), Limit(5_000_000, "moves")
_FOLLOWED = LISTED.per(3, "moves between states")
_LABELS = MEMORY.per(40, "bytes for their labels")


class _Reach(dict[Any, int]):
    """The place of each state in `found`, to which a new one is added, and the moves so far."""

    def __init__(self, starts: Iterable[Any]) -> None:
        self.found: list[Any] = list(dict.fromkeys(starts))
        self.update(zip(self.found, range(len(self.found)), strict=True))
        self.read: list[int] = []  # The place of each row, and its length.
        self.targets: list[int] = []
        self.chances: list[Number] = []

    def __missing__(self, x: Any) -> int:
        self[x] = place = len(self.found)
        self.found.append(native(x))
        return place

    def add(self, place: int, row: Row) -> None:
        self.read += place, len(row)
        self.targets += map(self.__getitem__, row)
        self.chances += row.values()

    def moves(self) -> tuple[Array, Array]:
        return np.repeat(self.read[::2], self.read[1::2]), np.fromiter(self.targets, np.intp)


def reachable(rule: Rule, starts: list[Any], stop: Container[Any]) -> tuple[States, Matrix]:
    """Every state that the rule leads to, where it goes no further from `stop`."""
    reach, work, sure = _Reach(starts), 0, Fraction(1)
    refusal = "So far, listing the states", "If they never end, pass stop=. Or use .simulate."
    for k, x in enumerate(reach.found):
        reach.add(k, {x: sure} if x in stop else rule(x))
        if k < 64 or not k % 64:
            count, p = len(reach.found), reach.chances[-1]
            STATES.check(count, *refusal)
            MOVES.check(len(reach.chances), *refusal)
            _LABELS.check(count * size_of(reach.found[-1]), *refusal)
            # To reduce a fraction costs the square of its length.
            work += 64 * p.denominator.bit_length() ** 2 if isinstance(p, Fraction) else 0
            OPERATIONS.check(work, refusal[0], "If they never end, pass stop=. Or give floats.")
    return in_sorted_order(reach.found, *reach.moves(), Numbers.of(reach.chances))


def in_sorted_order(found: list[Any], x: Array, y: Array, p: Numbers) -> tuple[States, Matrix]:
    """The chain with these moves between places in `found`. Its states are sorted if possible."""
    states = States(sorted_if_possible(found))
    place = np.array(list(map(states.positions.get, found)))
    return states, Matrix.of(len(states), place[x], place[y], p)


def explore(
    rule: Rule, start: Row, t: int, target: Container[Any] | None = None
) -> tuple[list[Any], Iterator[Mass]]:
    """The states within t steps, and the mass on each at times 0..t.

    A last place stands for all the targets. Mass that steps onto one is there at that time only.
    """
    work = f"The distribution after {t:,} steps" if t < 10**15 else "This distribution"
    OPERATIONS.check(10 * STEP_COST * t, work, SHORTEN)
    reach, is_target = _Reach(start), [x in (target or ()) for x in start]
    frontier: Iterable[int] = range(len(start))
    # Read the first rows even at t = 0: they say whether the chain is exact.
    for step in range(max(t, 1)):
        for k in frontier:
            reach.add(k, rule(reach.found[k]))
            _FOLLOWED.check(len(reach.chances), work, f"It gets to step {step + 1:,}. {SHORTEN}")
        new = range(len(is_target), len(reach.found))
        is_target += (reach.found[k] in (target or ()) for k in new)
        if not (frontier := [k for k in new if not is_target[k]]):
            break
    (x, y), n, chances = reach.moves(), len(is_target), [*reach.chances, *start.values()]
    exact = not any(isinstance(p, float) for p in chances)
    numbers = Numbers.of(chances) if exact else Numbers(np.array(chances, float))
    first = numbers[len(x) :].followed_by(np.zeros(n + 1 - len(start), int))
    remedy = (
        "Take fewer steps, or use a chain whose probabilities are floats." if exact else SHORTEN
    )
    y = np.where(np.array(is_target)[y], n, y)
    return reach.found, spread(x, y, numbers[: len(x)], first, t, remedy, bool(target))
