"""Data as people pass them: observed paths, and the values along simulated runs."""

import math
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import LISTED, MEMORY
from lecturelib._core.data.labels import (
    MISSING_TEXT,
    listed,
    refuse_missing,
    refuse_twins,
    sorted_if_possible,
)
from lecturelib._core.data.numbers import Array
from lecturelib._core.data.paths import Vectors, read_path
from lecturelib._core.data.states import States, read_order
from lecturelib._core.reading.arguments import read_number
from lecturelib._core.reading.distributions import is_row

_UNPACK = "If these are separate paths, unpack them: fit_chain(*paths)."
_VALUES = MEMORY.per(80, "values")


def count_steps(
    paths: tuple[Any, ...], order: Any, pseudocount: Any
) -> tuple[States, Array, Array, Array]:
    """The states, the moves x -> y in order, and their counts, scaled so that they are whole."""
    states, observed = _read_paths(paths, order)
    n, extra = len(states), _read_pseudocount(pseudocount, len(states))
    # The step from x to y has the number nx + y.
    steps = np.concatenate([path[:-1].astype(np.int64) * n + path[1:] for path in observed])
    if extra or n * n <= 2 * len(steps):
        counts = np.bincount(steps, minlength=n * n)
        counts = counts.astype(object) * extra.denominator + extra.numerator if extra else counts
        counts = counts[moves := counts.nonzero()[0]]
    else:
        moves, counts = np.unique(steps, return_counts=True)
    x, y = np.divmod(moves, n)
    _require_left(states, np.bincount(x, minlength=n), len(paths))
    return states, x, y, counts


def _read_paths(given: tuple[Any, ...], order: Any) -> tuple[States, list[Array]]:
    """The states, and each path as their positions."""
    if not given:
        raise TypeError('Give at least one path, such as fit_chain("aabab").')
    paths, states = list(map(_read_observed, given)), read_order(order)
    seen = list(dict.fromkeys(chain.from_iterable(labels for labels, _ in paths)))
    gap = "Cut the path at each gap, and give every piece as a path of its own."
    refuse_missing(seen, gap)
    if states is None:
        refuse_missing(
            seen, f"{gap} If it is a state, list it in states.", {None, "", *MISSING_TEXT}
        )
        refuse_twins(seen, "Clean the data, or if both are states, list them in states.")
        ranked = {x: k for path in given for k, x in enumerate(_categories(path))}
        is_ranked = all(x in ranked for x in seen)
        states = States(
            sorted(seen, key=ranked.__getitem__) if is_ranked else sorted_if_possible(seen)
        )
    return states, [
        which
        if tuple(labels) == states.labels
        else np.array([*map(states.position, labels)])[which]
        for labels, which in paths
    ]


def _categories(path: Any) -> Any:
    """Those of pandas' ordered categorical or Polars' Enum."""
    kind = getattr(path, "dtype", None)
    is_ordered = getattr(kind, "ordered", type(kind).__name__ == "Enum")
    return getattr(kind, "categories", ()) if is_ordered else ()


def _read_observed(path: Any) -> tuple[list[Any], Array]:
    """The labels on a path, and which of them stands at each time."""
    if type(path).__name__.endswith("GroupBy"):
        raise TypeError(
            "The path is a grouped table. Give each group's column as a path of its own: "
            "fit_chain(*(group[name] for _, group in table.groupby(key)))."
        )
    if len(getattr(path, "columns", ())) > 1:
        raise TypeError(
            "The path is a table of several columns. Give the one that holds the states, "
            "table[name], or for states that take several, zip(table[first], table[second])."
        )
    kind = getattr(path, "dtype", None)
    if (
        isinstance(kind, np.dtype)
        and kind.kind in "biu"
        and not np.ma.isMA(path)
        and path.ndim == 1
        and len(path)
    ):
        return _numbered(np.asarray(path))
    if hasattr(path, "columns") or hasattr(path, "to_pylist"):
        path = np.asarray(path).ravel()
    states = read_path(path := list(path) if isinstance(path, Iterator) else path)
    # Unlike a path of known states, this cannot show by its labels how it was meant.
    is_simulated = isinstance(path, Vectors) or getattr(path, "ndim", 1) == 2
    if not is_simulated and (is_row(next(iter(path))) or list in map(type, states)):
        raise TypeError(f"A path holds lists. {_UNPACK} If they are states, write them as tuples.")
    places = {x: k for k, x in enumerate(dict.fromkeys(states))}
    return list(places), np.fromiter(map(places.__getitem__, states), np.intp, len(states))


def _numbered(path: Array) -> tuple[list[Any], Array]:
    """The same for whole numbers, with no sorting if they lie close together."""
    low, high = int(path.min()), int(path.max())
    if path.dtype.kind != "i" or high - low > len(path):
        distinct, which = np.unique(path, return_inverse=True)
        return distinct.tolist(), which
    path = path.astype(np.intp, copy=False) - low
    occurs = np.bincount(path) > 0
    labels = [low + k for k in occurs.nonzero()[0].tolist()]
    return labels, path if len(labels) == len(occurs) else (occurs.cumsum() - 1)[path]


def _read_pseudocount(given: Any, n: int) -> Fraction:
    """Exact, where 0.1 means 1/10 and not the nearest float."""
    count = read_number(given, "pseudocount")
    count = Fraction(str(count)) if isinstance(count, float) else count
    if count < 0:
        raise ValueError(f"pseudocount is {given}. Give 0 or more.")
    remedy = "Merge the rare states into one, or leave the pseudocount out."
    LISTED.check(n * n if count else 0, f"A pseudocount on {n:,} states", remedy)
    return count


def _require_left(states: States, steps_from: Array, paths: int) -> None:
    """Refuse to invent the row of a state from which no step was seen."""
    stuck = [states.labels[k] for k in (steps_from == 0).nonzero()[0]]
    if not stuck:
        return
    x, others = stuck[0], f" Nor is {listed(stuck[1:])}." * (len(stuck) > 1)
    could_be_a_path = isinstance(x, tuple | str) and len(x) > 1 and paths == 1
    raise ValueError(
        f"The state {reprlib.repr(x)} is never left, so the data say nothing of its row.{others} "
        "If the chain stays at such a state x, add the path [x, x]. Otherwise take x off the ends "
        "of the paths and out of states, or, if every move is possible, pass pseudocount=1."
        + f" {_UNPACK}"
        * could_be_a_path
    )


def read_runs(values: Any) -> Array:
    """Floats, with a row for each run."""
    if isinstance(values, str | Set | Mapping) or not isinstance(values, Iterable):
        raise TypeError(
            f"values has type {type(values).__name__}. Give a number for each step, such as the "
            ".array of a Metropolis sample."
        )
    runs = _floats(list(values) if isinstance(values, Iterator) else values)
    runs = runs.reshape(1, -1) if runs.ndim == 1 or runs.shape[1:] == (1,) else runs
    if runs.ndim != 2 or (runs.size and len(runs) > 10 * runs.shape[1]):
        raise ValueError(
            f"values has shape {runs.shape}. Give one run of numbers, or a row for each run. Of "
            "states with coordinates, take one: values[..., 0]. If the runs are columns, pass "
            "values.T. For very many short runs, pass values.mean(axis=1)."
        )
    _VALUES.check(runs.size, "This estimate", "Thin the run: values[..., ::10].")
    return runs


def _floats(values: Any) -> Array:
    try:
        array = values if isinstance(values, np.ma.MaskedArray) else np.asarray(values)
    except ValueError:
        raise ValueError("The runs differ in length. Cut them all to the shortest.") from None
    if array.dtype.kind in "biuf":
        return np.asarray(np.ma.filled(array.astype(float, copy=False), math.nan))
    floats = []
    for x in array.ravel().tolist():
        try:
            number = read_number(x, "A value") if isinstance(x, str) else x
            floats.append(math.nan if number is None else float(number))
        except (TypeError, ValueError):
            raise TypeError(
                f"values holds {reprlib.repr(x)}, which is not a real number. Turn each state into "
                "one with a function f of your own: [f(x) for x in path]."
            ) from None
    return np.reshape(floats, array.shape)
