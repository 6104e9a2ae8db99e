"""A page as search should see it: boxes as sections, formulas as text, and no solution."""

import functools
import html
import json
import re
import unicodedata
from xml.etree.ElementTree import Element, ParseError, fromstring

_BOX = re.compile(
    r'<div class="admonition [^"]*" id="([^"]+)">\s*<p class="admonition-title">(.*?)</p>', re.S
)
_LAYOUTS = {
    "mfrac": "{}/{}",
    "msub": "{}_{}",
    "munder": "{}_{}",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
}


def searchable(content: str) -> str:
    content = re.sub(
        r"<(svg|pre)\b[^>]*data-search-exclude.*?</\1>|</?span\b[^>]*>", "", content, flags=re.S
    )
    content = re.sub(r"<math\b.*?</math>", lambda math: _plain(math[0]), content, flags=re.S)
    # The boxes go last, or the prose after each would be taken for part of it.
    prose, boxes, end = [], [], 0
    while box := _BOX.search(content, end):
        prose.append(content[end : box.start()])
        end = _end_of_div(content, box.end())
        boxes.append(f'<h4 id="{box[1]}">{box[2]}</h4><div>{content[box.end() : end]}')
    return "".join([*prose, content[end:], *boxes])


def _end_of_div(content: str, inside: int) -> int:
    depth = 1
    for tag in re.compile(r"<div\b|</div>").finditer(content, inside):
        if not (depth := depth + (1 if tag[0] == "<div" else -1)):
            return tag.end()
    return len(content)


@functools.lru_cache(maxsize=20_000)
def _plain(math: str) -> str:
    try:
        text = _text(fromstring(math.replace(" data-search-exclude", "").replace("&nbsp;", " ")))
    except ParseError:
        return ""
    # Letters in a formula have italic code points of their own.
    text = re.sub("[ℎ\U0001d400-\U0001d7ff]", lambda c: unicodedata.normalize("NFKC", c[0]), text)
    return html.escape(re.sub("[\u2061-\u2064\ufe00]", "", text), quote=False)


def _text(node: Element) -> str:
    parts = list(map(_text, node))
    if layout := _LAYOUTS.get(node.tag):
        whole = (
            (node.tag != "mfrac" and k == 0) or re.fullmatch(r"\d+|.", p)
            for k, p in enumerate(parts)
        )
        return layout.format(
            *(p if is_whole else f"({p})" for p, is_whole in zip(parts, whole, strict=True))
        )
    inner = {"mtr": " ", "mtable": "; "}.get(node.tag, "").join(parts) or node.text or ""
    return f"√({inner})" if node.tag == "msqrt" else " " if node.tag == "mspace" else inner


def as_readers_ask(index: str) -> str:
    """The search index, with a keyboard's apostrophes, and statements above their sections."""
    data = json.loads(index)
    for entry in data["docs"]:
        entry |= {field: entry[field].replace("’", "'") for field in ("title", "text")}
        if re.match(r"(?!Exercise)[A-Z][a-z]+ \d+\.\d", entry["title"]):
            entry["boost"] = 2 * entry.get("boost", 1)
    return json.dumps(data, separators=(",", ":"))
