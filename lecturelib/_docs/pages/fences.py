"""How a fence passes through markdown-exec.

`Fences` checks a page, starts its blocks, takes out the hidden fences and numbers the rest.
markdown-exec then reads each fence's options and calls `format_python`, which waits for a worker.
"""

import threading
from contextvars import ContextVar
from typing import Any

import markdown_exec
from markdown import Markdown
from markdown.preprocessors import Preprocessor

from lecturelib._docs.pages.blocks import Block, python_blocks
from lecturelib._docs.pages.comments import MARKERS, without_comments
from lecturelib._docs.pages.formatting import SHOWN_ONLY, block_html
from lecturelib._docs.pages.page import GAP, PageError, is_nested
from lecturelib._docs.running.scheduler import Settings, scheduler_for

# Zensical converts pages on several threads, and the scheduler serves one.
LOCK = threading.RLock()
NAME = "course_fences"

_page: ContextVar[Markdown | None] = ContextVar("page", default=None)


class Fences(Preprocessor):
    """Runs just before SuperFences, which hands each fence to markdown-exec."""

    def __init__(self, md: Markdown, settings: Settings) -> None:
        super().__init__(md)
        self.settings = settings
        self.waiting: dict[str, Block] = {}

    def run(self, lines: list[str]) -> list[str]:
        lines = without_comments("\n".join(lines)).split("\n")
        if is_nested(self.md):
            # MkDocs checks and rewrites links with this, which markdown-exec does not pass on.
            if (outer := _page.get()) and "relpath" in outer.treeprocessors:
                self.md.treeprocessors.register(outer.treeprocessors["relpath"], "relpath", 0)
            return lines
        page, end = "\n".join(lines), 0
        blocks = python_blocks(page)
        self.waiting = {str(block.number): block for block in blocks if block.runs}
        if self.waiting:
            with LOCK:
                self.scheduler = scheduler_for(self.settings)
                self.scheduler.start(self.waiting.values())
        parts: list[str] = []
        for block in blocks:
            indent = lines[block.line - 1].partition("`")[0].partition("~")[0]
            fence = "\n".join(indent + line for line in ["", *_fence(block).split("\n")])
            parts += page[end : block.span[0]], f"{fence}\n"
            end = block.span[1]
        return "".join([*parts, page[end:]]).split("\n")


def _fence(block: Block) -> str:
    """The block without its hidden fences. markdown-exec would run those, and show what it ran."""
    options = block.options | {"block": str(block.number)}
    if not block.runs:
        del options["exec"], options["block"]
    quoted = (f"{k}='{text}'" if '"' in text else f'{k}="{text}"' for k, text in options.items())
    ticks = "`" * (3 + block.code.count("`"))
    return (
        f"{ticks}{'python' if block.runs else SHOWN_ONLY} {' '.join(quoted)}\n{block.code}\n{ticks}"
    )


class NoneLeft(Preprocessor):
    """Runs just after SuperFences. A fence that it passed over would be shown as raw text.

    The lines have been counted by now, so this also closes the gaps.
    """

    def run(self, lines: list[str]) -> list[str]:
        fences: Any = self.md.preprocessors[NAME]
        for block in fences.waiting.values():
            raise block.fault("was not run. In mkdocs.yml, list markdown-exec under plugins.")
        return [line for line in lines if line not in (GAP, *MARKERS)]


def format_python(code: str, md: Markdown, extra: dict[str, str], **options: Any) -> str:
    """In place of markdown-exec's own, which has no cache and runs all blocks in one process."""
    fences: Any = md.preprocessors[NAME]
    if (block := fences.waiting.pop(extra.get("block"), None)) is None:
        raise PageError("a block prints a fence with exec=. Only a fence in the page can run.")
    with LOCK:
        outputs = fences.scheduler.outputs(block)
    token = _page.set(md)
    try:
        return block_html(md, block, outputs, **options)
    except PageError:
        raise
    except Exception as error:
        raise block.fault(f"could not be laid out: {error!r}") from error
    finally:
        _page.reset(token)


markdown_exec.formatters.update(python=format_python, py=format_python)
