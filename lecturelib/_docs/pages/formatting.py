"""A block as HTML. markdown-exec lays out the code and the output that our workers gave."""

import html
import json
import posixpath
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

from markdown import Markdown
from markdown_exec import base_format

from lecturelib._docs.pages.blocks import LISTING, Block
from lecturelib._docs.pages.page import PageError, current, page_url
from lecturelib._docs.pages.typesetting import mathml
from lecturelib._docs.running.cache import digest
from lecturelib._runner.transcript import Output, figure_html

# Pygments reads this as Python, and markdown-exec never runs it, whatever MARKDOWN_EXEC_AUTO says.
SHOWN_ONLY = "python3"
# What markdown-exec calls a placement, where that differs.
_PLACEMENTS = {"hidden": "", "folded": "", "material-block": "block"}


def block_html(md: Markdown, block: Block, outputs: list[Output], **options: Any) -> str:
    """`options` are as markdown-exec read them. A PageError if the outputs do not fit the fence."""
    _check_description(block, sum(output.kind == "figure" for output in outputs))
    listing = {key: block.options[key].replace('"', "'") for key in LISTING if key in block.options}
    placement = _PLACEMENTS.get(block.placement, block.placement)
    options |= {"source": placement, "extra": listing}
    lay_out: Callable[..., str] = partial(_laid_out, md=md, code=block.code, **options)

    if block.writes_page or placement == "console":
        if any(output.kind != "text" for output in outputs):
            raise block.fault("shows a figure or a formula, but its options ask for printed text.")
        if block.placement == "folded":
            raise block.fault('writes part of the page, so its code cannot be "folded".')
        # A printed heading gets the anchor that a typed one would, unless the author says how.
        prefix = None if options["id"] or "tabbed" in placement else ""
        text = "".join(output.content for output in outputs).strip("\n")
        return lay_out(text, id_prefix=options["id_prefix"] or prefix)

    lay_out = partial(lay_out, update_toc=False)
    shown = "".join(_element(block, output, lay_out) for output in outputs)
    shown = shown and f'<div class="output">{shown}</div>'
    # Under a tab, Markdown takes the output for a paragraph.
    laid = str(lay_out(shown, html=True, result="")).replace(f"<p>{shown}</p>", shown)
    if block.placement == "folded":
        code = lay_out("", html=True, result="", source="above").strip()
        fold = '<details class="code" data-search-exclude><summary>Show the code</summary>'
        laid = f"{laid}{fold}{code}</details>"
    # Search looks at the prose and the captions. The reference has the names in the code.
    laid = laid.replace("<pre", "<pre data-search-exclude").strip()
    if block.placement == "hidden":
        return laid
    files = {name: quote(file_address(name, content)) for name, content in block.files.items()}
    page = current.get()
    root = "../" * page_url(page.path).count("/") if page else ""
    links = (
        f'<a href="{root}{path}" download>{html.escape(name)}</a>' for name, path in files.items()
    )
    laid += f'<p class="about-block">This block reads {", ".join(links)}.</p>' * bool(files)
    if block.lacking:
        lacking = ", ".join(block.lacking)
        why = f"This block runs only on your own Python, because the browser lacks {lacking}."
        anchor = (
            f' id="block-{html.escape(block.options["name"])}"' if "name" in block.options else ""
        )
        return f'<div class="block runnable"{anchor}>{laid}<p class="about-block">{why}</p></div>'
    unnamed = digest(block.code)[:12] + f"-{block.twins + 1}" * bool(block.twins)
    name = block.options.get("name") or unnamed
    given = {"id": f"block-{name}", "data-name": name, "data-grade": block.grade}
    given["data-files"] = json.dumps(files) if files else ""
    attributes = "".join(f' {key}="{html.escape(text)}"' for key, text in given.items() if text)
    return f'<div class="block"{attributes}>{laid}</div>'


def file_address(name: str, content: bytes) -> str:
    """Where the site serves a block's file. A changed file gets a new address."""
    return f"assets/data/{digest(content)[:12]}/{posixpath.basename(name)}"


def _laid_out(output: str, **options: Any) -> str:
    return base_format(language=SHOWN_ONLY, run=lambda *_, **__: output, **options)


def _check_description(block: Block, figures: int) -> None:
    described = bool(block.options.get("alt", "").strip())
    if figures > 1:
        raise block.fault("shows several figures under one description. Split it.")
    if figures and not described:
        raise block.fault('shows a figure with no description. Add alt="what it shows".')
    if described and not figures:
        raise block.fault("has a description, but shows no figure.")


def _element(block: Block, output: Output, lay_out: Callable[..., str]) -> str:
    kind, content, _ = output
    if kind == "figure":
        return figure_html(content, f"b{block.number}-", block.options["alt"])
    if kind == "table":
        return content
    if kind == "text":
        text = content.strip("\n")
        if block.options.get("result"):
            return str(lay_out(text, source=""))
        return f'<pre class="printed"><samp>{html.escape(text)}</samp></pre>'
    try:
        return f'<div class="formula">{mathml(content, display=True)}</div>'
    except PageError as error:
        raise block.fault(f"prints {error.problem}") from None
