"""An author's comments, in HTML, in Markdown and in TeX. No file publishes them."""

import re

from lecturelib._docs.pages import markup
from lecturelib._docs.pages.page import GAP, PageError

MARKERS = ("<!-- install -->", "<!-- pdf -->")
_AS_LINK = r"^[ >]*\[[^\]\n]*\]: *(?:#|<>)(?= |$)(?: *\((?:.|\n(?!\n))*?\) *$|.*)"  # [//]: # (…)
# Whichever starts first wins, so a comment may hold a fence, and a fence a comment.
_CODE_OR_COMMENT = re.compile(
    rf"{markup.CODE.pattern}|(?P<comment><!--(?s:.*?)(?:-->|\Z)|{_AS_LINK})|-->", re.MULTILINE
)


def without_comments(markdown: str) -> str:
    """Tabs become spaces too, as Markdown will make them, so that no rule here misses a line."""
    is_open = False  # Whether a <!-- has been passed over, within code or another comment.

    def replacement(match: re.Match[str]) -> str:
        nonlocal is_open
        if match[0] == "-->" and is_open:
            raise PageError(
                "this --> closes nothing. Comments do not nest, and none begins after a lone `.",
                line=markup.line_of(match),
            )
        if "<!--" in (span := match["span"] or "") and not re.fullmatch("<!--(.*-->)?", span):
            raise PageError(
                r"a comment between two backticks would be shown. Write a stray one as \`. "
                "To show a comment, give it backticks of its own, or a fence.",
                line=markup.line_of(match),
            )
        if not match["fence"] and match[0].count("<!--") > match[0].count("-->"):
            is_open = True
        if not (comment := match["comment"]) or comment in MARKERS:
            return match[0]
        if comment.startswith("<!--") and not comment.endswith("-->"):
            raise PageError("a comment is never closed. End it with -->.", comment)
        return "\0" + "\0" * comment.count("\n") + "\1"

    return _closed_up(_CODE_OR_COMMENT.sub(replacement, markdown.expandtabs(4)))


def without_tex_comments(markdown: str) -> str:
    def formula(match: re.Match[str]) -> str:
        def replacement(part: re.Match[str]) -> str:
            if part[1] and part.end() == len(match[0]) and not match["macro"]:
                raise PageError(
                    r"a % hides the end of its formula. Write a percent sign as \%.",
                    line=markup.line_of(match) + markup.line_of(part) - 1,
                )
            return "\0\1" if part[1] else part[0]

        return re.sub(r"\\.|( *%.*)", replacement, match[0])

    return _closed_up(markup.with_formulas(markdown, formula))


def without_unused_links(markdown: str) -> str:
    """The page shows nothing of a definition that no link uses, and a notebook would hold it."""
    text = markup.prose(markdown)
    links = " ".join(markup.LINK_DEFINITION.sub("", text).lower().split())
    definitions = markup.LINK_DEFINITION.finditer(text)
    unused = [each.span() for each in definitions if f"[{each['label'].lower()}]" not in links]
    return markup.with_gaps(markdown, unused)


def _closed_up(marked: str) -> str:
    r"""A comment is marked by a \0 for each of its lines, and then a \1."""
    lines = []
    for line in marked.split("\n"):
        text = line.replace("\0", "").replace("\1", "")
        lines += [text if text.strip(" >") or text == line else GAP]
        lines += [GAP] * (line.count("\0") - line.count("\1"))
    return "\n".join(lines)
