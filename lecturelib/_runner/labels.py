"""Which of an exercise's labels a reader means, and their entries in the exercise's order."""

import numbers
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any

from lecturelib._runner.answers import Wrong, holds_several, number, plain, require, shown


def table(states: Iterable[Any], *rows: Iterable[Any]) -> dict[Any, dict[Any, Any]]:
    """A square matrix whose rows and columns have these labels."""
    states = list(states)
    return {x: dict(zip(states, row, strict=True)) for x, row in zip(states, rows, strict=True)}


def meanings(
    keys: Iterable[Any], labels: Iterable[Any], others: Iterable[Any] = ()
) -> dict[Any, Any]:
    """The label that each key stands for, or else the key itself. `others` have no positions."""
    labels = list(labels)
    known = list(dict.fromkeys([*labels, *others]))
    meant = {key: label_among(key, known) for key in keys}
    if set(meant) == set(range(len(labels))) and not all(x in known for x in meant.values()):
        return dict(enumerate(labels))  # Positions, as in a chain that was made from a list.
    return meant


def label_among(label: Any, labels: Iterable[Any]) -> Any:
    """The one of `labels` that is meant, as (0, 1) is by "01". Failing that, `label` itself."""
    labels = list(labels)
    if label in labels:
        return label
    meant = [other for other in labels if _spells(label, other)]
    return meant[0] if len(meant) == 1 else label


def _spells(label: Any, other: Any) -> bool:
    if isinstance(other, numbers.Real):
        with suppress(Wrong):
            return float(number(label)) == float(other)
    letters, wanted = _letters(label), _letters(other)
    if isinstance(other, Set):  # As an edge is, whichever end comes first.
        is_listed = holds_several(label) and set(label) == other
        return is_listed or (_are_letters(other) and sorted(letters) == sorted(wanted))
    if not isinstance(label, str) and not isinstance(other, str):
        return False
    is_word = isinstance(other, str) and other.isalpha() and other.islower()
    return letters == wanted or (is_word and letters == wanted[0])


def _are_letters(labels: Iterable[Any]) -> bool:
    return all(isinstance(x, str) and len(x) == 1 for x in labels)


def _letters(label: Any) -> str:
    """The same for ("a", "b"), "ab", "A → B" and "a to b"."""
    tokens = list(_tokens(label))
    return "".join(tokens[::2] if tokens[1:-1] == ["TO"] else tokens)


def _tokens(value: Any) -> Iterator[str]:
    """The words, in capitals, and the numbers in a value of any shape."""
    if holds_several(value := plain(value)):
        for part in value.items() if isinstance(value, Mapping) else value:
            yield from _tokens(part)
    else:
        text = value if isinstance(value, str) else shown(value)
        yield from re.findall(r"[^\W\d_]+|-?\d+(?:[./]\d+)?", text.upper().replace("−", "-"))


def by_row(given: Mapping[Any, Any], rows: Iterable[Any]) -> Mapping[Any, Any]:
    """A matrix may be written as one mapping from the pairs (row, column)."""
    rows = list(rows)
    if all(
        isinstance(x, tuple) and len(x) == 2 and label_among(x, rows) not in rows for x in given
    ):
        return {x: {y: p for (row, y), p in given.items() if row == x} for x, _ in given}
    return given


def read_entries(value: Any, name: str, labels: Sequence[Any], *columns: Sequence[Any]) -> Any:
    """A number for each label, or with `columns` a row of them. What a mapping leaves out is 0."""
    if isinstance(value := plain(value), Mapping):
        value = by_row(value, labels) if columns else value
        found = {}
        for key, label in meanings(value, labels).items():
            require(
                label in labels,
                f"{name} has the label {shown(key)}, which the check does not know. "
                f"Use {_listed(labels)}, or give a list in that order.",
            )
            require(label not in found, f"{name} has two entries for {shown(label)}.")
            found[label] = value[key]
        value = [found.get(label, {} if columns else 0) for label in labels]
    require(not isinstance(value, Set), f"{name} is a set, which has no order. Give a list.")
    parts = list(value) if holds_several(value) else []
    require(
        len(parts) == len(labels),
        f"{name} needs {len(labels)} {'rows' if columns else 'entries'}, for {_listed(labels)}.",
    )
    named = [(f"{name}[{shown(label)}]", part) for label, part in zip(labels, parts, strict=True)]
    if columns:
        return [read_entries(part, own, *columns) for own, part in named]
    entries = [number(part, own) for own, part in named]
    require(all(x == x for x in entries), f"{name} holds NaN. Give a number there, such as 0.")
    return entries


def _listed(labels: Sequence[Any]) -> str:
    texts = list(map(shown, labels))
    return ", ".join(texts if len(texts) <= 9 else [*texts[:3], "...", texts[-1]])


def read_labels(value: Any, count: int) -> list[Any] | None:
    """The labels that the reader chose, unless they are only positions."""
    is_labeled = isinstance(value := plain(value), Mapping) and set(value) != set(range(count))
    return list(value) if is_labeled and len(value) == count else None


def read_coloring(
    value: Any, name: str, vertices: int | Sequence[Any], colors: int
) -> tuple[int, ...]:
    """The color of each vertex. Those that the exercise only counts go in the order of the keys."""
    if isinstance(value := plain(value), str):
        value = re.findall(r"-?\d", value)
    if isinstance(vertices, int):
        vertices = range(vertices)
        if isinstance(value, Mapping):
            with suppress(TypeError):
                value = [value[v] for v in sorted(value)]
    is_whole = not isinstance(value, Mapping) or len(value) >= len(vertices)
    require(is_whole, f"{name} needs {len(vertices)} entries, for {_listed(vertices)}.")
    found = read_entries(value, name, vertices)
    for color in found:
        choices = f"{', '.join(map(str, range(colors - 1)))} or {colors - 1}"
        require(color in range(colors), f"{name} holds {shown(color)}. Each entry is {choices}.")
    return tuple(map(int, found))


def read_moves(value: Any, name: str, vertices: str, colors: int) -> list[tuple[str, int]]:
    """Recoloring moves, from pairs, from text such as "A2 B0", or from the colors by vertex."""
    form = f'Write a move like ("{vertices[0]}", 0): first the vertex, then the color.'
    if isinstance(value := plain(value), Mapping):
        moves_by_key = (x if holds_several(x) else (x, c) for x, c in value.items())
        value = [x for x in moves_by_key if len(list(_tokens(x))) > 1]
    parts = list(value) if holds_several(value) else [value]
    is_flat = not all(holds_several(x) or isinstance(x, str) for x in parts)
    if is_flat or (len(parts) == 2 and isinstance(parts[0], str) and len(parts[0]) == 1):
        parts = [parts]
    moves = []
    for part in parts:
        tokens = list(_tokens(part))
        shape = "".join("v" if token.isalpha() else "c" for token in tokens)
        require(re.fullmatch("(vc+)+", shape), f"{name} holds {shown(part)}. {form}")
        for token in tokens:
            if token.isalpha():
                vertex = token
                continue
            require(
                vertex in list(vertices) and number(token) in range(colors),
                f"{name} holds ({vertex}, {token}), but the vertices are {vertices[0]} to "
                f"{vertices[-1]}, and the colors are 0 to {colors - 1}.",
            )
            moves.append((vertex, int(number(token))))
    return moves
