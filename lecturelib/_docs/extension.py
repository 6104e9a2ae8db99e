"""The Markdown extension: checked fences, blocks that run, and typeset math."""

from pathlib import Path
from typing import Any

import markdown_exec
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from lecturelib._docs.blocks import Block, PageError, python_blocks
from lecturelib._docs.results import result_html
from lecturelib._docs.running import outputs
from lecturelib._docs.typesetting import Typeset


class Blocks(Preprocessor):
    """Check a page's Python fences, and number those that run so that the formatter knows them."""

    def __init__(self, md: Markdown, cache: Path) -> None:
        super().__init__(md)
        self.cache = cache
        self.by_id: dict[str, Block] = {}

    def run(self, lines: list[str]) -> list[str]:
        # markdown-exec highlights each block's source in an inner Markdown, under a bare fence.
        if hasattr(self.md, "_original_md"):
            return lines
        for block in python_blocks("\n".join(lines)):
            if block.runs:
                self.by_id[str(block.number)] = block
                lines[block.line - 1] += f' id="{block.number}"'
        return lines


def _format(*, md: Markdown, id: str, extra: dict[str, str], **options: Any) -> str:
    blocks = md.preprocessors["course_blocks"]
    assert isinstance(blocks, Blocks)
    block = blocks.by_id[id]
    extra.pop("alt", None)
    options |= {"html": True, "source": options["source"] or "above", "update_toc": False}
    try:
        result = result_html(block, outputs(block, blocks.cache))
        laid_out = markdown_exec.base_format(
            language="python", run=lambda *_, **__: result, md=md, extra=extra, **options
        )
    except PageError:
        raise
    except Exception as error:  # A full disk, say. SuperFences would drop the block in silence.
        raise block.fault(f"could not be built: {error!r}") from error
    return f'<div class="block">{laid_out}</div>'


class CourseExtension(Extension):
    """Named in mkdocs.yml."""

    def __init__(self, **options: Any) -> None:
        self.config = {"cache": [".cache", "The folder that keeps the blocks' results."]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        markdown_exec.formatters.update(python=_format, py=_format)
        cache = Path(self.getConfig("cache")).absolute()
        # Just before SuperFences (25), and just after inline patterns (20).
        md.preprocessors.register(Blocks(md, cache), "course_blocks", 26)
        md.treeprocessors.register(Typeset(md), "course_math", 19)


makeExtension = CourseExtension
