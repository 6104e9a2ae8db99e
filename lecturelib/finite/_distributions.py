"""Distributions as people pass them, and the distance between two."""

import reprlib
from collections.abc import Iterable, Set
from typing import Any

import numpy as np

from lecturelib._arguments import Number, number
from lecturelib.finite._checking import RESIDUE, is_one, sum_text
from lecturelib.finite._display import number_text
from lecturelib.finite._moves import ROUNDING
from lecturelib.finite._numbers import ONE, ZERO, Array, floats, is_exact, packed, public
from lecturelib.finite._reading import rounding_of
from lecturelib.finite._states import States
from lecturelib.finite._vector import StateVector


def by_state(given: Any, states: States, name: str) -> list[Any]:
    """The values of a mapping, with 0 where it has none, or of a sequence in state order."""
    if hasattr(given, "items"):
        values = [0] * len(states)
        own = States(state for state, _ in given.items())
        # A pandas Series hands out Python floats, which would hide the precision of its own.
        entries = given.to_numpy() if hasattr(given, "to_numpy") else given.values()
        for state, value in zip(own.labels, entries, strict=True):
            values[states.position(state)] = value
        return values
    values = in_order(given, name)
    if len(values) != len(states):
        raise ValueError(
            f"{name} has {len(values)} entries, but there are {len(states)} states. "
            "Give one for each state, or a mapping from state to number."
        )
    return values


def in_order(given: Any, name: str) -> list[Any]:
    """The items of a sequence, of an iterator, or of an array with one row or column."""
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        shown = " ".join(reprlib.repr(given).split())
        raise TypeError(f"{name} is {shown}. Give a mapping by state, or a list in state order.")
    if isinstance(given, np.ndarray) and given.size in (*given.shape, 1):
        return list(np.asarray(given).ravel())
    return list(given)


def read_distribution(
    given: Any, states: States, name: str, remedy: str = "Divide it by its sum."
) -> tuple[Array, float]:
    """The probabilities in state order, and the relative error that they may have."""
    entries = by_state(given, states, name)
    named = zip(states.labels, entries, strict=True)
    law = packed([number(p, f"{name}[{x!r}]") for x, p in named])
    rounding = rounding_of(set(map(type, entries)))
    if (negative := law < (0 if is_exact(law) else RESIDUE)).any():
        i = negative.argmax()
        raise ValueError(
            f"{name}[{states.labels[i]!r}] is {number_text(public(law[i]))}. "
            "A probability cannot be negative."
        )
    if not is_one(law.sum(keepdims=True), len(law), rounding).all():
        raise ValueError(f"{name} sums to {sum_text(law.sum())}, not 1. {remedy}")
    if is_exact(law):
        return law, rounding
    return np.maximum(law, 0) / (law.sum() if rounding > ROUNDING else 1), rounding


def read_start(start: Any, states: States) -> Array:
    """The distribution of the first state, from a label or a distribution."""
    if start not in states and (hasattr(start, "items") or isinstance(start, list | np.ndarray)):
        return read_distribution(start, states, "start")[0]
    if start not in states and isinstance(start, tuple) and len(start) == len(states):
        raise ValueError(
            f"{start!r} is not a state. A tuple is a label: write a distribution as a list."
        )
    law = np.full(len(states), ZERO)
    law[states.position(start)] = ONE
    return law


def total_variation(mu: Any, nu: Any) -> Number:
    r"""The total variation distance $\frac12 \sum_x |\mu(x) - \nu(x)|$.

    Args:
        mu: A mapping from state to probability, in which a missing state has probability 0,
            or a list of probabilities.
        nu: Another of the same kind. A list may also stand beside a `StateVector`, in its order.

    Returns:
        A Fraction if both are exact, and otherwise a float.

    Raises:
        ValueError: If either is not a distribution, or their states cannot be matched.

    Examples:
        >>> total_variation({"a": "1/2", "b": "1/2"}, {"b": "1/3", "c": "2/3"})
        Fraction(2, 3)
        >>> total_variation([0.5, 0.5], [0.25, 0.75])
        0.25
    """
    labeled = [law for law in (mu, nu) if hasattr(law, "items")]
    if len(labeled) == 1 and not isinstance(labeled[0], StateVector):
        raise ValueError(
            "One distribution has labels and one has none. Give two mappings or lists."
        )
    if labeled:
        states = States({state: None for law in labeled for state, _ in law.items()})
    else:
        mu = in_order(mu, "mu")
        states = States(range(len(mu)))
    first, second = read_distribution(mu, states, "mu")[0], read_distribution(nu, states, "nu")[0]
    if not (is_exact(first) and is_exact(second)):
        first, second = floats(first), floats(second)
    return public(min(np.abs(first - second).sum() / 2, ONE if is_exact(first) else 1.0))
