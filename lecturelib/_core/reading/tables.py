"""From the user's table to the states and the transition matrix."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import chain
from numbers import Number
from typing import Any

import numpy as np

from lecturelib._core.data import DENSE, MEMORY, OBJECT, Matrix, Numbers, States, listed, read_order
from lecturelib._core.data.labels import refuse_twins
from lecturelib._core.data.numbers import ROUNDING, answer, number_text
from lecturelib._core.reading.arguments import RESIDUE, read_number, read_numbers, rounding_of
from lecturelib._core.reading.distributions import SHORT_ROW, added_up, is_one, residues, sum_text
from lecturelib._core.reading.frames import check_totals, read_frame

_COUNT_STEPS = "For the chain that fits a path P, use fit_chain(P)."
_STATES = MEMORY.per(OBJECT, "states")


def read_chain(P: Any, labels: Any, normalize: bool) -> tuple[States, Matrix]:
    """The states, and a matrix whose rows sum to 1."""
    states, table = _table(P, read_order(labels))
    table = _nonnegative(table, states, 0 if normalize or table.is_exact else RESIDUE)
    # Rows that sum to 1 leave no room for totals, unless the table has scaled those too.
    check_totals(table, states, is_insisted=labels is not None or not normalize)
    lengths = table.lengths
    if lengths.all() and normalize:
        return states, table.normalized()
    with np.errstate(over="ignore"):
        sums = np.add.reduceat(table.entries, table.starts[:-1]) if lengths.all() else None
        if sums is None or not is_one(sums, lengths, table.rounding).all():
            raise ValueError(_fault_in_sums(table, states, normalize, isinstance(P, Mapping)))
    return states, table if table.rounding == ROUNDING else table.normalized()


def _table(P: Any, states: States | None) -> tuple[States, Matrix]:
    if hasattr(P, "tocoo"):
        return _sparse(P, states)
    if hasattr(type(P), "collect"):  # Even asking a query for its columns can be slow.
        raise TypeError("P is a query, not a table. Give its result, P.collect().")
    if hasattr(P, "columns"):
        return _frame(P, states)
    if hasattr(P, "adj"):
        raise TypeError("P is a graph, not a matrix. For the walk on it, use random_walk(graph).")
    if getattr(getattr(P, "index", None), "nlevels", 1) == 2:
        raise TypeError("P lists pairs of states. For their table, pass P.unstack(fill_value=0).")
    if isinstance(P, Mapping):
        states = _matching(States(P), states)
        return states, _mappings([added_up(P[x]) for x in states.labels], states)
    if isinstance(P, np.ndarray) and not (P.ndim == 1 and P.size):
        states = _square(P.shape, states)
        return states, _dense(P, states)
    if isinstance(P, str):
        remedy = f"For a file, pass pandas.read_csv(P, index_col=0). {_COUNT_STEPS}"
        raise TypeError(f"P has type str: a path of letters or a file, not a matrix. {remedy}")
    rows = _sequence(P.tolist() if hasattr(P, "tolist") else P, "P", "a list of rows")
    if len(rows) and _is_flat(rows):
        kind = ValueError if isinstance(P, np.ndarray) else TypeError
        sign = f"Row 0 has type {type(rows[0]).__name__}."
        raise kind(f"P is a path or a single row, not a matrix. {sign} {_COUNT_STEPS}")
    states = _square((len(rows), len(rows)), states)
    return states, (_mappings if hasattr(rows[0], "items") else _dense)(rows, states)


def _is_flat(rows: Any) -> bool:
    """Whether the items are labels. Tuples are, if they could not be the rows of a square."""
    if isinstance(rows[0], tuple):
        return len(rows) > 2 * len(rows[0]) and set(map(type, rows)) == {tuple}
    return isinstance(rows[0], str | Number | np.generic | frozenset)


def _square(shape: tuple[int, ...], states: States | None) -> States:
    if 0 in shape:
        raise ValueError("P is empty. A chain needs at least one state.")
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"P has shape {shape}. Give a square matrix: a row and a column a state.")
    if states is None:
        _STATES.check(shape[0], "This chain", "For a chain given by a rule, use CountableChain.")
        return States(range(shape[0]))
    if len(states) != shape[0]:
        raise ValueError(f"P has {shape[0]} rows, but states has {len(states)}. Give one a row.")
    return states


def _matching(own: States, states: States | None) -> States:
    """The states of a table that has its own labels, which `states` can only put in order."""
    if states is None:
        refuse_twins(own.labels, "Correct it, or if both are states, list them in states.")
    elif states.positions.keys() != own.positions.keys():
        fault = f"The rows of P are {listed(own.labels)}, but states has {listed(states.labels)}."
        raise ValueError(f"{fault} Give the same labels, or leave states out.")
    return _square((len(own), len(own)), states or own)


def _sequence(items: Any, name: str, wanted: str) -> Any:
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise TypeError(f"{name} has type {type(items).__name__}. Give {wanted}.")
    return items if isinstance(items, list | tuple | np.ndarray) else list(items)


def _sparse(P: Any, states: States | None) -> tuple[States, Matrix]:
    states, rounding = _square(P.shape, states), rounding_of([P.dtype.type])
    if P.dtype.kind == "c":
        raise TypeError("P holds complex numbers. Give real ones, such as P.real.")
    if P.dtype == bool or (P.format == "csr" and P.dtype == float):
        return states, Matrix.of_sparse(P.tocsr(copy=True))  # There True and True make True.
    entries = P.tocoo()
    values = Numbers(entries.data.astype(float) if entries.dtype.kind == "f" else entries.data)
    return states, Matrix.of(len(states), entries.row, entries.col, values, rounding)


def _frame(P: Any, states: States | None) -> tuple[States, Matrix]:
    own, columns = read_frame(P)
    if states is not None and own.labels == tuple(range(len(own))) and set(states) != set(own):
        own = _square((len(own), len(own)), states)  # The rows had only numbers, and get names.
    states = _matching(own, states)
    places = own.places(states.labels)
    # Column by column, because a frame's common type would hide the precision of each.
    columns = [columns[j][places] for j in places]
    if len({column.dtype for column in columns}) == 1:
        return states, _dense(np.column_stack(columns), states)
    return states, _dense(list(zip(*columns, strict=True)), states)


def _dense(P: Any, states: States) -> Matrix:
    """From a square array, or a list of rows."""
    DENSE.check(n := len(P), "A dense matrix", "Give a SciPy sparse matrix or a dict of dicts.")
    if isinstance(P, np.ndarray):
        if np.any(getattr(P, "mask", False)):
            raise ValueError("P has masked entries. If they are zeros, pass P.filled(0).")
        if P.dtype.kind in "biuf":
            array = np.asarray(P, float if P.dtype.kind == "f" else None)
            return Matrix.of_dense(array, rounding_of([P.dtype.type]))
        P = P.tolist()
    rows = [_sequence(P[i], f"Row {x!r}", "a list of numbers") for i, x in enumerate(states)]
    for x, row in zip(states, rows, strict=True):
        if len(row) != n:
            raise ValueError(f"Row {x!r} has length {len(row)}, not {n}. Make P square.")
    kinds = {kind for row in rows for kind in set(map(type, row))}
    if kinds <= {float, np.float64, int} and kinds != {int}:
        with suppress(OverflowError):  # The slower way below names the entry.
            return Matrix.of_dense(np.array(rows, dtype=float))
    # Skip the zeros that are ints. A zero such as 0.0 makes the chain float.
    kept = [[j for j, p in enumerate(row) if type(p) is not int or p] for row in rows]
    given = [row[j] for row, places in zip(rows, kept, strict=True) for j in places]
    return _entries(np.arange(n).repeat(list(map(len, kept))), list(chain(*kept)), given, states)


def _mappings(rows: Any, states: States) -> Matrix:
    x, y, given, place = [], [], [], states.positions
    for i, (label, row) in enumerate(zip(states.labels, rows, strict=True)):
        if not hasattr(row, "items"):
            raise TypeError(f"Row {label!r} is not a mapping. Give {{next state: probability}}.")
        for z, p in row.items():
            if (j := place.get(z)) is not None:
                x.append(i)
                y.append(j)
                given.append(p)
            elif read_number(p, f"P[{label!r}, {z!r}]") != 0:
                remedy = f"If the chain stays there, add the loop {z!r}: {{{z!r}: 1}}."
                raise ValueError(f"Row {label!r} leads to {z!r}, which has no row. {remedy}")
    return _entries(x, y, given, states)


def _entries(x: Any, y: Any, given: list[Any], states: States) -> Matrix:
    values, rounding = read_numbers(given, lambda k: _entry(given[k], states, x[k], y[k]))
    return Matrix.of(len(states), np.array(x, int), np.array(y, int), values, rounding)


def _entry(p: Any, states: States, i: int, j: int) -> str:
    """The name of an entry, unless it is missing, as a pivot table leaves it."""
    name = f"P[{states.labels[i]!r}, {states.labels[j]!r}]"
    if isinstance(p, float | np.floating) and np.isnan(p):
        raise ValueError(f"{name} is nan. Give a finite number: 0 if that step never happens.")
    return name


def _nonnegative(P: Matrix, states: States, least: float) -> Matrix:
    values = P.values.entries()
    signs = np.array([x.p > 0 for x in values]) if P.is_exact else values  # Quicker than x > 0.
    if len(values) == 0 or (signs.min() > -least and signs.max() < np.inf):
        return P
    for k in np.flatnonzero(values < 0 if P.is_exact else ~np.isfinite(values) | (values < least)):
        name = _entry(p := answer(values[k]), states, P.sources[k], P.targets[k])
        fault = f"{name} is {number_text(read_number(p, name))}."
        raise ValueError(f"{fault} A probability cannot be negative.")
    kept = values > 0
    for x in np.unique(P.sources[kept & (values < -least)]) if least else ():
        kept[P.starts[x] : P.starts[x + 1]] &= ~residues(values[P.starts[x] : P.starts[x + 1]])
    return P.only(kept)


def _fault_in_sums(P: Matrix, states: States, normalize: bool, is_dict: bool) -> str:
    rows, columns = (P.values.sum_by(ends, P.n).entries() for ends in (P.sources, P.targets))
    i = (is_one(rows, P.lengths, P.rounding) if P.lengths.all() else P.lengths).argmin()
    x = states.labels[i]
    fault = f"row {x!r} sums to {sum_text(rows[i])}, not 1."
    if not normalize and is_one(columns, P.n, P.rounding).all():
        fault += " The columns sum to 1, so transpose the matrix if steps go from column to row."
        return f"{fault} If it was scaled from counts, pass those, with normalize=True."
    if P.lengths[i] == 0:
        return f"{fault} If the chain stays there, give it a loop: a 1 from {x!r} to {x!r}."
    if is_dict and float(min(rows[i], 2)) < 0.98:
        return f"{fault} {SHORT_ROW}"
    if abs(float(min(rows[i], 2)) - 1) > 0.05:  # Too much for rounding.
        return f"{fault} Correct it, or to divide each row by its sum, pass normalize=True."
    return f'{fault} Write the entries as fractions ("1/3"), or pass normalize=True.'
