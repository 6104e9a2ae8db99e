"""Data as people pass them: observed paths, and the values along simulated runs."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, MEMORY, States, Vectors, labels, read_order, read_path
from lecturelib._core.data.numbers import Array, numbered
from lecturelib._core.reading.arguments import read_number
from lecturelib._core.reading.distributions import is_row

_UNPACK = "If these are separate paths, unpack them: fit_chain(*paths)."
_VALUES = MEMORY.per(80, "values")


def count_steps(
    paths: tuple[Any, ...], order: Any, pseudocount: Any
) -> tuple[States, Array, Array, Array]:
    """The states, the moves x -> y in order, and their counts, scaled so that they are whole."""
    if not paths:
        raise TypeError('Give at least one path, such as fit_chain("aabab").')
    observed = list(map(_read_observed, paths))
    states = _states(list(dict.fromkeys(x for seen, _ in observed for x in seen)), order, paths)
    n, extra = len(states), _read_pseudocount(pseudocount, len(states))
    pieces = []
    for seen, which in observed:
        is_in_order = tuple(seen) == states.labels
        path = which if is_in_order else states.places(seen)[which]
        pieces.append(path[:-1].astype(np.int64) * n + path[1:])  # The step x -> y is nx + y.
    steps = np.concatenate(pieces)
    if extra or n * n <= 2 * len(steps):
        counts = np.bincount(steps, minlength=n * n)
        counts = counts.astype(object) * extra.denominator + extra.numerator if extra else counts
        counts = counts[moves := counts.astype(bool).nonzero()[0]]  # Booleans are quicker to scan.
    else:
        moves, counts = np.unique(steps, return_counts=True)
    x, y = np.divmod(moves, n)
    if stuck := [states.labels[k] for k in (np.bincount(x, minlength=n) == 0).nonzero()[0]]:
        raise ValueError(_never_left(stuck, len(paths)))
    return states, x, y, counts


def _states(seen: list[Any], order: Any, paths: tuple[Any, ...]) -> States:
    """Those that were given, or else those that were seen on the paths, put in order."""
    gap = "Cut the path at each gap, and give every piece as a path of its own."
    labels.refuse_missing(seen, gap)
    if (states := read_order(order)) is not None:
        return states
    written = {None, "", *labels.MISSING_TEXT}
    labels.refuse_missing(seen, f"{gap} If it is a state, list it in states.", written)
    labels.refuse_twins(seen, "Clean the data, or if both are states, list them in states.")
    rank: dict[Any, int] = {}
    for kind in (getattr(path, "dtype", None) for path in paths):
        if getattr(kind, "ordered", type(kind).__name__ == "Enum"):  # Of pandas, or of Polars.
            rank |= {x: k for k, x in enumerate(getattr(kind, "categories", ()))}
    if all(x in rank for x in seen):
        return States(sorted(seen, key=rank.__getitem__))
    return States(labels.sorted_if_possible(seen))


def _read_observed(path: Any) -> tuple[list[Any], Array]:
    """The labels on a path, and which of them stands at each time."""
    if type(path).__name__.endswith("GroupBy"):
        code = "fit_chain(*(group[name] for _, group in table.groupby(key)))"
        raise TypeError(f"The path is a grouped table. Give each group's column as a path: {code}.")
    if len(getattr(path, "columns", ())) > 1:
        remedy = "Give table[name], or if a state takes two, zip(table[first], table[second])."
        raise TypeError(f"The path is a table of several columns. {remedy}")
    kind = getattr(path, "dtype", None)
    is_whole = isinstance(kind, np.dtype) and kind.kind in "biu" and not np.ma.isMA(path)
    if is_whole and path.ndim == 1 and len(path):
        return numbered(np.asarray(path))
    if hasattr(path, "columns") or hasattr(path, "to_pylist"):
        path = np.asarray(path).ravel()
    states = read_path(path := list(path) if isinstance(path, Iterator) else path)
    # Unlike a path of known states, this cannot show by its labels how it was meant.
    is_simulated = isinstance(path, Vectors) or getattr(path, "ndim", 1) == 2
    if not is_simulated and (is_row(next(iter(path))) or list in map(type, states)):
        raise TypeError(f"A path holds lists. {_UNPACK} If they are states, write them as tuples.")
    places = {x: k for k, x in enumerate(dict.fromkeys(states))}
    return list(places), np.fromiter(map(places.__getitem__, states), np.intp, len(states))


def _read_pseudocount(given: Any, n: int) -> Fraction:
    """Exact, where 0.1 means 1/10 and not the nearest float."""
    if (count := read_number(given, "pseudocount")) < 0:
        raise ValueError(f"pseudocount is {given}. Give 0 or more.")
    remedy = "Merge the rare states into one, or leave the pseudocount out."
    LISTED.check(n * n if count else 0, f"A pseudocount on {n:,} states", remedy)
    return Fraction(str(count)) if isinstance(count, float) else count


def _never_left(stuck: list[Any], paths: int) -> str:
    """Why no row is invented for a state from which no step was seen."""
    x, others = stuck[0], f" Nor is {labels.listed(stuck[1:])}." * (len(stuck) > 1)
    unpack = f" {_UNPACK}" * (isinstance(x, tuple | str) and len(x) > 1 and paths == 1)
    return (
        f"The state {reprlib.repr(x)} is never left, so the data say nothing of its row.{others} "
        "If the chain stays at such a state x, add the path [x, x]. Otherwise take x off the ends "
        f"of the paths and out of states, or if every move is possible, pass pseudocount=1.{unpack}"
    )


def read_runs(values: Any) -> Array:
    """Floats, with a row for each run."""
    if isinstance(values, str | Set | Mapping) or not isinstance(values, Iterable):
        remedy = "Give a number for each step, such as the .array of a Metropolis sample."
        raise TypeError(f"values has type {type(values).__name__}. {remedy}")
    values = list(values) if isinstance(values, Iterator) else values
    try:
        runs = values if isinstance(values, np.ma.MaskedArray) else np.asarray(values)
    except ValueError:
        raise ValueError("The runs differ in length. Cut them all to the shortest.") from None
    if runs.dtype.kind not in "biuf":
        runs = np.reshape(list(map(_float, runs.ravel().tolist())), runs.shape)
    runs = np.asarray(np.ma.filled(runs.astype(float, copy=False), np.nan))
    runs = runs.reshape(1, -1) if runs.ndim == 1 or runs.shape[1:] == (1,) else runs
    if runs.ndim != 2 or (runs.size and len(runs) > 10 * runs.shape[1]):
        raise ValueError(
            f"values has shape {runs.shape}. Give one run of numbers, or a row for each run. Of "
            "states with coordinates, take one: values[..., 0]. If the runs are columns, pass "
            "values.T. For very many short runs, pass values.mean(axis=1)."
        )
    _VALUES.check(runs.size, "This estimate", "Thin the run: values[..., ::10].")
    return runs


def _float(x: Any) -> float:
    try:
        return np.nan if x is None else float(read_number(x, "") if isinstance(x, str) else x)
    except (TypeError, ValueError):
        remedy = "Turn each state into one with a function f of your own: [f(x) for x in path]."
        raise TypeError(f"values holds {reprlib.repr(x)}, not a real number. {remedy}") from None
