"""A set of states, as every method takes it: one state, several, or a function that chooses."""

import reprlib
from collections.abc import Callable, Container, Iterable, Set
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, Array, States, as_label, is_miswritten, rounded
from lecturelib._core.data.labels import form, split_by_rounding
from lecturelib._core.reading.distributions import is_mapping


class Chosen(Container[Any]):
    """A set of states that are not listed: its `members`, or else those that pass a `test`."""

    def __init__(self, name: str, members: Set[Any], test: Any = None) -> None:
        self.name, self.members, self.test = name, members, test or members.__contains__

    def __contains__(self, x: Any) -> bool:
        verdict = self.test(x)
        if verdict is True or verdict is False:
            return verdict
        if np.ndim(verdict) or verdict not in (True, False):
            fault = f"{self.name}({x!r}) is {reprlib.repr(verdict)}. It must return True or False."
            raise TypeError(f"{fault} For several conditions, use all(...) or any(...).")
        return bool(verdict)

    @cached_property
    def _rounded(self) -> dict[Any, Any]:
        return {rounded(x): x for x in self.members}

    def require_clear(self, x: Any, before: Any) -> None:
        """Refuse a state of which rounding decides whether it is in the set."""
        twin = self._rounded.get(rounded(x, before), x) if self.members else rounded(x, before, 6)
        with suppress(LookupError):  # The test may know only the states that occur.
            if twin != x and (twin in self) != (x in self):
                raise split_by_rounding(x, twin)


NOWHERE = Chosen("", frozenset())


def is_function(given: Any) -> bool:
    return callable(given) and not isinstance(given, Iterable)  # graph.nodes is both.


def _members(given: Any, name: str, example: Any, n: int = 0) -> list[Any]:
    """The states in a collection, or else the one state that is given. The chain has n."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return [given]
    x = "x[0]" if isinstance(example, tuple) else "x"
    items = given.to_pylist() if hasattr(given, "to_pylist") else given
    members = list(islice(items, LISTED.most + 1))
    if not isinstance(given, Set | list | np.ndarray):  # It may have no end.
        remedy = f"Give a function, such as lambda x: {x} >= 2."
        LISTED.check(len(members), f"So far, {name}", remedy)
    is_mask = any(isinstance(x, bool | np.bool_) for x in members[:1]) and type(example) is not bool
    is_mask |= len(members) == n > 2 and all(np.isscalar(x) and x in (0, 1) for x in members)
    if is_mask or (is_mapping(given) and not hasattr(given, "shape")):
        remedy = "Give the states themselves: {x for x, chosen in zip(states, mask) if chosen}."
        raise TypeError(f"{name} has a value for each state. {remedy}")
    return [as_label(x) if isinstance(x, np.ndarray) else x for x in members]


def read_subset(states: States, given: Any, name: str, *, may_be_empty: bool = False) -> Array:
    """Which of the listed states are in the set. A label is itself, whatever else it could be."""
    if given in states and not (may_be_empty and isinstance(given, tuple) and not given):
        return states.mask([given])
    if is_function(given):
        chosen = np.array(list(map(Chosen(name, set(), given).__contains__, states.labels)))
    else:
        members = _members(given, name, states.label(0), len(states))
        # A tuple that holds no state is a mistyped label.
        is_label = isinstance(given, tuple) and members and not any(x in states for x in members)
        chosen = states.mask([given] if is_label else members)
    if not (may_be_empty or chosen.any()):
        raise _empty(name, states.label(0))
    return chosen


def _empty(name: str, example: Any) -> ValueError:
    return ValueError(f"No state is in {name}. Choose at least one, such as {example!r}.")


def read_targets(states: States, targets: Any, avoid: Any, from_time: Any) -> tuple[Array, Array]:
    """Which states are targets, and which are to be avoided."""
    if from_time not in (0, 1):
        raise ValueError(f"from_time is {from_time!r}. Give 0 to count the start, or else 1.")
    if not targets:
        raise TypeError("Give at least one target state.")
    goal = np.any([read_subset(states, target, "target") for target in targets], axis=0)
    avoided = read_subset(states, avoid, "avoid", may_be_empty=True)
    if (goal & avoided).any():
        x = states.labels[(goal & avoided).argmax()]
        raise ValueError(f"The state {x!r} is both a target and one to avoid. Choose one.")
    return goal, avoided


def read_set(given: Any, name: str, start: Any, read: Callable[[Any], Any]) -> Chosen:
    """The same where the states are not listed. One of the start's kind is one state."""
    if is_function(given) and not isinstance(given, type(start)):
        return Chosen(name, set(), given)
    if isinstance(given, tuple) and set(map(form, given)) == {form(start)} != {()}:
        fault = f"{name} is a tuple of states. For several, give a set: {set(given)!r}."
        raise TypeError(f"{fault} If it is one state, put it in a set of its own.")
    is_point = isinstance(start, tuple) and isinstance(given, list | np.ndarray | dict)
    is_point = is_point and len(given) == len(start)
    is_point = is_point and (isinstance(given, dict) or all(map(np.isscalar, given)))
    is_one = is_point or isinstance(given, tuple | type(start))
    states = set(map(read, [given] if is_one else _members(given, name, start)))
    for x in filter(lambda x: is_miswritten(x, start), states):
        raise TypeError(f"{name} has {x!r}, but states are written like {start!r}. Do the same.")
    if not states:
        raise _empty(name, start)
    # From another kind of start, a frozenset may hold several states or be one.
    return Chosen(name, states | {given} if isinstance(given, frozenset) else states)
