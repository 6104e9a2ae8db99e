"""Where a page's source has code, formulas and addresses."""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from lecturelib._docs.pages.blocks import FENCE
from lecturelib._docs.pages.page import GAP, page_url

# Code in a sentence may go on to the next line, if that begins nothing new.
_SPAN = (
    r"(?<!`)(?P<ticks>`++)(?P<span>(?:.|\n(?![ >]*(?:\n|<!--|```|~~~|///|[|#]|[-*+] |\d+\. )))+?)"
    r"(?<!`)(?P=ticks)(?!`)"
)
CODE = re.compile(rf"{FENCE.pattern}|\\[\\`$]|{_SPAN}", re.MULTILINE)

_TEX = r"(?:\\[\s\S]|(?!\n[ >]*\n)[^\\])+?"  # No formula has a blank line.
_BRACES = "(?!)"
for _ in range(8):
    _BRACES = rf"\{{(?:\\[\s\S]|%.*|[^\\%{{}}]|{_BRACES})*+\}}"
_FORMULA = re.compile(
    r"<(?P<raw>script|style|pre|code)\b(?s:.*?)</(?P=raw)>|"
    rf"{CODE.pattern}|(?P<formula>\$\${_TEX}\$\$|\$(?!\s){_TEX}(?<!\s)\$|\\\({_TEX}\\\)"
    rf"|(?<![^\s>])\\\[{_TEX}\\\](?= *$)|\\begin(?P<name>\{{\w+\*?\}}){_TEX}\\end(?P=name)"
    rf"|(?P<macro>\\(?:re)?newcommand\b(?:%.*|{_BRACES}|.)*+))",
    re.MULTILINE,
)
MACRO = re.compile(
    rf"\\(?:re)?newcommand\s*\{{?\s*(?P<name>\\[A-Za-z]+)\s*\}}?\s*(?:\[.*?\]\s*)*{_BRACES}"
)
LINK_DEFINITION = re.compile(
    r"""^[ >]*\[(?P<label>(?!\^)[^\[\]\n]+)\]:\s*\S+(?:\s*["'(].*["')])? *$""", re.MULTILINE
)
ADDRESS = re.compile(
    r"""(?P<before>(?:(?P<picture>!\[[^\[\]]*)?\]\( *|^[ >]*\[[^\]\n]+\]:\s*)<?"""
    r"""|(?P<html>\b(?:(?:src|srcset|href|data|poster)=|url\()["']?))"""
    r"""(?P<address>(?:[^()<>"'\n]|\b'\b|\([^()\n]*\))*[^()<>"'\s])""",
    re.MULTILINE,
)


def formulas(markdown: str) -> Iterator[re.Match[str]]:
    """Each with its delimiters. A definition of a macro needs none."""
    return (match for match in _FORMULA.finditer(markdown) if match["formula"])


def with_formulas(markdown: str, rewrite: Callable[[re.Match[str]], str]) -> str:
    return _FORMULA.sub(lambda match: rewrite(match) if match["formula"] else match[0], markdown)


def prose(markdown: str) -> str:
    """With an x for each character of code and of formulas, so that all else keeps its place."""
    return _FORMULA.sub(lambda match: re.sub(".", "x", match[0]), markdown)


def line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def with_gaps(markdown: str, spans: list[tuple[int, int]]) -> str:
    """Without the lines that these spans touch."""
    lines = markdown.split("\n")
    for start, end in spans:
        first, last = markdown.count("\n", 0, start), markdown.count("\n", 0, end) + 1
        lines[first:last] = [GAP] * (last - first)
    return "\n".join(lines)


def folder_of(address: re.Match[str], page: str) -> str:
    """Where a match of ADDRESS starts from. MkDocs leaves those in HTML to the browser."""
    return page_url(page) if address["html"] else posixpath.dirname(page)


def path_of(address: str, folder: str) -> str:
    """The path from the root of the docs, which means nothing if the address is another site's."""
    path = unquote(re.split("[#?]", address)[0])
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")
