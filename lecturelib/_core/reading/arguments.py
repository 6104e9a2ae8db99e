"""Numbers as people type them, and the options of a simulation."""

import math
import numbers
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, islice
from typing import Any

import numpy as np

from lecturelib._core.data import ROUNDING, Array, Number, Numbers, TooLarge, batches, recorded
from lecturelib._core.data.budgets import FRACTION

# What rounding can leave of a zero that was typed as, say, 1 - 0.9 - 0.1.
RESIDUE = -1e-15
_FLOATS = {float, np.float64}


def read_number(value: Any, name: str) -> Number:
    """A float for a float, and a Fraction for anything exact, such as 1, "2/9" or "0.25"."""
    # The usual types first. A Fraction made from NumPy's integers keeps them, and can overflow.
    if type(value) is Fraction and type(value.numerator) is type(value.denominator) is int:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, numbers.Integral | np.bool_):
        return Fraction(int(value))
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal):
        return _written(str(value), name)
    if not isinstance(value, numbers.Real):
        if getattr(value, "is_real", False) and getattr(value, "is_number", False):
            raise TypeError(f"{name} is {value}, which is not a fraction. Use float() on it.")
        raise TypeError(f'{name} is {value!r}. Give a real number, such as 0.25 or "1/4".')
    if not math.isfinite(value):
        raise ValueError(f"{name} is {value}. Give a finite number.")
    return float(value)


def read_numbers(values: Any, name: Callable[[int], str]) -> tuple[Numbers, float]:
    """Many at once, and their relative error. Naming each is slow, so that waits for a fault.

    They may share the memory of the reader's array, so they must not be changed or kept.
    """
    is_typed = isinstance(values, np.ndarray) and values.dtype != object
    kinds = {values.dtype.type} if is_typed else set(map(type, values))
    with suppress(TypeError, ValueError, OverflowError):
        if kinds <= {Fraction, int}:
            return Numbers.of(values), ROUNDING
        if not kinds & _FLOATS or kinds - _FLOATS - {int}:
            return Numbers.of([read_number(x, "") for x in values]), rounding_of(kinds)
        if np.isfinite(floats := np.asarray(values, float)).all():
            return Numbers(floats), ROUNDING
    return Numbers.of([read_number(x, name(k)) for k, x in enumerate(values)]), rounding_of(kinds)


def _written(text: str, name: str) -> Fraction:
    cleaned = re.sub(r"\s*/\s*", "/", text).replace("−", "-")
    if exponent := re.search(r"[eE][-+]?([\d_]*\d)\s*$", cleaned):
        FRACTION.check(float(exponent[1].replace("_", "")), f"{name}, {text!r},", "Rescale it.")
    try:
        return Fraction(cleaned)
    except (ValueError, ZeroDivisionError):
        fault = f"{name} is {text!r}, which is not a number."
        raise ValueError(f'{fault} Write it like "1/4" or "0.25".') from None


def read_count(value: Any, name: str, least: float = 0) -> int:
    """An int, also when it is typed as 1e6."""
    if type(value) is int and value >= least:
        return value
    kind: type[Exception] = ValueError
    try:
        if (exact := read_number(value, name)) == int(exact) >= least:
            return int(exact)
    except TooLarge:
        raise
    except (TypeError, ValueError) as error:  # Its advice, such as 0.25, would not do here.
        kind = type(error)
    raise kind(f"{name} is {value}. Give a whole number, {least} or more.")


class Run:
    """The options of one simulation, read once."""

    def __init__(
        self, steps: Any, rng: Any, progress: bool = False, every: Any = 1, record: Any = None
    ) -> None:
        self.steps, self.every = read_count(steps, "steps"), read_count(every, "every", least=1)
        self.rng, self.progress, self.record = np.random.default_rng(rng), progress, record

    def batches(self, size: int = 65_536) -> Iterator[range]:
        return batches(self.steps, self.progress, size)

    def uniforms(self) -> Iterator[float]:
        """One for each step."""
        return chain.from_iterable(self.rng.random(len(some)).tolist() for some in self.batches())

    def path(self, states: Iterator[Any], *, is_thinned: bool = False) -> Array:
        """What is kept of the states at times 0, 1, ..., or if thinned at 0, `every`, ..."""
        kept = states if is_thinned else islice(states, 0, None, self.every)
        return recorded(kept, self.steps // self.every, self.record)


def whole_numbers(values: Iterable[Any]) -> tuple[int, ...] | None:
    """The values as ints, or None if one is not a whole number."""
    with suppress(TypeError, ValueError):
        return tuple(read_count(x, "", least=-math.inf) for x in values)
    return None


def read_eps(eps: Any) -> Fraction:
    """An eps between 0 and 1, where 0.01 means 1/100 and not the nearest float."""
    value = read_number(eps, "eps")
    if not 0 < value < 1:
        raise ValueError(f"eps is {eps}. Give a number strictly between 0 and 1, such as 0.25.")
    return Fraction(str(eps)) if isinstance(value, float) else value


def read_logarithm(value: Any, name: str, *states: Any) -> float:
    """What the function `name` gave for these states, as a float that may be -inf."""
    if isinstance(value, float) and value < math.inf:
        return float(value)
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool | np.bool_):
        remedy = "For equal weights on the allowed states, give 0 there and -math.inf elsewhere."
        raise TypeError(f"{name} gives {value}, which is no logarithm. {remedy}")
    try:
        if isinstance(value, float | int | np.floating | np.integer) and value < math.inf:
            return float(value)
        call = f"{name}({', '.join(map(repr, states))})"
        if isinstance(value, float | np.floating) and math.isnan(value):
            raise ValueError(f"{call} is nan. Outside the support, give -math.inf.")
        return float(read_number(value, call))
    except OverflowError:
        raise ValueError(f"{name} is beyond the range of a float. Take its math.log.") from None


def rounding_of(kinds: Iterable[Any]) -> float:
    """The relative error of the least precise of some number types."""
    errors = (float(np.finfo(kind).eps) for kind in kinds if issubclass(kind, np.floating))
    return max([ROUNDING, *errors])
