"""The boxes of a page's source, each between two lines of slashes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lecturelib._docs.pages.blocks import FENCE
from lecturelib._docs.pages.markup import line_of
from lecturelib._docs.pages.page import GAP, PageError

# A title that says this and no more, such as "Solution to Exercise 2" or "Answer (b)".
SOLUTION = re.compile(
    r"[*_]*(?:solution|answer)s?(?: (?:to|of|for) (?:exercise|problem|question|part).*)?"
    r"(?:[\W\d_]|\b[a-z]\b)*",
    re.IGNORECASE,
)
_SLASHES = re.compile(
    r"^[ >]*(/{3,}) *(?:([\w-]+) *(?:\|.*)?|(\S.*))?$|^[ >]*(?:\?\?\?\+?|!!!) +\w.*", re.MULTILINE
)


class Box(NamedTuple):
    """`body` has lost the box's own indent, and `span` is of whole lines in the page."""

    kind: str
    title: str
    options: str
    body: str
    span: tuple[int, int]


def boxes(markdown: str) -> Iterator[Box]:
    """Each box as it closes, so an inner one comes first."""
    prose = FENCE.sub(lambda fence: re.sub(".", "x", fence[0]), markdown)
    opened: list[re.Match[str]] = []
    for line in _SLASHES.finditer(prose):
        if line[2]:
            opened.append(line)
        elif line[1] and not line[3] and opened and opened[-1][1] == line[1]:
            yield _box(markdown, opened.pop(), line)
        else:
            problem = "opens no box, and closes none. Write /// kind | Title."
            raise PageError(f"{line[0].strip()} {problem}", line=line_of(line))
    for line in opened:
        problem = f"the box {line[0].strip()} is never closed. End it with {line[1]}."
        raise PageError(problem, line=line_of(line))


def _box(markdown: str, first: re.Match[str], last: re.Match[str]) -> Box:
    indent = first.start(1) - first.start()
    inside = re.sub(rf"(?m)^[ >]{{0,{indent}}}", "", markdown[first.end() + 1 : last.start()])
    body = re.sub(rf"\A(?:(?: {{4}}\w+:.*|{GAP})\n)*", "", inside)
    kind, title = first[2].lower(), first[0].partition("|")[2].strip()
    options = inside.removesuffix(body)
    if SOLUTION.fullmatch(title) or re.search(r"\b(?:type|class):[^,\n]*\bsolution\b", options):
        kind = "solution"
    return Box(kind, title, options, body, (first.start(), last.end()))
