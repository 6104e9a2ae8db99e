"""The labels of states, and their positions."""

import reprlib
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import compress
from typing import Any, SupportsIndex

import numpy as np

from lecturelib._core.data.labels import listed, natives, refuse_missing
from lecturelib._core.data.numbers import Array
from lecturelib._core.data.paths import label_array


class States:
    """Distinct hashable labels, in order."""

    def __init__(self, labels: Iterable[Any], *, are_distinct: bool = False) -> None:
        if hasattr(labels, "to_pylist"):  # Arrow's own scalars equal no label.
            labels = labels.to_pylist()
        if isinstance(labels, np.ndarray) and labels.ndim == 2:
            labels = map(tuple, labels.tolist())
        self._given = labels if isinstance(labels, range) else natives(tuple(labels))
        if isinstance(labels, range):
            return
        try:
            distinct = len(self) if are_distinct else len(self.positions)
        except TypeError as error:
            raise TypeError(f"A state must be hashable ({error}). Use tuples for lists.") from None
        refuse_missing(self.labels, "Drop it, or give it a name.")
        if distinct < len(self.labels):
            [(twice, _)] = Counter(self.labels).most_common(1)
            raise ValueError(f"The state {twice!r} is listed twice. Give each its own label.")

    @cached_property
    def labels(self) -> tuple[Any, ...]:
        """Listing a long range is slow, and many answers name no state."""
        return tuple(self._given)

    @cached_property
    def positions(self) -> dict[Any, int]:
        return dict(zip(self.labels, range(len(self.labels)), strict=True))

    def __len__(self) -> int:
        return len(self._given)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels)

    def __contains__(self, label: object) -> bool:
        try:
            return label in self.positions
        except TypeError:
            return False

    def label(self, position: SupportsIndex) -> Any:
        return self._given[position]

    def position(self, label: Any) -> int:
        if label not in self:
            hint = "" if isinstance(label, Hashable) else " A label cannot be a list, set or array."
            given, known = reprlib.repr(label), listed(self.labels)
            raise ValueError(f"{given} is not a state. The states are {known}.{hint}")
        return self.positions[label]

    def only(self, kept: Array) -> "States":
        states = States(compress(self._given, kept.tolist()), are_distinct=True)
        states.doubt = self.doubt
        return states

    def places(self, labels: Collection[Any]) -> Array:
        with suppress(KeyError, TypeError):  # The slower way below names the fault.
            return np.fromiter(map(self.positions.__getitem__, labels), np.intp, len(labels))
        return np.array(list(map(self.position, labels)))

    def mask(self, labels: Collection[Any]) -> Array:
        chosen = np.zeros(len(self), dtype=bool)
        chosen[self.places(labels)] = True
        return chosen

    @cached_property
    def array(self) -> Array:
        return label_array(self.labels)

    def is_shuffled(self, first: int) -> bool:
        """Whether the labels are first, first + 1, ... in some other order."""
        run = range(first, first + len(self))
        is_run = self.labels != tuple(run) and all(k in self.positions for k in run)
        return is_run and bool not in map(type, self.labels)

    @cached_property
    def doubt(self) -> str:
        """Why a list with a value for each state could be meant in another order, if it could."""
        is_range = isinstance(self._given, range)
        return "" if is_range or not self.is_shuffled(0) else "its places are labels too"

    def stamped(self, array: Array) -> Array:
        """The array, or its rows, in this order. If that is in doubt, the array's type says so."""
        stamp = {"order": self.labels} if self.doubt else None
        return array.astype(np.dtype(array.dtype, metadata=stamp)) if stamp else array

    def require_one_order(self, given: Any, values: list[Any], name: str) -> None:
        """Refuse a value for each state, without labels, that could be read in two ways."""
        stamp = given.dtype.metadata or {} if isinstance(given, np.ndarray) else {}
        if self.doubt and stamp.get("order") != self.labels and any(x != values[0] for x in values):
            fault = f"the order is {listed(self.labels)}, but {self.doubt}"
            raise ValueError(f"{name} can be read in two ways: {fault}. Give a dict by label.")


def read_order(labels: Any) -> States | None:
    """The argument `states`, which may be left out."""
    if labels is None:
        return None
    if isinstance(labels, set | frozenset) or not isinstance(labels, Iterable):
        raise TypeError("states must list the labels in the order of the rows. Give a list.")
    states = States(labels)
    states.doubt = ""  # The reader typed this order.
    return states
