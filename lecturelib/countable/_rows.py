"""What a rule returns: the distribution of the next state."""

import reprlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from lecturelib._arguments import Number, number
from lecturelib.finite._distributions import read_distribution
from lecturelib.finite._numbers import public
from lecturelib.finite._states import States

Row = Mapping[Any, Number]  # Positive probabilities that sum to 1, all exact or all floats.
Rule = Callable[[Any], Row]

_REMEDY = "Divide it by its sum, or look for a state listed twice: a dict keeps only the last."

_number = lru_cache(typed=True)(number)


def read_law(given: Any, name: str) -> Row:
    """Check a mapping from state to probability, and drop its zeros."""
    if not hasattr(given, "items"):
        raise TypeError(f"{name} is {reprlib.repr(given)}. Give a dict from state to probability.")
    states = States(given.keys())
    law, _ = read_distribution(given, states, name, _REMEDY)
    return {x: public(p) for x, p in zip(states.labels, law, strict=True) if p}


def read_row(transitions: Callable[[Any], Any], x: Any) -> Row:
    """The checked row of a state. Rows are read by the thousand, so a clean one passes quickly."""
    given = transitions(x)
    with suppress(AttributeError, TypeError, ValueError):
        row = {y: p if type(p) in (float, Fraction) else _number(p, "") for y, p in given.items()}
        total = sum(row.values())
        if isinstance(total, float):
            if abs(total - 1) < 1e-15 and min(row.values()) >= 0:
                return {y: float(p) for y, p in row.items() if p}
        elif total == 1 and min(row.values()) >= 0:
            return {y: p for y, p in row.items() if p}
    return read_law(given, f"transitions({x!r})")
