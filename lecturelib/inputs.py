"""Names for what the package takes. They appear in its signatures, and can annotate yours."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

import numpy as np


class Table(Protocol):
    """An array, a series or a data frame of NumPy, SciPy, pandas, Polars, Arrow or SymPy."""

    @property
    def shape(self) -> tuple[int, ...]: ...


Real: TypeAlias = int | float | Fraction | Decimal | str | np.number[Any]
"""A number. A string such as `"2/9"` or `"0.25"` is read exactly."""

State: TypeAlias = Hashable
"""The label of a state, such as a number, a string, a tuple or a frozenset."""

StateSet: TypeAlias = State | Set[Any] | list[Any] | range | Callable[[Any], object]
"""One state, a collection of states, or a function that says yes or no to each state."""

Distribution: TypeAlias = Mapping[Any, Real] | Sequence[Real] | Table
"""The probability of each state: a mapping by state, or a list or an array in state order."""

Start: TypeAlias = State | Distribution
"""The first state, or its distribution."""

Values: TypeAlias = Distribution | Callable[[Any], Real | np.bool_]
"""A number for each state: a mapping, a function, or a list or an array in state order."""

TransitionMatrix: TypeAlias = Mapping[Any, Mapping[Any, Real]] | Iterable[Iterable[Real]] | Table
"""A row for each state: a list of rows, a dict of dicts, an array or a data frame."""

SpinState: TypeAlias = Sequence[Any] | Mapping[Any, Any] | Table
"""A spin for each vertex: a tuple in the order of the vertices, or a dict by vertex."""


ColoringLike: TypeAlias = Sequence[int] | Mapping[Any, int] | np.ndarray[Any, Any]
"""A color for each vertex: a tuple, list or array in the graph's order, or a dict by vertex."""


Record: TypeAlias = Callable[[Any], object]
"""A function of the state, whose values a path keeps in place of the states."""


NextStates: TypeAlias = Mapping[Any, Real] | Iterable[tuple[Any, Real]]
"""What a rule returns: a dict from state to probability, or a list of such pairs, which add up."""

# In quotes, so that a browser need not load numpy.random until something is random.
Seed: TypeAlias = (
    "int | np.integer[Any] | Sequence[int] | np.random.Generator | np.random.BitGenerator"
    " | np.random.SeedSequence | None"
)
"""A seed or a generator, as for `numpy.random.default_rng`. With `None`, each call differs."""
