"""From the user's container to states and moves."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any

import numpy as np

from lecturelib._arguments import number
from lecturelib._limits import Limit
from lecturelib.finite._moves import DENSE, ROUNDING, Moves
from lecturelib.finite._numbers import packed, whole
from lecturelib.finite._states import States, listed

STATES = Limit(10_000_000, "states")

_USE_SPARSE = "Give a SciPy sparse matrix or a dict of dicts."


def read_matrix(P: Any, labels: Iterable[Any] | None) -> tuple[States, Moves]:
    """The nonzero entries of a square table, which need not be stochastic yet."""
    if isinstance(labels, set | frozenset) or not isinstance(labels, Iterable | None):
        raise TypeError("states must list the labels in the order of the rows. Give a list.")
    states = None if labels is None else States(labels)
    if hasattr(P, "tocoo"):
        return _sparse(P, states)
    if hasattr(P, "columns") and hasattr(P, "index"):
        return _frame(P, states)
    if hasattr(P, "adj"):
        raise TypeError("P is a graph, not a matrix. For the walk on it, use random_walk(graph).")
    if isinstance(P, Mapping):
        states = _matching(States(P), states)
        return states, _entries([P[x] for x in states.labels], states)
    if isinstance(P, np.ndarray):
        states = _square(P.shape, states)
        return states, _dense(P, states)
    rows = _sequence(P.tolist() if hasattr(P, "tolist") else P, "P", "a list of rows")
    states = _square((len(rows), len(rows)), states)
    if hasattr(rows[0], "items"):
        return states, _entries(rows, states)
    return states, _rows(rows, states)


def rounding_of(kinds: Iterable[Any]) -> float:
    """The relative error of the least precise of some number types."""
    errors = (float(np.finfo(kind).eps) for kind in kinds if issubclass(kind, np.floating))
    return max([ROUNDING, *errors])


def _square(shape: tuple[int, ...], states: States | None) -> States:
    if 0 in shape:
        raise ValueError("P is empty. A chain needs at least one state.")
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"P has shape {shape}. Give a square matrix: a row and a column a state.")
    if states is None:
        STATES.check(shape[0], "This chain", "For a chain given by a rule, use CountableChain.")
        return States(range(shape[0]))
    if len(states) != shape[0]:
        raise ValueError(f"P has {shape[0]} rows, but states has {len(states)}. Give one a row.")
    return states


def _matching(own: States, states: States | None) -> States:
    """The states of a table that has its own labels, which `states` can only put in order."""
    if states is not None and states.positions.keys() != own.positions.keys():
        raise ValueError(
            f"The rows of P are {listed(own.labels)}, but states has {listed(states.labels)}. "
            "Give the same labels, or leave states out."
        )
    return _square((len(own), len(own)), states or own)


def _sequence(items: Any, name: str, wanted: str) -> Any:
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise TypeError(f"{name} has type {type(items).__name__}. Give {wanted}.")
    return items if isinstance(items, list | tuple | np.ndarray) else list(items)


def _sparse(P: Any, states: States | None) -> tuple[States, Moves]:
    states, entries = _square(P.shape, states), P.tocoo(copy=True)
    if entries.dtype == bool:
        entries.sum_duplicates()  # True and True make True, as in P.toarray().
    if entries.dtype.kind == "c":
        raise TypeError("P holds complex numbers. Give real ones, such as P.real.")
    exact = entries.dtype.kind != "f"
    values = whole(entries.data, exact) if exact else entries.data.astype(float)
    rounding = rounding_of([entries.dtype.type])
    return states, Moves.of(len(states), entries.row, entries.col, values, rounding)


def _frame(P: Any, states: States | None) -> tuple[States, Moves]:
    rows, columns = States(P.index), States(P.columns)
    if rows.positions.keys() != columns.positions.keys():
        raise ValueError(
            f"The rows of P are {listed(rows.labels)}, but its columns are "
            f"{listed(columns.labels)}. Give both the same labels, or pass P.to_numpy()."
        )
    unlabeled = rows.labels == tuple(range(len(rows)))
    if unlabeled and states is not None and states.positions.keys() != rows.positions.keys():
        order, states = rows, _square(P.shape, states)
    else:
        order = states = _matching(rows, states)
    down, across = ([own.positions[x] for x in order.labels] for own in (rows, columns))
    # Column by column, because a frame's common type would hide the precision of each.
    table = [P.iloc[:, j].to_numpy()[down] for j in across]
    if len({column.dtype for column in table}) == 1:
        return states, _dense(np.column_stack(table), states)
    return states, _rows(list(zip(*table, strict=True)), states)


def _dense(P: Any, states: States) -> Moves:
    DENSE.check(len(P), "A dense matrix", _USE_SPARSE)
    if np.any(getattr(P, "mask", False)):
        raise ValueError("P has masked entries. If they are zeros, pass P.filled(0).")
    P = np.asarray(P)
    if P.dtype.kind == "f":
        return Moves.of_dense(P.astype(float, copy=False), rounding_of([P.dtype.type]))
    if P.dtype.kind in "biu":
        moves = Moves.of_dense(P)
        return Moves(moves.starts, moves.targets, whole(moves.values, exact=True))
    return _rows(P.tolist(), states)


def _rows(rows: Any, states: States) -> Moves:
    n = len(states)
    DENSE.check(n, "A dense matrix", _USE_SPARSE)
    rows = [
        _sequence(row, f"Row {x!r}", "a list of numbers")
        for x, row in zip(states.labels, rows, strict=True)
    ]
    for x, row in zip(states.labels, rows, strict=True):
        if len(row) != n:
            raise ValueError(
                f"Row {x!r} has length {len(row)}, but P has {n} rows. Make it square."
            )
    kinds = {kind for row in rows for kind in set(map(type, row))}
    if kinds <= {float, np.float64, int} and kinds != {int}:
        with suppress(OverflowError):  # The slower way below names the entry.
            return Moves.of_dense(np.array(rows, dtype=float))
    entries = [
        (i, j, p)
        for i, row in enumerate(rows)
        for j, p in enumerate(row)
        if type(p) is not int or p  # Skip plain zeros. A zero such as 0.0 makes the chain float.
    ]
    return _numbers(entries, states)


def _entries(rows: Any, states: States) -> Moves:
    entries = []
    for i, (x, row) in enumerate(zip(states.labels, rows, strict=True)):
        if not hasattr(row, "items"):
            raise TypeError(f"Row {x!r} is not a mapping. Write it as {{next state: probability}}.")
        for y, p in row.items():
            if y in states.positions:
                entries.append((i, states.positions[y], p))
            elif number(p, f"P[{x!r}, {y!r}]") != 0:
                raise ValueError(
                    f"Row {x!r} leads to {y!r}, which has no row. If the chain stays there, "
                    f"add the loop {y!r}: {{{y!r}: 1}}."
                )
    return _numbers(entries, states)


def _numbers(entries: list[tuple[int, int, Any]], states: States) -> Moves:
    sources, targets, given = zip(*entries, strict=True) if entries else ((), (), ())
    try:
        values = [number(p, "An entry") for p in given]
    except (TypeError, ValueError):
        for i, j, p in entries:  # Naming every entry is slow, so it waits for a fault.
            number(p, f"P[{states.labels[i]!r}, {states.labels[j]!r}]")
        raise
    positions = np.array([sources, targets], dtype=np.int64)
    rounding = rounding_of(set(map(type, given)))
    return Moves.of(len(states), positions[0], positions[1], packed(values), rounding)
