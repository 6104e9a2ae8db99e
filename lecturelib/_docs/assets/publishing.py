"""Which of the files in the docs, other than pages, the site may hold."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from lecturelib._docs.pages import markup
from lecturelib._docs.pages.blocks import FENCE, MOST_BYTES
from lecturelib._docs.pages.page import PageError

PDFS = {
    "downloads/course.pdf": "the course as a PDF",
    "downloads/course-without-solutions.pdf": "a PDF without the solutions",
}
# The end of a PDF says which text it was printed from.
EDITION_MARK = b"\n%edition "
_MACHINERY = ("assets/css/*.css", "assets/js/*.js", "assets/logo.svg", "pyodide")
# A file of these kinds may load others.
_LOADERS = (".css", ".htm", ".html", ".js", ".mjs", ".svg")


def named_by(text: str, page: str, site_url: str = "") -> Iterator[tuple[str, str]]:
    """The path and the spelling of each file that some Markdown shows or links to."""
    for match in markup.ADDRESS.finditer(markup.CODE.sub("", text)):
        several = re.split(r"[\s,]+", match["address"]) if match["html"] else []  # As in srcset.
        for address in match["address"], *several:
            within = (
                f"/{address.removeprefix(site_url)}"
                if site_url and address.startswith(site_url)
                else address
            )
            path = markup.path_of(within, markup.folder_of(match, page))
            yield from ((path, address), (f"{path}/index.html", address))


def always_public(config: Mapping[str, Any], files: Collection[str]) -> set[str]:
    """The theme, the scripts, the PDFs, and what mkdocs.yml lists under `extra: publish:`."""

    def matching(pattern: str) -> set[str]:
        pattern = pattern.strip("/")
        return {
            path for path in files if fnmatchcase(path, pattern) or path.startswith(f"{pattern}/")
        }

    listed = config["extra"].get("publish") or []
    listed = list(map(str, listed.splitlines() if isinstance(listed, str) else listed))
    for pattern in listed:
        if not matching(pattern):
            raise PageError(f"mkdocs.yml says to publish {pattern}, which is not in the docs.")
    theme = [config["theme"].get("logo"), config["theme"].get("favicon"), *config["extra_css"]]
    theme += (js["path"] if isinstance(js, Mapping) else js for js in config["extra_javascript"])
    patterns = *_MACHINERY, *PDFS, *listed, *(markup.path_of(str(path), "") for path in theme)
    return {path for pattern in patterns for path in matching(pattern)}


def with_what_they_load(paths: Iterable[str], files: Collection[str], docs: Path) -> set[str]:
    found: set[str] = set()
    waiting = list(paths)
    while waiting:
        if (path := waiting.pop()) in files and path not in found:
            found.add(path)
            if path.endswith(_LOADERS) and not path.startswith("pyodide/"):
                text = (docs / path).read_text("utf-8", "replace")
                quoted = re.findall(r"""(?<=["'`(])[^"'`()\n]+(?=["'`)])""", text)
                waiting += (markup.path_of(name, posixpath.dirname(path)) for name in quoted)
    return found


def copies_of_pages(pages: Iterable[str], files: Iterable[str], docs: Path) -> set[str]:
    """Those that are named like a backup, as hw.md~ is, or that hold most of a page's prose."""

    def lines(path: str) -> set[str]:
        text = FENCE.sub("", (docs / path).read_text("utf-8-sig", "replace"))
        return {line for line in text.splitlines() if len(line) > 20}

    sources = list(map(lines, pages))

    def is_copy(path: str) -> bool:
        if re.search(r"\.md(?![a-z\d])", posixpath.basename(path), re.IGNORECASE):
            return True
        own = lines(path) if (docs / path).stat().st_size < MOST_BYTES else set()
        return any(2 * len(source & own) > len(source) for source in sources)

    return {path for path in files if not path.startswith("pyodide/") and is_copy(path)}


def old_pdfs(edition: str, files: Iterable[str], docs: Path) -> set[str]:
    """Those that the PDF command printed from another text, and so may hold what is now hidden."""

    def is_old(path: str) -> bool:
        _, is_marked, end = (docs / path).read_bytes().rpartition(EDITION_MARK)
        return not end.startswith(edition.encode()) if is_marked else path in PDFS

    return {path for path in files if path.endswith(".pdf") and is_old(path)}
