"""The Python blocks of a Markdown page, and the rules for their fences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pymdownx.superfences import SuperFencesException

FENCE = re.compile(
    r"^(?P<indent>[ >]*)(?P<fence>`{3,}|~{3,}) *(?P<header>[^`\n]*?) *\n"
    r"(?P<code>(?:.*\n)*?)(?P=indent)(?P=fence) *$",
    re.MULTILINE,
)
PYTHON = re.compile(r"\{? *\.?i?py(thon)?3?\b", re.IGNORECASE)
HEADER = re.compile(r"""(?:python|py)((?: +\w+=(?:"[^"]*"|'[^']*'))*)""")
OPTION = re.compile(r"""(\w+)=(["'])(.*?)\2""")
OPTIONS = {"on": {"exec", "alt", "title", "source"}, "off": {"exec", "title"}}


class PageError(SuperFencesException):  # type: ignore[misc]
    """A fault that stops the build. SuperFences swallows every other type of exception."""


class Block(NamedTuple):
    """One Python fence."""

    number: int
    line: int
    code: str
    options: dict[str, str]

    @property
    def runs(self) -> bool:
        return self.options["exec"] == "on"

    def fault(self, problem: str) -> PageError:
        return PageError(f"block {self.number} (line {self.line}) {problem}")


def python_blocks(page: str) -> Iterator[Block]:
    """Each Python block in order, or a PageError at the first whose fence is wrong."""
    fences = (fence for fence in FENCE.finditer(page) if PYTHON.match(fence["header"]))
    for number, fence in enumerate(fences, start=1):
        code = "\n".join(line[len(fence["indent"]) :] for line in fence["code"].splitlines())
        options = {key: value for key, _, value in OPTION.findall(fence["header"])}
        block = Block(number, page.count("\n", 0, fence.start()) + 1, code, options)
        _check_fence(block, fence["header"])
        yield block
    if unclosed := re.search(r"^[ >]*(```|~~~)[^`\n]*$", FENCE.sub("", page), re.MULTILINE):
        raise PageError(f"the fence {unclosed[0].strip()} is never closed.")


def _check_fence(block: Block, header: str) -> None:
    allowed = OPTIONS.get(block.options.get("exec", ""))
    if allowed is None:
        raise block.fault('does not say whether it runs. Write exec="on" or exec="off".')
    if not HEADER.fullmatch(header):
        raise block.fault(f'has the header {header!r}. Write python, then options as key="value".')
    if unknown := sorted(block.options.keys() - allowed):
        raise block.fault(f"has the option {unknown[0]}=. It may have {sorted(allowed)}.")
    if block.options.get("source", "above") not in ("above", "below"):
        raise block.fault('must show its code: source= is "above" or "below".')
    if "markdown-exec: hide" in block.code:
        raise block.fault("hides a line, so a copy of it would not run.")
