"""A block's outputs as HTML."""

import html
import re

from lecturelib._docs.blocks import Block, PageError
from lecturelib._docs.transcript import Output
from lecturelib._docs.typesetting import mathml


def output_html(block: Block, outputs: list[Output]) -> str:
    """A PageError if the outputs do not match the block's `alt`, or hold bad TeX."""
    _check_description(block, sum(output.kind == "figure" for output in outputs))
    parts = "".join(_element(block, output) for output in outputs)
    return parts and f'<div class="output">{parts}</div>'


def _check_description(block: Block, figures: int) -> None:
    described = bool(block.options.get("alt", "").strip())
    if figures > 1:
        raise block.fault("shows several figures under one description. Split it.")
    if figures and not described:
        raise block.fault('shows a figure with no description. Add alt="what it shows".')
    if described and not figures:
        raise block.fault("has a description, but shows no figure.")


def _element(block: Block, output: Output) -> str:
    kind, content, _ = output
    if kind == "figure":
        return _figure(block, content)
    if kind == "text":
        text = html.escape(content.strip("\n"))
        return f'<pre class="printed"><samp>{text}</samp></pre>'
    try:
        return f'<div class="formula">{mathml(content, display=True)}</div>'
    except PageError as error:
        raise block.fault(f"prints {error}") from None


def _figure(block: Block, svg: str) -> str:
    description = html.escape(block.options["alt"])
    # All the figures of a page share one space of ids.
    svg = re.sub(r'( id="|href="#|url\(#)', rf"\g<1>b{block.number}-", svg)
    svg = svg.replace("<svg", f'<svg role="img" aria-label="{description}" data-search-exclude', 1)
    caption = f'<figcaption aria-hidden="true">{description}</figcaption>'
    return f'<figure class="plot">{svg}{caption}</figure>'
