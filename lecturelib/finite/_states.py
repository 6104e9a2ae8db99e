"""The labels of states, and their positions."""

import reprlib
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lecturelib.finite._numbers import Array, objects


class States:
    """Distinct hashable labels, in order."""

    def __init__(self, labels: Iterable[Any]) -> None:
        if isinstance(labels, np.ndarray):
            labels = map(tuple, labels.tolist()) if labels.ndim == 2 else labels
        self.labels: tuple[Any, ...] = tuple(map(_native, labels))
        try:
            self.positions = {label: i for i, label in enumerate(self.labels)}
        except TypeError as error:
            raise TypeError(f"A state must be hashable ({error}). Use tuples for lists.") from None
        if len(self.positions) < len(self.labels):
            [(twice, _)] = Counter(self.labels).most_common(1)
            raise ValueError(f"The state {twice!r} is listed twice. Give each its own label.")

    def __len__(self) -> int:
        return len(self.labels)

    def __contains__(self, label: object) -> bool:
        try:
            return label in self.positions
        except TypeError:
            return False

    def position(self, label: Any) -> int:
        if label not in self:
            hint = "" if isinstance(label, Hashable) else " A label cannot be a list, set or array."
            raise ValueError(
                f"{reprlib.repr(label)} is not a state. The states are {listed(self.labels)}.{hint}"
            )
        return self.positions[label]

    def mask(self, labels: Iterable[Any]) -> Array:
        chosen = np.zeros(len(self), dtype=bool)
        chosen[[self.position(label) for label in labels]] = True
        return chosen

    @cached_property
    def array(self) -> Array:
        return label_array(self.labels)


def one_or_more(given: Any, known: Container[Any]) -> list[Any]:
    """A label or a collection of labels, as a list. The empty tuple means none."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if several and (given not in known or given == ()) else [given]


def read_path(path: Any) -> list[Any]:
    """The states on a path. One given as a list or an array, as a coloring may be, is a tuple."""
    if not isinstance(path, Iterable):
        raise TypeError(
            f"The path has type {type(path).__name__}. Give the states visited, such as "
            "chain.simulate(...), or the .path of a Metropolis sample."
        )
    states = path.tolist() if isinstance(path, np.ndarray) else list(path)
    if not states:
        raise ValueError("The path is empty. Give at least its first state.")
    if isinstance(states[0], list | np.ndarray):
        return [tuple(x.ravel().tolist() if isinstance(x, np.ndarray) else x) for x in states]
    return states


def _native(label: Any) -> Any:
    return label.item() if isinstance(label, np.number | np.str_ | np.bool_) else label


def label_array(labels: Sequence[Any]) -> Array:
    """A 1-d array: of ints or floats if all the labels are such, and otherwise of objects."""
    kinds = set(map(type, labels))
    if all(issubclass(kind, float | np.floating) for kind in kinds):
        return np.array(labels, dtype=float)
    integers = all(kind is int or issubclass(kind, np.integer) for kind in kinds)
    if integers and -(2**63) <= min(labels) <= max(labels) < 2**63:
        return np.array(labels, dtype=np.int64)
    return objects(labels)


def listed(labels: Sequence[Any], most: int = 8) -> str:
    shown = ", ".join(map(repr, labels[:most]))
    return shown if len(labels) <= most else f"{shown} and {len(labels) - most:,} more"
