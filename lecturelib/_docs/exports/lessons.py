"""A page as a Jupyter notebook and as a Python script."""

import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import packages_distributions
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from markdown.extensions.toc import slugify

from lecturelib._docs.exports.jupyter import ATTRIBUTES, FOLDED, HEADING, JupyterMarkdown, anchor
from lecturelib._docs.pages.blocks import FENCE, HIDDEN, PYTHON, Block, options_of, python_blocks
from lecturelib._docs.pages.boxes import Box, boxes
from lecturelib._docs.pages.comments import without_comments, without_tex_comments
from lecturelib._docs.pages.page import without_gaps
from lecturelib._runner.transcript import Output

SECTIONS = ("lecture/", "further/", "practice/", "own/", "applications/")
LINK = re.compile(r"\[([^\[\]]*)\]\((?:[\w./-]*\.md|(?=#))(?:#[\w.-]+)?\)")
# The lessons use these, and the package does not need them.
EXTRAS = {"pandas", "sympy"}
# The wheel's name changes with its contents. This file names it, and its own address stays.
REQUIREMENTS = "downloads/requirements.txt"
UTF8_OUTPUT = """import sys

# On Windows, redirected output would have no way to write → or π.
if hasattr(sys.stdout, "reconfigure"):
    sys.stdout.reconfigure(encoding="utf-8")"""
WRITING_FILES = """# The files that the examples read. One that you already have is left as it is.
from pathlib import Path

for _name, _content in {!r}.items():
    if not Path(_name).exists():
        Path(_name).parent.mkdir(parents=True, exist_ok=True)
        Path(_name).write_bytes(_content)"""


class Lesson(NamedTuple):
    """A page, and what its exports need to know of the site. `site_url` may be empty."""

    path: str
    markdown: str
    site_url: str
    wheel: str
    site_name: str = "Markov Chains"
    macros: tuple[tuple[str, str], ...] = ()

    @property
    def pip_arguments(self) -> str:
        """For a page that is no lesson, they cover the snippets of every lesson."""
        package = f"-r {self.site_url}{REQUIREMENTS}" if self.site_url else f"./{self.wheel}"
        blocks = [block for block in python_blocks(self.markdown) if block.runs]
        others = {name for block in blocks for name in (*block.lacking, *(block.imports & EXTRAS))}
        if others - EXTRAS:
            known = packages_distributions()
            others = {
                known[name][0] if name in known else name
                for name in others - sys.stdlib_module_names
            }
        return " ".join([package, *sorted(others if self.path.startswith(SECTIONS) else EXTRAS)])

    def file_name(self, suffix: str) -> str:
        """That of an export. A bare queue.py would hide Python's own module of that name."""
        course = slugify(self.site_name, "-").replace("markov-chains", "markov") or "course"
        return f"{course}-{PurePosixPath(self.path).stem}{suffix}"

    @property
    def install_note(self) -> str:
        if self.site_url:
            return "This installs the package as the course site now has it."
        return f"First save {self.wheel}, from the course's home page, in this folder."


class Piece(NamedTuple):
    """Prose or a block, with the kind of the box that it stands in."""

    content: str | Block
    box: str = ""


def title(markdown: str) -> str:
    return next((heading[2] for heading in HEADING.finditer(FENCE.sub("", markdown))), "")


def notebook(
    lesson: Lesson,
    outputs: Callable[[Block], list[Output]],
    pictures: Mapping[str, bytes] | None = None,
) -> str:
    """The page's prose and code as cells, after one that installs the package.

    `pictures` has those that the page shows, by their paths in the docs.
    """
    import nbformat
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

    install = f"# {lesson.install_note}\n%pip install -q {lesson.pip_arguments}"
    cells = [new_code_cell(f"{_comment(lesson.site_name)}\n{install}")]
    if writing := _writing_files(lesson):
        cells.append(new_code_cell(writing))
    prose = JupyterMarkdown(
        lesson.path, lesson.markdown, lesson.site_url, lesson.macros, pictures or {}
    )
    for content, box in _pieces(lesson.markdown):
        if isinstance(content, Block) and content.placement == "hidden":
            cells.append(new_markdown_cell(prose.cell(_printed(content, outputs(content)), box)))
        elif isinstance(content, Block):
            cells.append(new_code_cell(_with_display(content, outputs(content))))
        else:
            cells.append(new_markdown_cell(prose.cell(content, box)))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # Random by default, and two builds must agree.
    kernel: dict[str, Any] = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": kernel}))) + "\n"


def script(lesson: Lesson) -> str:
    """The page's blocks under their headings, and its exercises with no hint or solution."""
    place = title(lesson.markdown)
    install = f"{_comment(lesson.install_note)}\n#     pip install {lesson.pip_arguments}"
    parts = [f"{_comment(lesson.site_name)}\n# {place}\n#\n{install}\n\n{UTF8_OUTPUT}"]
    parts += filter(None, [_writing_files(lesson)])
    for content, box in _pieces(lesson.markdown):
        if isinstance(content, Block):
            if content.placement != "hidden":
                label = "Your answer" if box == "exercise" else place
                parts.append(f"# %% {label}\n{_beside_files(content)}")
        elif box == "exercise":
            parts.append(f"# %% [markdown]\n{_statement(content)}")
        elif box not in FOLDED and (headings := HEADING.findall(FENCE.sub("", content))):
            place = headings[-1][1]
    return "\n\n\n".join(parts) + "\n"


def _statement(text: str) -> str:
    """An exercise's Markdown as comments, in which a link is only its text."""
    text = re.sub(r'<a id="[^"]*"></a>', "", LINK.sub(r"\1", ATTRIBUTES.sub("", text)))
    return "\n".join(f"# {line}".rstrip() for line in text.splitlines())


def _local(name: str) -> str:
    """A download writes nothing outside its own folder."""
    return name.replace("../", "")


def _beside_files(block: Block) -> str:
    code = block.code
    for name in block.files:
        code = code.replace(name, _local(name))
    return code


def _writing_files(lesson: Lesson) -> str:
    """Code that puts the blocks' files in the working folder, so that a download stands alone."""
    blocks = python_blocks(lesson.markdown)
    files = {
        _local(name): content for block in blocks for name, content in block.public_files.items()
    }
    return WRITING_FILES.format(files) if files else ""


def _comment(text: str) -> str:
    return textwrap.indent(
        textwrap.fill(text, 78, break_long_words=False, break_on_hyphens=False), "# "
    )


def _pieces(markdown: str) -> Iterator[Piece]:
    markdown = without_gaps(markdown)
    return _within(markdown, "", iter(python_blocks(markdown)))


def _within(text: str, kind: str, blocks: Iterator[Block]) -> Iterator[Piece]:
    end = 0
    for box in sorted(boxes(text), key=lambda box: box.span):
        if box.span[0] >= end:  # Or else it is inside the last one.
            yield from _prose_and_blocks(text[end : box.span[0]], kind, blocks)
            yield from _within(_box_text(box), kind if kind in FOLDED else box.kind, blocks)
            end = box.span[1]
    yield from _prose_and_blocks(text[end:], kind, blocks)


def _box_text(box: Box) -> str:
    kind, title, body = box.kind, box.title or box.kind.title(), box.body.strip("\n")
    if kind in FOLDED:
        return body
    anchors = "".join(anchor(name) for name in re.findall(r"\bid: *([\w-]+)", box.options))
    if kind == "explore":
        # Its first paragraph is about controls that only the site has.
        body = body.partition("\n\n")[2]
        return f"{anchors}*On the course site, the next figure is interactive.*\n\n{body}"
    return f"{anchors}**{title}**\n\n{body}" + ("\n\n∎" if kind == "proof" else "")


def _prose_and_blocks(text: str, box: str, blocks: Iterator[Block]) -> Iterator[Piece]:
    prose, end = "", 0
    for fence in FENCE.finditer(text):
        prose += text[end : fence.start()]
        end = fence.end()
        if not PYTHON.match(fence["header"]):
            prose += fence[0]
        elif options_of(fence)["exec"] in HIDDEN:
            continue
        # Colab cannot fold a code cell, and Run All would run it. So a solution's code is text.
        elif (block := next(blocks)).runs and box not in FOLDED:
            if prose.strip():
                yield Piece(prose.strip(), box)
            yield Piece(block, box)
            prose = ""
        elif block.placement != "hidden":
            prose += f"```python\n{block.code}\n```"
    if prose := (prose + text[end:]).strip():
        yield Piece(prose, box)


def _with_display(block: Block, outputs: list[Output]) -> str:
    """Jupyter typesets what is displayed, where the site typesets what is printed."""
    lines = _beside_files(block).split("\n")
    for line in {output.line for output in outputs if output.kind in ("math", "table")}:
        lines[line - 1] = re.sub(r"\bprint\(", "display(", lines[line - 1])
    return "\n".join(lines)


def _printed(block: Block, outputs: list[Output]) -> str:
    """What the page shows of a block whose code it hides."""
    forms = {"text": "{}" if block.writes_page else "```\n{}\n```", "math": "$${}$$", "table": "{}"}
    parts = (
        forms[kind].format(content.strip("\n")) if kind in forms else f"*{block.options['alt']}*"
        for kind, content, _ in outputs
    )
    return without_gaps(without_tex_comments(without_comments("\n\n".join(parts))))
