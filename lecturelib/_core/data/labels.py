"""What can be a state. Not a missing value, and not one state that is written in two ways."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from numbers import Number
from typing import Any

import numpy as np

_NESTED = (tuple, frozenset)
_NUMPY = (np.number, np.str_, np.bool_)
_PLAIN = {int, str, bool}
_NUMERAL = re.compile(r"[-+]?\d{1,15}(\.\d*)?")
# What astype(str) makes of a missing value.
MISSING_TEXT = {"nan", "NaN", "NaT", "<NA>"}
# Floats this close, relative to their size, are one number that was rounded in two ways.
ROUNDED = 1e-13


def native(label: Any) -> Any:
    """Python's own number or string for NumPy's, whose arithmetic can overflow."""
    return label.item() if isinstance(label, _NUMPY) else label


def natives(labels: tuple[Any, ...]) -> tuple[Any, ...]:
    return labels if set(map(type, labels)) <= {tuple, *_PLAIN} else tuple(map(native, labels))


def parts(labels: Collection[Any]) -> tuple[Collection[Any], set[type]]:
    """What the labels are made of, with tuples and frozensets opened, and the types of that."""
    kinds = set(map(type, labels))
    while not kinds <= _PLAIN and any(issubclass(kind, _NESTED) for kind in kinds):
        nested = (x if isinstance(x, _NESTED) else (x,) for x in labels)
        labels = list(chain.from_iterable(labels if kinds == {tuple} else nested))
        kinds = set(map(type, labels))
    return labels, kinds


def refuse_missing(labels: Collection[Any], remedy: str, written: Collection[Any] = ()) -> None:
    """`written` has the other values that stand for a missing one."""
    found, kinds = parts(labels)
    for x in set(found) if written or not kinds <= _PLAIN else ():
        # NaN is not equal to itself, and pandas' NA will not say.
        if str(x == x) != "True" or x in written:
            raise ValueError(f"The missing value {x!r} cannot be a state, or part of one. {remedy}")


def refuse_twins(labels: Collection[Any], remedy: str) -> None:
    """Labels that differ only in type, by a stray space or by rounding."""
    is_whole = parts(labels)[1] <= {int, bool} and len(set(map(type, labels))) == 1
    if is_whole or len(set(map(meaning, labels))) == len(labels):
        return
    first: dict[Any, Any] = {}
    spelled: dict[Any, Any] = {}
    for x in labels:
        twin, same_text = first.setdefault(meaning(x), x), spelled.setdefault(meaning(x, str), x)
        # Texts such as "0" and "00" are two labels. So are "a " and " a", as stretches of text.
        twin = same_text if _forms(twin) == _forms(x) else twin
        if twin is not x and not (type(x) is type(twin) is str and len(x) == len(twin)):
            raise ValueError(f"{twin!r} and {x!r} look like one state written two ways. {remedy}")


def meaning(x: Any, numeral: type = float) -> Any:
    """The same for labels that look alike. Text that spells a number becomes a `numeral`."""
    if isinstance(x, _NESTED):
        items = [meaning(item, numeral) for item in x]
        is_bracketed = isinstance(x, tuple) and len(x) == 1 and not isinstance(x[0], tuple)
        return items[0] if is_bracketed else _like(x, items)
    if isinstance(x, str):
        text = {"True": "1", "False": "0"}.get(x.strip(), x.strip() or x)
        return numeral(text) if _NUMERAL.fullmatch(text) else text
    return float(f"{x:.14g}") if isinstance(x, float) and not x.is_integer() else x


def _like(x: Any, items: Iterable[Any]) -> Any:
    return tuple(items) if isinstance(x, tuple) else frozenset(items)


def _forms(x: Any) -> Any:
    return _like(x, map(_forms, x)) if isinstance(x, _NESTED) else form(x)


def form(x: Any) -> Any:
    """Its kind, as far as that shows: text, a number, or a tuple of some such kind."""
    if isinstance(x, tuple):
        return (form(x[0]),) if x else ()
    return Number if isinstance(x, Number) else str if isinstance(x, str) else type(x)


def is_miswritten(given: Any, state: Any) -> bool:
    """Whether `given` would be of the state's kind but for quotes or a tuple's brackets."""
    return bool(form(given) != form(state) and form(meaning(given)) == form(meaning(state)))


def rounded(x: Any, before: Any = 0, digits: int = 11) -> Any:
    """The state, with each float that has so many digits but for rounding put right.

    `before` is the state that led to it. A sum that should be 0 is tiny beside that.
    """
    sizes = (abs(y) for y in parts([before])[0] if isinstance(y, float))
    least = ROUNDED * min(filter(None, sizes), default=0)

    def tidy(y: Any) -> Any:
        if isinstance(y, _NESTED):
            return y if (z := _like(y, map(tidy, y))) == y else z
        if not isinstance(y, float):
            return y
        short = float(f"{y:.{digits}g}") if abs(y) >= least else 0.0
        return short if not short or math.isclose(y, short, rel_tol=1e-10) else y

    return tidy(x)


def has_floats(states: Collection[Any]) -> bool:
    return any(issubclass(kind, float) for kind in parts(states)[1])


def split_by_rounding(x: Any, twin: Any) -> ValueError:
    return ValueError(
        f"Rounding splits one state in two: {x!r} and {twin!r}. Write the states as fractions, "
        'such as Fraction("0.1"), or as whole numbers of steps, or let the rule return round(x, 9).'
    )


def listed(labels: Sequence[Any], most: int = 8) -> str:
    shown = ", ".join(map(repr, labels[:most]))
    return shown if len(labels) <= most else f"{shown} and {len(labels) - most:,} more"


def sorting(labels: Sequence[Any]) -> Sequence[int]:
    """The places of the labels: in sorted order if there is one, and otherwise as they came."""
    with suppress(TypeError):
        if frozenset not in map(type, labels):  # Sets only nest.
            return sorted(range(len(labels)), key=labels.__getitem__)
    return range(len(labels))


def sorted_if_possible(labels: Iterable[Any]) -> list[Any]:
    given = list(labels)
    return [given[k] for k in sorting(given)]


def spelling(label: Any) -> str:
    """A key that sorts any labels, alike in every process."""
    if isinstance(label, _NESTED):
        return str((list if isinstance(label, tuple) else sorted)(map(spelling, label)))
    return repr(label)
