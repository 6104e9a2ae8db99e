"""A path as an array of states, which NumPy treats as its reader would expect, or else refuses."""

import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from functools import reduce
from itertools import islice
from numbers import Integral, Real
from operator import getitem
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import ENTRY, MEMORY, OBJECT
from lecturelib._core.data.labels import is_miswritten
from lecturelib._core.data.numbers import Array, objects

KEEP_LESS = "Keep less: a number from each state with record=, or fewer states with every=."
_MEASURE = "Turn each into a number with a function f of your own: [f(x) for x in path]."
_ALONG_TIME = "sum cumsum mean var std max min argmax argmin ptp median quantile percentile average"
# NumPy would take each state for one truth value, or open the states that it is asked to find.
_UNDEFINED = (np.count_nonzero, np.isin)
_PLAIN = (int, float, np.number, np.bool_)


def read_path(path: Any) -> list[Any]:
    """The states on a path. One given as a list or an array, as a coloring may be, is a tuple."""
    if hasattr(path, "columns") or hasattr(path, "to_pylist"):  # A table, or an Arrow array.
        path = np.asarray(path)
        path = path[:, 0] if path.shape[1:] == (1,) else path
    if isinstance(path, Set | Mapping) or not isinstance(path, Iterable):
        remedy = "Give the states visited, such as chain.simulate(...), or a sample's .path."
        raise TypeError(f"The path has type {type(path).__name__}. {remedy}")
    states = path.tolist() if isinstance(path, np.ndarray) else list(path)
    if not states:
        raise ValueError("The path is empty. Give at least its first state.")
    return list(map(as_label, states)) if isinstance(states[0], list | np.ndarray) else states


def as_label(x: Any) -> Any:
    """A tuple for a list or an array."""
    x = x.ravel().tolist() if isinstance(x, np.ndarray) else x
    return tuple(x) if isinstance(x, list) else x


def recorded(kept: Iterator[Any], count: int, record: Callable[[Any], Any] | None) -> Array:
    """The start and so many more states, or the record of each, if memory allows."""
    kept = kept if record is None else map(record, kept)
    path = [next(kept)]
    while True:  # States may grow.
        each = max(ENTRY, 8 + size_of(path[-1]))
        MEMORY.per(each, "steps").check(count, "This path", KEEP_LESS)
        if not (more := list(islice(kept, 1024))):
            break
        path += more
    if (array := label_array(path)).dtype != object:
        return array
    # Plain numbers take their common type, as when a walk on the reals starts from 0.
    kinds = set(map(type, path))
    is_plain = kinds != {int} and all(issubclass(kind, _PLAIN) for kind in kinds - {np.ndarray})
    is_plain = is_plain and not (np.ndarray in kinds and any(map(np.ndim, path)))
    return np.array(path) if is_plain else array


def size_of(x: Any) -> int:
    """About how many bytes a state takes, judging its items by the first."""
    if hasattr(x, "add_edge"):
        return int(OBJECT * (len(x) + x.number_of_edges()))
    if isinstance(x, np.ndarray):
        return 128 + x.nbytes
    items = x.values() if isinstance(x, dict) else x if isinstance(x, list | tuple | Set) else ()
    first = next(iter(items), 0)
    return sys.getsizeof(x) + (0 if isinstance(first, int | str) else len(items) * size_of(first))


def label_array(labels: Sequence[Any]) -> Array:
    """A 1-d array: of ints, floats or booleans if all the labels are such, or else of objects."""
    kinds = set(map(type, labels))
    if all(issubclass(kind, float | np.floating) for kind in kinds):
        return np.array(labels, dtype=float)
    with suppress(OverflowError):
        if all(kind is int or issubclass(kind, np.integer) for kind in kinds):
            return np.fromiter(labels if kinds == {int} else map(int, labels), np.int64)
    if kinds <= {bool, np.bool_}:
        return np.array(labels, bool)
    vectors = any(issubclass(kind, tuple | list | np.ndarray | np.generic) for kind in kinds)
    return objects(labels).view(Vectors if vectors else np.ndarray)


def stacked(path: Array, exact: bool = False) -> Array:
    """The states of a path as one numeric array, with a row for each."""
    try:
        rows = np.array(path.tolist())
    except ValueError:
        fault = f"The states differ in length: the last is {reprlib.repr(path[-1])}."
        hint = "If a proposal adds to a list, note that + joins lists: start from an array."
        raise TypeError(f"{fault} {hint} {_MEASURE}") from None
    if rows.dtype.kind in "biufc":
        return rows
    if rows.dtype == object and all(isinstance(x, Real) for x in rows.flat):
        return rows if exact else rows.astype(float)
    fault = f"The states, such as {reprlib.repr(path[-1])}, are not numbers or arrays of one shape."
    raise TypeError(f"{fault} {_MEASURE}")


class Vectors(np.ndarray[Any, Any]):
    """A 1-d array of states that are tuples, lists or arrays.

    `==` and `in` compare whole states, `path[:, 0]` is a coordinate, and arithmetic works on each.
    As plain objects, tuples would be joined, sorted like words, and never equal to a tuple.
    """

    def __getitem__(self, key: Any) -> Any:
        if type(key) is not tuple or len(key) <= self.ndim or any(k is None for k in key):
            return super().__getitem__(key)
        chosen = super().__getitem__(key[0])
        if isinstance(key[0], Integral):
            return _coordinate(chosen, key[1:])
        values = (_coordinate(x, key[1:]) for x in chosen)
        return recorded(values, 0, None) if len(chosen) else chosen

    def __iter__(self) -> Iterator[Any]:
        return iter(np.asarray(self))

    def __eq__(self, other: Any) -> Any:
        states = list(map(as_label, self.ravel().tolist()))
        is_as_long = isinstance(other, np.ndarray | list) and len(other) == len(states)
        if is_as_long and not all(map(np.isscalar, other)):
            return np.array([x == as_label(y) for x, y in zip(states, other, strict=True)], bool)
        other = as_label(other)
        if all(is_miswritten(other, x) for x in states) and states:
            raise TypeError(f"{other!r} is never a state. Write it like {states[0]!r}.")
        return np.array([x == other for x in states], bool).reshape(self.shape)

    def __ne__(self, other: Any) -> Any:
        return ~(self == other)

    def __contains__(self, state: Any) -> bool:
        return bool((self == state).any())

    def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
        rows = (stacked(x, exact=True) if isinstance(x, Vectors) else x for x in inputs)
        if ufunc in (np.equal, np.not_equal) or isinstance(options.get("out", [0])[0], Vectors):
            raise TypeError("Compare states with ==, and compute with np.array(path.tolist()).")
        return getattr(ufunc, method)(*rows, **options)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        if function in _UNDEFINED:
            raise TypeError("Test the states one by one: [x in states for x in path].")
        if (name := function.__name__.replace("am", "m")) in _ALONG_TIME.split() and args:
            return _along_time(name)(*args, **options)
        return super().__array_function__(function, types, args, options)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __str__(self) -> str:
        return str(np.asarray(self))


def _coordinate(x: Any, place: tuple[Any, ...]) -> Any:
    is_plain = not isinstance(x, np.ndarray) and all(isinstance(k, Integral | slice) for k in place)
    return reduce(getitem, place, x) if is_plain else np.asarray(x)[place]


def _along_time(name: str) -> Callable[..., Any]:
    def summary(path: Array, *args: Any, **options: Any) -> Any:
        has_axis = len(args) > (name in ("quantile", "percentile"))
        options |= {} if has_axis or options.get("axis") else {"axis": 0}
        result = getattr(np, name)(stacked(path, exact=True), *args, **options)
        return objects(result) if name == "cumsum" else result

    return summary


for _name in filter(np.ndarray.__dict__.__contains__, _ALONG_TIME.split()):
    setattr(Vectors, _name, _along_time(_name))
