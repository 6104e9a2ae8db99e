"""The states within reach of a rule, and its moves among them."""

from collections.abc import Container, Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, MEMORY, OPERATIONS, Limit, Matrix, States, native, size_of
from lecturelib._core.data.labels import has_floats, sorting
from lecturelib._core.data.numbers import Array, Number, Numbers
from lecturelib._core.linalg.powers import STEP_COST, Mass, spread
from lecturelib._core.reading import Row, Rule

SHORTEN = "Take fewer steps, or estimate with .simulate or .passage_times."

STATES, MOVES = Limit(400_000, "states"), Limit(5_000_000, "moves")
_FOLLOWED = LISTED.per(3, "moves between states")
_LABELS = MEMORY.per(40, "bytes for their labels")


class _Reach(dict[Any, int]):
    """The place of each state in `found`, to which a new one is added, and the moves so far."""

    __slots__ = ("chances", "found", "lengths", "targets")

    def __init__(self, starts: Iterable[Any]) -> None:
        self.found: list[Any] = list(dict.fromkeys(starts))
        self.update(zip(self.found, range(len(self.found)), strict=True))
        self.lengths: list[int] = []  # Of the rows, in the order of `found`.
        self.targets: list[int] = []
        self.chances: list[Number] = []

    def __missing__(self, x: Any) -> int:
        self[x] = place = len(self.found)
        self.found.append(x if type(x) is tuple else native(x))
        return place

    def add(self, row: Row) -> None:
        self.lengths.append(len(row))
        self.targets += map(self.__getitem__, row)
        self.chances += row.values()

    def moves(self) -> tuple[Array, Array]:
        sources = np.arange(len(self.lengths)).repeat(self.lengths)
        return sources, np.fromiter(self.targets, np.intp, len(self.targets))


def reachable(
    rule: Rule, starts: list[Any], stop: Container[Any], update: Any = None, moves: Any = None
) -> tuple[States, Matrix]:
    """Every state that the rule leads to, where it goes no further from `stop`.

    If the rule comes from an `update` and its `moves`, most rows need not be built: each move is
    listed as it stands. The rule still reads every 64th row, and all of them once it meets a float.
    """
    reach, work, sure = _Reach(starts), 0, Fraction(1)
    refusal = "So far, listing the states", "If they never end, pass stop=. Or use .simulate."
    each = moves.each if moves else []
    is_plain = has_met_floats = False
    for k, x in enumerate(reach.found, start=1):
        if x is None and each:  # Only the rows can tell whether it is a state.
            return reachable(rule, starts, stop)
        if is_plain and k % 64 and x not in stop:
            try:
                reach.targets += [reach[update(x, move)] for move in each]
            except TypeError:
                rule(x)  # Reading the row names the fault.
                raise
            reach.chances += moves.shares
            reach.lengths.append(len(each))
            continue
        reach.add(row := {x: sure} if x in stop else rule(x))
        if k <= 64 or not k % 64:
            if each and k > 64:
                has_met_floats |= has_floats(reach.found if k == 128 else row)
                is_plain = len(row) == len(each) and not has_met_floats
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
    place = np.argsort(order := sorting(found))
    states = States(map(found.__getitem__, order), are_distinct=True)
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
    # Read the first rows even at t = 0: they say whether the chain is exact.
    for step in range(max(t, 1)):
        if not (frontier := range(len(reach.lengths), len(reach.found))):
            break
        for k in frontier:
            reach.add({} if step and is_target[k] else rule(reach.found[k]))
            _FOLLOWED.check(len(reach.chances), work, f"It gets to step {step + 1:,}. {SHORTEN}")
        is_target += (x in (target or ()) for x in reach.found[frontier.stop :])
    (x, y), n, chances = reach.moves(), len(is_target), [*reach.chances, *start.values()]
    exact = not any(isinstance(p, float) for p in chances)
    numbers = Numbers.of(chances) if exact else Numbers(np.array(chances, float))
    first = numbers[len(x) :].followed_by(np.zeros(n + 1 - len(start), int))
    remedy = "Take fewer steps, or give the probabilities as floats." if exact else SHORTEN
    y = np.where(np.array(is_target)[y], n, y)
    return reach.found, spread(x, y, numbers[: len(x)], first, t, remedy, bool(target))
