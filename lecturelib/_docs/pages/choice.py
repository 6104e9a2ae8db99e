"""A course with some pages left out. What only points to them goes, and other links become text."""

import posixpath
import re
from collections.abc import Container
from typing import Any

from lecturelib._docs.pages.blocks import FENCE
from lecturelib._docs.pages.markup import line_of
from lecturelib._docs.pages.page import GAP

# These pages are made of pointers to the lessons.
OVERVIEWS = (
    "index.md",
    "route.md",
    "guide.md",
    "instructors.md",
    "reference/summary.md",
    "reference/notation.md",
)
_LINK = re.compile(
    r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"""\(([\w./-]+\.md)(?:#[^\s)]*)?(?: +["'].*?["'])?\)(?:\{[^}\n]*\})?"""
)
_SERIES = re.compile(rf"{_LINK.pattern}(?:,\s+{_LINK.pattern})*,?\s+(?:and|or)\s+{_LINK.pattern}")
_STOP = r"(?:[.?!]|\[[^\[\]]*[.?!]\]\([^)]*\))\**\s+(?![a-z])"  # It may stand within a link.
_SENTENCE = re.compile(rf"(?:{_LINK.pattern}|[^\n]|\n(?!\n))*?(?:{_STOP}|\n\n|\n?\Z)")
_PARAGRAPH = r"(?!///|\{|<!--|[|#])\S.*(?:\n(?!///|\{)[^\s|#].*)*"
# A table and the paragraph that leads to it, an item, a heading, or a paragraph and its class.
_UNIT = re.compile(
    rf"^(?:(?:(?P<lead>{_PARAGRAPH})\n\n)?(?P<table>\|.*(?:\n(?:\|.*|{GAP}))*)"
    rf"|(?P<item>(?:[-*]|\d+\.) .*(?:\n +\S.*)*)|#+ .*|(?P<words>{_PARAGRAPH})(?:\n\{{.*)?)",
    re.MULTILINE,
)
_GAPS = rf"(?:{GAP}\n|\n)"


class Choice:
    """How one page follows the choice."""

    def __init__(self, path: str, left_out: Container[str]) -> None:
        self.path, self.left_out = path, left_out
        # By line, the sentences that stay although they pointed to such a page.
        self.to_reread: dict[int, str] = {}

    def chosen(self, markdown: str) -> str:
        parts: list[str] = []
        end = 0
        for fence in FENCE.finditer(markdown):
            parts += (
                self._prose(markdown[end : fence.start()], markdown.count("\n", 0, end)),
                fence[0],
            )
            end = fence.end()
        return "".join([*parts, self._prose(markdown[end:], markdown.count("\n", 0, end))])

    def _is_gone(self, link: re.Match[str]) -> bool:
        return (
            posixpath.normpath(posixpath.join(posixpath.dirname(self.path), link[2]))
            in self.left_out
        )

    def _gone(self, text: str) -> list[bool]:
        return [self._is_gone(link) for link in _LINK.finditer(text)]

    def _only_points_away(self, text: str) -> bool:
        return set(self._gone(text)) == {True}

    def _prose(self, text: str, lines_before: int) -> str:
        if not any(self._gone(text)):
            return text
        text = _UNIT.sub(self._unit, text)
        if self.path in OVERVIEWS:
            # Then go a stop of the route with no step, and an empty section.
            entry = {"route.md": r"\d+\. ", "reference/summary.md": r"- "}.get(self.path)
            rest = rf"(?:\n(?!## |{entry}).*)*" if entry else rf"\n{_GAPS}*?{GAP}(?:\n(?:{GAP})?)*?"
            section = re.compile(rf"^## .*{rest}(?=\n## |\n\Z)", re.MULTILINE)
            text = section.sub(lambda match: _gaps(match[0]), f"{text}\n")[:-1]
        for sentence in _SENTENCE.finditer(text):
            for link in filter(self._is_gone, _LINK.finditer(text, *sentence.span())):
                words = _LINK.sub(r"\1", sentence[0].replace(GAP, "")).split()
                self.to_reread[lines_before + line_of(link)] = " ".join(words)
                break
        return _LINK.sub(lambda link: link[1] if self._is_gone(link) else link[0], text)

    def _unit(self, unit: re.Match[str]) -> str:
        text = unit[0]
        if unit["item"] and (self.path in OVERVIEWS or text.startswith("- [")):
            return _gaps(text) if self._gone(text)[:1] == [True] else text
        if self.path not in OVERVIEWS:
            return text
        if self._only_points_away(text):
            return _gaps(text)
        words = unit["words"] or unit["lead"] or ""
        rest = text.removeprefix(words)
        if unit["table"]:
            is_gone = self._only_points_away(unit["table"])
            rest = _gaps(rest) if is_gone else "\n".join(map(self._row, rest.split("\n")))
        kept = _SENTENCE.sub(self._sentence, words).rstrip()
        # The lines after it keep their numbers.
        return (
            (kept or GAP * bool(words)) + f"\n{GAP}" * (words.count("\n") - kept.count("\n")) + rest
        )

    def _row(self, row: str) -> str:
        if self._only_points_away(row):
            return GAP
        # A cell keeps its first sentence, whatever that points to.
        later = rf"(?<=\.) (?=[A-Z])(?:{_LINK.pattern}|[^|.])+?(?:\.|(?= \|))"
        return _SERIES.sub(self._series, re.sub(later, self._sentence, row))

    def _sentence(self, sentence: re.Match[str]) -> str:
        return "" if self._only_points_away(sentence[0]) else _SERIES.sub(self._series, sentence[0])

    def _series(self, series: re.Match[str]) -> str:
        """Such as "A, B and C", where each is a link."""
        kept = [link[0] for link in _LINK.finditer(series[0]) if not self._is_gone(link)]
        if not kept or not any(self._gone(series[0])):
            return series[0]
        joint = _LINK.sub("", series[0]).split()[-1]
        return f" {joint} ".join(filter(None, (", ".join(kept[:-1]), kept[-1])))


def _gaps(text: str) -> str:
    return "\n".join(GAP if line else "" for line in text.split("\n"))


def chosen_nav(entry: Any, left_out: Container[str]) -> Any:
    """The navigation without those pages, or the parts that they leave empty."""
    if isinstance(entry, list):
        return [kept for inner in entry if (kept := chosen_nav(inner, left_out))]
    if isinstance(entry, dict):
        return {
            title: kept for title, inner in entry.items() if (kept := chosen_nav(inner, left_out))
        }
    return None if entry in left_out else entry
