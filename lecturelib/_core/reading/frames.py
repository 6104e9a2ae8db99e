"""Data frames: which of their labels are states, and whether they carry totals."""

import re
from typing import Any

import numpy as np

from lecturelib._core.data import Array, Matrix, States, listed
from lecturelib._core.reading.distributions import columns_of

_TOTAL = re.compile(r"all|sums?|(grand |row |column )?totals?|margins?|σ", re.IGNORECASE)
_NUMBER = re.compile(r"[-+−\d\s./]+(e[-+]?\d+)?", re.IGNORECASE)
_PIVOT = "If P lists steps, pivot it to a row and a column for each state."
_RESHAPE = f"{_PIVOT} If it is from a file, check the header and the separator."


def read_frame(frame: Any) -> tuple[States, list[Array]]:
    """The states in the order of the rows, and the column of each."""
    frame = _without_margins(frame) if hasattr(frame, "dropna") else frame
    names, columns = columns_of(frame)
    labels = getattr(frame, "index", None)
    header = names if labels is None or labels.name is None else [*names, labels.name]
    is_numerals = all(isinstance(name, str) and _NUMBER.fullmatch(name) for name in header)
    is_pivoted = getattr(frame.columns, "name", None) is not None  # A file's header has no name.
    if is_numerals and not is_pivoted and len(header) == len(frame) + 1 > 1:
        raise ValueError(
            f"The header of P is all numbers, {listed(header)}, so it may be the first row of a "
            "table with no labels. Add a line above with a word, such as from, and then the "
            "states, and begin each row with its state. Or read it with header=None."
        )
    if _is_unlabeled(labels) and (place := _place_of_labels(names, columns)) is not None:
        labels = columns.pop(place)
        del names[place]
    if labels is None:
        if len(frame) != len(names):
            remedy = "Give a row for each column, in the same order. " + _RESHAPE
            remedy = _drop_totals(names[-1]) if _is_called_total(names[-1]) else remedy
            raise ValueError(f"P has {len(frame)} rows and the columns {listed(names)}. {remedy}")
        automatic = names == [f"column_{j}" for j in range(len(names))]  # Polars' default names.
        return States(range(len(names)) if automatic else names), columns
    if len(names) <= 2 and len(set(labels)) < len(labels) and not set(names) & set(labels):
        raise ValueError(f"P has several rows for one state. {_RESHAPE}")
    rows = States(labels)
    # A file's header is text, while the labels down its side may have been read as numbers.
    by_text = {_text(x): x for x in rows.labels}
    across = States(name if name in rows else by_text.get(_text(name), name) for name in names)
    if rows.positions.keys() != across.positions.keys():
        raise ValueError(_mismatch(rows, across, frame))
    return rows, [columns[across.positions[x]] for x in rows.labels]


def _without_margins(frame: Any) -> Any:
    """A pandas table without the empty rows and columns that a spreadsheet leaves around it."""
    is_unnamed = np.array([str(name).startswith("Unnamed: ") for name in frame.columns], bool)
    is_empty, no_label = frame.isna().to_numpy(), frame.index.to_flat_index().isna()
    no_label |= _is_unlabeled(frame.index) and all(isinstance(name, str) for name in frame.columns)
    rows, columns = ~(is_empty.all(axis=1) & no_label), ~(is_empty.all(axis=0) & is_unnamed)
    if is_unnamed[columns].sum() > 1:
        remedy = "If a title or an empty row stands above the table, delete it."
        raise ValueError(f"The header of P has gaps. {remedy} Otherwise name each column's state.")
    frame = frame if rows.all() and columns.all() else frame.iloc[rows, columns]
    return frame.reset_index(drop=True) if no_label.all() else frame


def _text(label: Any) -> str:
    """A label as a header spells it, where Polars writes "true" and a file may have spaces."""
    text = str(label).strip()
    return text.title() if text in ("true", "false") else text


def _is_unlabeled(index: Any) -> bool:
    """Whether the rows have no labels, or pandas has only numbered them."""
    return index is None or (index.name is None and list(index) == list(range(len(index))))


def _place_of_labels(names: list[Any], columns: list[Array]) -> int | None:
    """Which column names the rows: the first, or the last, where Arrow puts a pandas index."""
    if names and _holds_labels(names[0], columns[0], names[1:]):
        return 0
    spare = names and len(columns[0]) < len(names) and not _is_called_total(names[-1])
    return -1 if spare and _holds_labels(names[-1], columns[-1], names[:-1]) else None


def _holds_labels(name: Any, column: Array, others: list[Any]) -> bool:
    """Whether a column names the rows, as in a pivot table or a file read whole."""
    if any(isinstance(x, str) and not _NUMBER.fullmatch(x) for x in column):
        return True
    shared = set(map(_text, column)) & set(map(_text, others))
    return not _NUMBER.fullmatch(str(name)) and bool(shared)


def _mismatch(rows: States, columns: States, frame: Any) -> str:
    never_left = [y for y in columns.labels if y not in rows]
    never_entered = [x for x in rows.labels if x not in columns]
    for label in filter(_is_called_total, never_left + never_entered):
        return _drop_totals(label)
    message = f"The rows of P are {listed(rows.labels)}, but its columns are "
    message += f"{listed(columns.labels)}."
    disjoint, remedy = len(never_left) == len(columns), "Give both the same labels."
    if hasattr(frame, "set_axis") and frame.shape == (len(columns),) * 2:
        numbered = _is_unlabeled(frame.index)
        if numbered or disjoint or _is_unlabeled(frame.columns):
            code = "P.set_axis(P.columns)" if numbered else "P.set_axis(P.index, axis=1)"
            return f"{message} {remedy} If they are in the same order, pass {code}."
    if disjoint:
        return f"{message} {remedy} {_RESHAPE}"
    if never_left:
        message += f" The chain never leaves {listed(never_left)}: add a row for each, with a 1 in"
        message += " its own column if the chain stays there."
    if never_entered:
        message += f" It never enters {listed(never_entered)}: add a column of zeros for each."
    if never_left + never_entered in ([rows.labels[-1]], [columns.labels[-1]]):
        message += " If it only holds totals, drop it instead."
    return message


def check_totals(table: Matrix, states: States, is_insisted: bool) -> None:
    """Refuse a row and a column that hold the sums of the others."""
    for k in (0, table.n - 1) if table.n >= 3 else ():  # Where tables put them.
        is_named = _is_called_total(label := states.label(k))
        if (is_named or (k and not is_insisted)) and _holds_sums(table, k):
            insist = " If it is a state, pass states, with every label in it."
            raise ValueError(_drop_totals(label) + insist * (not is_named))


def _holds_sums(table: Matrix, k: int) -> bool:
    """Whether, in every row and every column, place k holds the sum of the rest."""
    values = table.rounded.entries
    for lines, places in (table.sources, table.targets), (table.targets, table.sources):
        excess = np.bincount(lines, np.where(places == k, -values, values))
        if not (np.abs(excess) <= 1e-6 * np.bincount(lines, values)).all():
            return False
    return True


def _is_called_total(label: Any) -> bool:
    return isinstance(label, str) and bool(_TOTAL.fullmatch(label.strip()))


def _drop_totals(label: Any) -> str:
    remedy = "Drop that row and column, or build the table without margins."
    return f"{label!r} looks like the totals of the table, not a state. {remedy}"
