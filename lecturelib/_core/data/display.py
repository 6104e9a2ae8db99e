"""Matrices and vectors as aligned text and as TeX."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lecturelib._core.data.numbers import Number, number_text

Entry = Callable[[int, int], Number]
Shown = list[int | None]  # The positions to show, with None for the gap.

_LONGEST_LABEL = 40

# Inside \text, MathJax and math-core read these characters differently, so they go outside it.
_SPECIAL = {character: "\\" + character for character in "#$%&_{}"}
_SPECIAL |= {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "<": r"\lt ", ">": r"\gt "}


def _number_tex(value: Number) -> str:
    text = number_text(value).replace("inf", r"\infty").replace("~", r"{\approx}")
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return re.sub(r"e\+?(-?)0*(\d+)", r"\\times 10^{\1\2}", text)


def _label_text(label: Any) -> str:
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(label))
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _label_tex(label: Any) -> str:
    text = _label_text(label)
    if re.fullmatch(r"-?[0-9]+", text):
        return text
    pieces = re.split(f"([{re.escape(''.join(_SPECIAL))}])", text)
    return "".join(f"{{{_SPECIAL[p]}}}" if p in _SPECIAL else rf"\text{{{p}}}" for p in pieces if p)


class _Style(NamedTuple):
    label: Callable[[Any], str]
    number: Callable[[Number], str]
    across: str
    down: str
    diagonal: str


_TEXT = _Style(_label_text, number_text, "...", "...", "...")
_TEX = _Style(_label_tex, _number_tex, r"\cdots", r"\vdots", r"\ddots")


def _shown(n: int, most: int) -> Shown:
    return [*range(n)] if n <= most else [*range(most // 2), None, n - 2, n - 1]


def _matrix(labels: Sequence[Any], entry: Entry, shown: Shown, style: _Style) -> list[list[str]]:
    def row(i: int | None) -> list[str]:
        if i is None:
            return [style.down, *(style.diagonal if j is None else style.down for j in shown)]
        cells = (style.across if j is None else style.number(entry(i, j)) for j in shown)
        return [style.label(labels[i]), *cells]

    header = ["", *(style.across if j is None else style.label(labels[j]) for j in shown)]
    return [header, *map(row, shown)]


def _pairs(labels: Sequence[Any], values: Any, style: _Style, gap: str) -> list[list[str]]:
    shown, label, number = _shown(len(labels), 20), style.label, style.number
    return [[gap, gap] if i is None else [label(labels[i]), number(values[i])] for i in shown]


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(line) for line in lines)


def _array(columns: str, rows: Sequence[Sequence[str]], header: bool) -> str:
    lines = [" & ".join(row) for row in rows]
    if header:
        lines[1] = r"\hline " + lines[1]
    return rf"$\begin{{array}}{{{columns}}} " + r" \\ ".join(lines) + r" \end{array}$"


def matrix_text(labels: Sequence[Any], entry: Entry, shown: Shown | None = None) -> str:
    """The rows and columns at the positions `shown`, with dots for None."""
    count = f"\n({len(labels):,} states)" if len(labels) > 12 else ""
    return _aligned(_matrix(labels, entry, shown or _shown(len(labels), 12), _TEXT)) + count


def matrix_tex(labels: Sequence[Any], entry: Entry, shown: Shown | None = None) -> str:
    rows = _matrix(labels, entry, shown or _shown(len(labels), 12), _TEX)
    return _array("c|" + "c" * (len(rows) - 1), rows, header=True)


def vector_text(labels: Sequence[Any], values: Any) -> str:
    rows = _pairs(labels, values, _TEXT, _TEXT.down)
    return _aligned(rows) + ("" if len(rows) == len(labels) else f"\n({len(labels):,} states)")


def vector_tex(labels: Sequence[Any], values: Any) -> str:
    """A row if that fits on a page, and otherwise a column."""
    width = sum(max(map(len, pair)) + 2 for pair in _pairs(labels, values, _TEXT, ""))
    if not 0 < width <= 80:
        return _array("c|c", _pairs(labels, values, _TEX, _TEX.down), header=False)
    pairs = _pairs(labels, values, _TEX, _TEX.across)
    return _array("c" * len(pairs), list(zip(*pairs, strict=True)), header=True)


def portable(tex: str) -> str:
    """A displayed formula for a document: with no dollars, and no command that only MathJax has."""
    return tex[1:-1].replace(r"\lt ", "<").replace(r"\gt ", ">")
