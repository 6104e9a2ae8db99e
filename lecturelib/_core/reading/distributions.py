"""A number for each state, as people pass them: distributions and weights."""

import reprlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, ROUNDING, Array, Numbers, States, answer
from lecturelib._core.data.labels import refuse_missing, refuse_twins
from lecturelib._core.data.numbers import number_text, objects
from lecturelib._core.reading.arguments import RESIDUE, read_logarithm, read_number, read_numbers

# Past this, the exponents of a product along a path would no longer be held exactly.
WIDEST_SPREAD = 1e12
SHORT_ROW = (
    "If you cut off an endless tail, or these are weights, divide by their sum. A repeated key "
    "also loses mass, as a dict keeps only the last: write the row as a list of pairs (state, "
    "probability), in which moves to one state add up."
)


def is_mapping(given: Any) -> bool:
    """Whether it has a value for each key. The vertices or edges of a graph only look so."""
    is_view = type(given).__module__.startswith("networkx.") and isinstance(given, Mapping)
    return hasattr(given, "items") and not is_view


def added_up(row: Any) -> Any:
    """A dict for a list of pairs (state, probability). Anything else stays as it is."""
    if not isinstance(row, list | Iterator):
        return row
    pairs, sums = list(islice(row, LISTED.most + 1)), defaultdict[Any, Any](int)
    LISTED.check(len(pairs), "One row", "A row must end: cut off its tail, and divide by its sum.")
    if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs):
        return pairs
    for y, p in pairs:
        sums[y] += read_number(p, f"The chance of {y!r}")
    return dict(sums)


def is_row(given: Any) -> bool:
    """Whether this is a list, or some library's array, and so cannot be meant as a label."""
    is_list = isinstance(given, list) or (hasattr(given, "to_pylist") and hasattr(given, "__len__"))
    return is_list or bool(getattr(given, "shape", None) and len(given.shape))


def in_order(given: Any, name: str) -> Any:
    """The items of a sequence, of an iterator, or of any array with one row or column."""
    if is_row(given) and not isinstance(given, list):
        array = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
        return array.ravel() if array.size in (*array.shape, 1) else list(array)
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        shown = " ".join(reprlib.repr(given).split())
        raise TypeError(f"{name} is {shown}. Give a mapping by state, or a list in state order.")
    return list(given)


def columns_of(frame: Any) -> tuple[list[Any], list[Array]]:
    """The names and the columns of a pandas, Polars or Arrow table."""
    names = list(getattr(frame, "column_names", frame.columns))
    if hasattr(frame, "items"):  # In pandas, two columns may share a name.
        return names, [column.to_numpy() for _, column in frame.items()]
    return names, [np.asarray(frame[name]) for name in names]


def with_labels(given: Any, name: str) -> dict[Any, Any] | None:
    """The values of a mapping, or of a table's one row or column, by label. None if it has none."""
    if hasattr(given, "columns") and is_row(given):
        names, columns = columns_of(given)
        if len(given) == 1:
            return dict(zip(States(names), (column[0] for column in columns), strict=True))
        if len(columns) != 1:
            raise ValueError(f"{name} has {len(given)} rows. Give one row, or a dict by state.")
        index = getattr(given, "index", None)
        return None if index is None else dict(zip(States(index), columns[0], strict=True))
    if not hasattr(given, "items"):
        return None
    # A pandas Series hands out Python floats, which would hide the precision of its own.
    values = given.to_numpy() if hasattr(given, "to_numpy") else given.values()
    return dict(zip(States(state for state, _ in given.items()), values, strict=True))


def _unchecked(given: Any, name: str) -> dict[Any, Any] | None:
    """As `with_labels`, for a caller that reads the labels itself."""
    return given if type(given) is dict else with_labels(given, name)


def _by_state(given: Any, states: States, name: str) -> Any:
    """The values of a mapping, with 0 where it has none, or of a sequence in state order."""
    if (table := _unchecked(given, name)) is not None:
        values = np.zeros(len(states), object)
        values[states.places(table)] = objects(table.values())
        return values.tolist()
    if len(values := in_order(given, name)) != len(states):
        fault = f"{name} has {len(values)} entries, but there are {len(states)} states."
        raise ValueError(f"{fault} Give one for each state, or a mapping from state to number.")
    states.require_one_order(given, values, name)
    return values


def read_nonnegative(
    values: Any, name: Callable[[int], str], advice: str, residue: float = 0
) -> tuple[Numbers, float]:
    """As `read_numbers`. Rounding may leave a float as low as `residue`."""
    numbers, rounding = read_numbers(values, name)
    for k in np.flatnonzero(numbers.array < (0 if numbers.is_exact else residue)).tolist():
        raise ValueError(f"{name(k)} is {number_text(answer(numbers.array[k]))}. {advice}")
    return numbers, rounding


def is_one(sums: Array, terms: Array | int, rounding: float) -> Array:
    """Whether sums are 1: exactly, or to the precision in which their terms were given."""
    if sums.dtype == object:
        return np.asarray(sums == 1)
    # The terms may come from dividing by a rounded sum. NumPy adds float16 in float32.
    adding = 2 * np.sqrt(terms) * np.finfo(np.float32).eps if rounding > ROUNDING else 1e-16 * terms
    return np.asarray(np.abs(sums - 1) <= rounding + adding)


def residues(row: Array) -> Array:
    """The entries of a row of floats that rounding left of a zero, as it does of 1 - 0.7 - 0.3.

    They are tiny, and the others are simple fractions that sum to 1 without them.
    """
    found: Array = (row > 0) & (row < -RESIDUE)
    found[found] = row[found] * 2.0**60 % 1 == 0  # A difference of large floats has few bits.
    rest = row[row >= -RESIDUE].tolist() if found.any() else []
    typed = [Fraction(p).limit_denominator(10**6) for p in rest]
    error = sum(abs(p - float(short)) for p, short in zip(rest, typed, strict=True))
    return found & (sum(typed) == 1 and typed != rest and error <= 2**-53)


def sum_text(total: Any) -> str:
    """A sum, with enough digits to show that it is not 1."""
    return f"{total:.13g}" if isinstance(total, float) else number_text(answer(total))


def read_distribution(
    given: Any, states: States, name: str, remedy: str = "Divide it by its sum."
) -> tuple[Numbers, float]:
    """The probabilities in state order, and the relative error that they may have."""
    entries, advice = _by_state(given, states, name), "A probability cannot be negative."
    p, error = read_nonnegative(entries, lambda k: f"{name}[{states.label(k)!r}]", advice, RESIDUE)
    law, total = p.array, p.array.sum(keepdims=True)
    if not is_one(total, len(law), error).all():
        remedy = remedy if law.any() else "Give some state a positive probability."
        short = f" It lacks {number_text(answer(1 - total[0]))}." * bool(0 < total[0] < 1)
        raise ValueError(f"{name} sums to {sum_text(total[0])}, not 1.{short} {remedy}")
    if not p.is_exact and law.min() < -RESIDUE:
        law = np.where((law < 0) | residues(law), 0, law)
    return Numbers(law / law.sum() if error > ROUNDING else law), error


def read_two_distributions(mu: Any, nu: Any, order: States | None) -> tuple[Array, Array]:
    """Both on the same states. A list may stand beside a mapping only if that has an `order`."""
    tables = [t for law in (mu, nu) if (t := _unchecked(law, "A distribution")) is not None]
    if len(tables) == 2:
        mu, nu = tables
        order = States(mu | nu)
        if len(order) > max(map(len, tables)):
            refuse_twins(order.labels, "Write the states alike in both distributions.")
    elif not tables:
        order = States(range(len(mu := in_order(mu, "mu"))))
    if order is None:
        raise ValueError("Only one distribution has labels. Give two mappings or lists.")
    first, second = read_distribution(mu, order, "mu")[0], read_distribution(nu, order, "nu")[0]
    exact = first.is_exact and second.is_exact
    return (first.array, second.array) if exact else (first.floats(), second.floats())


def read_start(start: Any, states: States) -> Numbers:
    """The distribution of the first state, from a label or a distribution."""
    if start not in states and (hasattr(start, "items") or is_row(start)):
        return read_distribution(start, states, "start")[0]
    if start not in states and isinstance(start, tuple) and len(start) == len(states):
        remedy = "A tuple is a label: write a distribution as a list."
        raise ValueError(f"{start!r} is not a state. {remedy}")
    return Numbers(states.mask([start]))


def read_weights(states: States, weights: Any, log_weights: Any) -> Numbers:
    """Numbers in proportion to a target distribution."""
    if (weights is None) == (log_weights is None):
        raise TypeError("Give either weights or log_weights. For equal weights, use lambda x: 1.")
    if weights is None:
        logs = zip(states, value_of_each(log_weights, states, "log_weights"), strict=True)
        return _exponentials([read_logarithm(w, "log_weights", x) for x, w in logs])
    given = value_of_each(weights, states, "weights")
    advice = "A weight cannot be negative. If these are logarithms, pass them as log_weights."
    values, _ = read_nonnegative(given, lambda k: f"The weight of {states.label(k)!r}", advice)
    if not values.is_positive().any():
        raise ValueError("Every weight is zero. If they underflowed, pass log_weights instead.")
    return values


def read_function(f: Any, states: States) -> Numbers:
    """A real number for each state. Unlike most `Numbers`, these may be negative."""
    return read_numbers(value_of_each(f, states, "f"), lambda k: f"f({states.label(k)!r})")[0]


def value_of_each(given: Any, states: States, name: str) -> Any:
    if hasattr(given, "__missing__"):
        given = given.copy().__getitem__  # A look-up would change a defaultdict.
    elif type(given).__module__.startswith("networkx."):
        given = dict(given)  # A view such as graph.degree.
    if callable(given):
        return list(map(given, states))
    if (table := _unchecked(given, name)) is None:
        return _by_state(given, states, name)
    refuse_missing(table, "Drop it, or give it a name.")
    if missing := [x for x in states.labels if x not in table]:
        raise ValueError(f"{name} has no entry for {missing[0]!r}. Give every state one.")
    return [table[x] for x in states.labels]


def _exponentials(logs: list[float]) -> Numbers:
    if not (finite := [x for x in logs if x > -np.inf]):
        raise ValueError("Every weight is zero. Give at least one finite log weight.")
    if max(finite) - min(finite) > WIDEST_SPREAD:
        remedy = "For a weight of zero, use -math.inf."
        raise ValueError(f"The log_weights differ by more than {WIDEST_SPREAD:,.0f}. {remedy}")
    return Numbers.exp(np.array(logs))
