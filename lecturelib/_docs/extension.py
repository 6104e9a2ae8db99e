"""The Markdown extension: checked fences, blocks that run, and typeset math."""

from pathlib import Path
from typing import Any

import markdown_exec
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from lecturelib._docs.blocks import Block, PageError, python_blocks
from lecturelib._docs.output_html import output_html
from lecturelib._docs.scheduler import Scheduler, Settings, scheduler_for
from lecturelib._docs.typesetting import Typeset


class Blocks(Preprocessor):
    """Check a page's Python fences, start those that run, and number them for the formatter."""

    scheduler: Scheduler

    def __init__(self, md: Markdown, settings: Settings) -> None:
        super().__init__(md)
        self.settings = settings
        self.by_id: dict[str, Block] = {}

    def run(self, lines: list[str]) -> list[str]:
        # markdown-exec highlights each block's source in an inner Markdown, under a bare fence.
        if hasattr(self.md, "_original_md"):
            return lines
        blocks = [block for block in python_blocks("\n".join(lines)) if block.runs]
        if blocks:
            self.scheduler = scheduler_for(self.settings)
            self.scheduler.start(blocks)
        for block in blocks:
            self.by_id[str(block.number)] = block
            lines[block.line - 1] += f' id="{block.number}"'
        return lines


def _format_block(*, md: Markdown, id: str, extra: dict[str, str], **options: Any) -> str:
    blocks = md.preprocessors["course_blocks"]
    assert isinstance(blocks, Blocks)
    block = blocks.by_id[id]
    extra.pop("alt", None)
    options |= {"html": True, "source": options["source"] or "above", "update_toc": False}
    try:
        shown = output_html(block, blocks.scheduler.outputs(block))
        laid_out = markdown_exec.base_format(
            language="python", run=lambda *_, **__: shown, md=md, extra=extra, **options
        )
    except PageError:
        raise
    except Exception as error:  # A full disk, say. SuperFences would drop the block in silence.
        raise block.fault(f"could not be built: {error!r}") from error
    return f'<div class="block">{laid_out}</div>'


class CourseExtension(Extension):
    """Named in mkdocs.yml."""

    def __init__(self, **options: Any) -> None:
        self.config = {
            "cache": [".cache", "The folder that keeps the blocks' results."],
            "time_limit": [120, "The seconds that one block may run."],
            "fork": [True, "Fork the workers from a loaded process, where that is safe."],
        }
        super().__init__(**options)

    @property
    def settings(self) -> Settings:
        options = self.getConfigs()
        cache = Path(options["cache"]).absolute()
        return Settings(cache, float(options["time_limit"]), options["fork"])

    def extendMarkdown(self, md: Markdown) -> None:
        markdown_exec.formatters.update(python=_format_block, py=_format_block)
        # Just before SuperFences (25), and just after inline patterns (20).
        md.preprocessors.register(Blocks(md, self.settings), "course_blocks", 26)
        md.treeprocessors.register(Typeset(md), "course_math", 19)


makeExtension = CourseExtension
