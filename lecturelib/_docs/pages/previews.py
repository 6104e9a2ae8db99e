"""Mark each link that leads to a box, so that the reader's browser can show the box in place."""

import functools
import re
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor

from lecturelib._docs.pages.blocks import FENCE
from lecturelib._docs.pages.page import current

# A figure has to run in its own page, and a hint or a solution is not to be seen by accident.
_BOX = re.compile(r"^/// (?!explore|hint|solution)\w.*\n +attrs:.*\bid: *([\w-]+)", re.MULTILINE)


@functools.lru_cache(maxsize=256)
def _anchors_of_boxes(markdown: str) -> frozenset[str]:
    return frozenset(_BOX.findall(FENCE.sub("", markdown)))


class LinksToBoxes(Treeprocessor):
    """It runs while a link still names a Markdown file."""

    def run(self, root: Element) -> None:
        if not (page := current.get()):
            return
        own = page.docs / page.path
        for link in root.iter("a"):
            address = urlsplit(link.get("href", ""))
            if address.fragment and not address.netloc:
                file = own.parent / unquote(address.path) if address.path else own
                is_page = file.suffix == ".md" and file.is_file()
                if is_page and address.fragment in _anchors_of_boxes(file.read_text("utf-8-sig")):
                    link.set("data-box", "")
