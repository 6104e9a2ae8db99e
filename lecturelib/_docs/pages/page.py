"""The page that is being built, and a fault in it."""

import re
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import markdown_exec
from markdown import Markdown
from mkdocs.exceptions import PluginError
from pymdownx.superfences import SuperFencesException

# It stands for a line that was taken out, so that the others keep their numbers.
GAP = "<!---->"


class Page(NamedTuple):
    """`whole` has the solutions, and `markdown` is what may be published. Neither has comments."""

    path: str
    docs: Path
    whole: str = ""
    markdown: str = ""
    withholds: bool = False

    @property
    def released(self) -> "Page":
        """As it will be once its solutions are shown."""
        return self._replace(markdown=self.whole, withholds=False)


current: ContextVar[Page | None] = ContextVar("current", default=None)


class PageError(SuperFencesException, PluginError):  # type: ignore[misc]
    """A fault that stops the build.

    Within a fence SuperFences swallows any other kind, and MkDocs prints no traceback for this one.
    """

    def __init__(self, problem: str, near: str = "", line: int = 0) -> None:
        """`near` is some text of the faulty line, if its number is not known."""
        self.problem, place = problem, ""
        if page := current.get():
            start = next(iter(near.strip().splitlines()), "").strip()
            # Best is a line that is just this text, and next one that holds it.
            lines = list(enumerate(page.whole.split("\n"), 1)) if start else []
            same = (number for number, text in lines if text.strip() == start)
            line = line or next(same, 0) or next((n for n, text in lines if start in text), 0)
            place = f"{page.path}, line {line}: " if line else f"{page.path}: "
        PluginError.__init__(self, place + problem)


def is_nested(md: Markdown) -> bool:
    """Whether this converter is markdown-exec's, for one fence, and not that of a page."""
    return markdown_exec.IdPrependingTreeprocessor.name in md.treeprocessors


def is_page(md: Markdown) -> bool:
    """Whether this converter is a page's, and not that of a block's output or of a docstring."""
    return not is_nested(md) and "mkdocstrings_headings_list" not in md.treeprocessors


def without_gaps(markdown: str) -> str:
    return markdown.replace(f"{GAP}\n", "").removesuffix(GAP)


def page_url(path: str) -> str:
    """The address of a Markdown file's page, from the root of the site."""
    return re.sub(r"((^|/)index)?\.md$", "/", path).lstrip("/")
