"""A reader's Metropolis proposal: the copies that it works on, and its trials at the door."""

import math
import pickle
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from itertools import product
from numbers import Number
from typing import Any

import numpy as np

from lecturelib._core.reading.arguments import Run, read_logarithm

Propose = Callable[[Any, np.random.Generator], Any]

_PLAIN = {int, float, bool, str, complex, np.float64, np.int64}


def copy_of(x: Any) -> Any:
    """A copy of all that can change in a state. An object with a hash is a label, and stays."""
    if (kind := type(x)) is np.ndarray and not x.dtype.hasobject:
        return x.copy()
    if kind in _PLAIN or (kind in (tuple, list) and _PLAIN.issuperset(map(type, x))):
        return x.copy() if kind is list else x
    if kind in (tuple, list):
        return kind(map(copy_of, x))
    if kind is dict:
        return {key: copy_of(value) for key, value in x.items()}
    if isinstance(x, tuple) and hasattr(x, "_make"):
        return x._make(map(copy_of, x))
    try:
        hash(x)
    except TypeError:
        return deepcopy(x)
    return deepcopy(x) if hasattr(x, "add_edge") else x  # A graph has a hash too.


class Sampler:
    """The reader's functions for one run, with what they return checked."""

    def __init__(
        self, start: Any, propose: Propose, log_weight: Any, log_proposal: Any, run: Run
    ) -> None:
        self.functions, self.rng = (propose, log_weight, log_proposal), run.rng
        self.first_log_weight = read_logarithm(log_weight(copy_of(start)), "log_weight", start)
        if self.first_log_weight == -math.inf:
            raise ValueError(f"The start {start!r} has weight zero. Start where it is positive.")
        self._copy = _tried(propose, start, trials=min(run.steps, 10 + run.steps // 20, 200))
        self._is_fixed = False

    def keep(self, y: Any) -> Any:
        """A copy, to be the current state. If nothing in it can change, it needs no more."""
        self._is_fixed = (x := self._copy(y)) is y
        return x

    def propose(self, x: Any, here: float) -> tuple[Any, float, float]:
        propose, log_weight, log_proposal = self.functions
        y = propose(x if self._is_fixed else self._copy(x), self.rng)
        if y is None and x is not None and not isinstance(x, Hashable):
            raise TypeError("propose returned None. It must return the proposed state.")
        there = read_logarithm(log_weight(y), "log_weight", y)
        if y is x and there != here and hash(x) == object.__hash__(x):  # The trials missed it.
            raise ValueError(f"propose changed {x!r} in place. Let it change a copy.")
        if log_proposal is None or there == -math.inf:
            return y, there, 0.0
        if (forward := read_logarithm(log_proposal(x, y), "log_proposal", x, y)) == -math.inf:
            fault = f"propose went from {x!r} to {y!r}, but log_proposal(x, y) is -inf there."
            raise ValueError(f"{fault} It must be the log probability of proposing y from x.")
        return y, there, read_logarithm(log_proposal(y, x), "log_proposal", y, x) - forward


def _tried(propose: Propose, start: Any, trials: int) -> Callable[[Any], Any]:
    """Try the proposal on copies of the start. Gives the way to copy a state that it needs."""
    parts = _parts(start)
    whole = [k for k, part in enumerate(parts) if _is_numeric(part, "biu") and np.ndim(part)]
    # One part may have to stay whole, as an index does, while another is cut off.
    choices = dict.fromkeys([tuple(whole), *zip(whole[:4])] if whole else ())
    # An array of objects takes a fraction too, and its other entries can still be indices.
    for chosen, kind in product(choices, [float] + [object] * (np.ndarray in map(type, parts))):
        floats = (_in_floats(x, kind) if k in chosen else x for k, x in enumerate(parts))
        fractional = _fractional(propose, _rebuilt(start, floats), trials)
        if fractional and fractional - _fractional(propose, start, trials):
            raise ValueError(
                "The start has no floats, so NumPy would cut off the fraction of what propose "
                "stores in an array of integers. Start from floats, such as np.array([0.0, 0.0]), "
                "or let propose round the step."
            )
    if all(_is_numeric(part) or isinstance(part, str) for part in parts):
        return copy_of
    with suppress(Exception):  # Labels that are told apart by identity fail on a copy.
        before, rng = _contents(x := deepcopy(start)), np.random.default_rng(0)
        for _ in range(trials):
            propose(copy_of(x), rng)
            if _contents(x) != before:
                return deepcopy
    return copy_of


def _parts(x: Any) -> list[Any]:
    """What a state is made of. A row of numbers is one part."""
    if (type(x) is not dict and not isinstance(x, tuple | list)) or _is_numeric(x):
        return [x]
    return [part for item in (x.values() if type(x) is dict else x) for part in _parts(item)]


def _rebuilt(x: Any, parts: Iterator[Any]) -> Any:
    """A state of the same shape, with these parts."""
    if type(x) is dict:
        return {key: _rebuilt(value, parts) for key, value in x.items()}
    if isinstance(x, tuple | list) and not _is_numeric(x):
        return getattr(x, "_make", type(x))(_rebuilt(item, parts) for item in x)
    return next(parts)


def _is_numeric(x: Any, kinds: str = "biuf") -> bool:
    is_row = type(x) in (tuple, list) and all(isinstance(y, Number | np.bool_) for y in x)
    return (is_row or isinstance(x, Number | np.ndarray)) and np.asarray(x).dtype.kind in kinds


def _in_floats(x: Any, kind: type) -> Any:
    return x.astype(kind) if isinstance(x, np.ndarray) else type(x)(map(float, x))


def _fractional(propose: Propose, x: Any, trials: int) -> set[int]:
    """The parts of the state in which some proposal from x has a fraction."""
    found, rng = set(), np.random.default_rng(0)
    with suppress(Exception):  # A proposal that needs integers may do anything with floats.
        for _ in range(trials):
            for k, part in enumerate(_parts(propose(deepcopy(x), rng))):
                if _is_numeric(part, "fO") and np.any(np.mod(part, 1)):
                    found.add(k)
    return found


class _Contents(pickle.Pickler):
    def persistent_id(self, x: Any) -> int | None:
        return id(x) if callable(x) else None  # A class defined in a function has no name to save.


def _contents(x: Any) -> bytes:
    _Contents(file := BytesIO()).dump(x)
    return file.getvalue()
