"""What a reader's rule returns: its states and its rows, each checked as it is read."""

import math
import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lecturelib._core.data import Number, States, has_floats, labels, native, refuse_missing
from lecturelib._core.data.labels import parts, rounded
from lecturelib._core.reading.arguments import read_number
from lecturelib._core.reading.distributions import SHORT_ROW, added_up, read_distribution
from lecturelib._core.reading.sets import NOWHERE, Chosen

Row = Mapping[Any, Number]  # Positive probabilities that sum to 1, all exact or all floats.
Rule = Callable[[Any], Row]

_READ: dict[type, Any] = {str: lru_cache(read_number)}  # Text is slow to read, and repeats.


def read_label(given: Any) -> Any:
    try:
        hash(given)
    except TypeError:
        remedy = "Give something hashable, such as a number or a tuple; a random start is a dict."
        raise TypeError(f"{reprlib.repr(given)} cannot be a state. {remedy}") from None
    refuse_missing(given if type(given) is tuple else [given], "Correct it.")
    return native(given)


def read_law(given: Any, name: str, remedy: str = "Divide it by its sum.") -> Row:
    """Check a mapping from state to probability, and drop its zeros."""
    if not hasattr(given, "items"):
        raise TypeError(f"{name} is {reprlib.repr(given)}. Give a dict from state to probability.")
    states = States(given.keys())
    law = read_distribution(given, states, name, remedy)[0].answers().tolist()
    return {x: p for x, p in zip(states.labels, law, strict=True) if p}


def read_row(given: Any, call: str, x: Any) -> Row:
    """Rows are read by the thousand, so a clean one passes quickly, and is named only if not."""
    if type(given) is dict:
        total = 0.0
        for p in given.values():
            total += p if type(p) is float and p > 1e-15 else 2.0  # Anything else spoils the sum.
        if -1e-15 < total - 1.0 < 1e-15:
            return given.copy()
    given = added_up(given)
    with suppress(AttributeError, TypeError, ValueError):
        row = {y: _READ.get(type(p), read_number)(p, "") for y, p in given.items()}
        total, least = sum(row.values()), min(filter(None, row.values()))
        if (abs(total - 1) < 1e-15 < least) if type(total) is float else (total == 1 and least > 0):
            return {y: float(p) if type(total) is float else p for y, p in row.items() if p}
    return read_law(given, call.format(x), SHORT_ROW)


def watched(rule: Rule, target: Chosen = NOWHERE, merged: Iterable[Any] | None = None) -> Rule:
    """The rule for one call, refused if it draws at random, or if rounding changes the answer.

    It does so by deciding what is in the `target`. In a call that adds up the mass on each state,
    it also does by splitting one in two. Such a call gives its starts as `merged`.
    """
    seen, rereads, reads = {rounded(x): x for x in merged or ()}, 500, 0
    # Until there are floats, a sample of the rows will do. It starts late enough to miss none of
    # the rows that `reachable` itself samples from the first 10,000.
    seen_floats = False

    def checked(x: Any) -> Row:
        nonlocal rereads, reads, seen_floats
        row, reads = rule(x), reads + 1
        if reads > 300 and reads % 64 and not seen_floats:
            return row
        # A rule that draws its move has a single outcome, which may repeat by luck.
        for _ in range(min(rereads // len(row), 40 if len(row) == 1 or reads == 1 else 0)):
            rereads -= len(row)
            if rule(x) != row:
                raise ValueError(
                    f"The rule gives different answers at {x!r}, so it draws at random. It must "
                    "list every next state with its probability, such as "
                    "{x - 1: 0.5, x + 1: 0.5}. For a step that depends on a random move, use "
                    "UpdateChain(update, moves), where update itself draws nothing."
                )
        # Past so many, the states are all but continuous, and two may be close by chance.
        if seen_floats := reads < 10_000 and (seen_floats or has_floats(row)):
            refuse_missing(row, "Correct the rule that leads there.")
            for y in row:
                target.require_clear(y, x)
                twin = y if merged is None else seen.setdefault(rounded(y, x), y)
                if twin != y and _are_close(y, twin):
                    raise labels.split_by_rounding(y, twin)
        return row

    return checked


def _are_close(x: Any, y: Any) -> bool:
    """Whether states that round alike differ by rounding alone."""
    a, b = (set(parts([z])[0]) for z in (x, y))
    pairs = zip(sorted(a - b), sorted(b - a), strict=False)
    return all(math.isclose(p, q, rel_tol=labels.ROUNDED) or not p * q for p, q in pairs)
