"""The pages of a built site, joined into one document for printing."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup, Tag
from jinja2 import Template
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files

from lecturelib._docs.exports.decks import ROUTE
from lecturelib._docs.exports.lessons import SECTIONS
from lecturelib._docs.pages.page import page_url
from lecturelib._docs.pages.withholding import solutions_in

BACK_MATTER = ("reference/summary.md", "reference/notation.md", "reference/bibliography.md")
PRINTED_PAGES = ("index.md", ROUTE, *SECTIONS, *BACK_MATTER)


class Chapter(NamedTuple):
    part: str
    article: Tag

    @property
    def headings(self) -> list[Tag]:
        return list(self.article.select("h1, h2"))


def chapters(config: MkDocsConfig, *, solutions: bool) -> list[Chapter]:
    """The printed pages in the order of the navigation, with solutions at the back or left out."""
    pages = {
        page_url(page): part
        for part, page in _nav_pages(config.nav or _all_pages(config))
        if page.startswith(PRINTED_PAGES)
    }
    book = []
    for url, part in pages.items():
        article = _article((Path(config.site_dir) / url / "index.html").read_text("utf-8"))
        for on_screen in article.select(".headerlink, .take-away, .on-screen"):
            on_screen.decompose()
        if not solutions:
            for element in [*chain(*solutions_in(article)), *article.select("details.hint")]:
                element.extract()
        for fold in article.select("details"):
            fold["open"] = ""
        _rename_ids(article, url)
        for link in article.select("a[href]"):
            _relink(link, url, pages, config.site_url)
        for picture in article.select("[src]"):
            picture["src"] = urljoin(f"/{url}", str(picture["src"]))
        book.append(Chapter(part, article))
    back = _take_solutions(book)
    return [*book, back] if len(back.headings) > 1 else book


def document(config: MkDocsConfig, book: list[Chapter], numbers: Mapping[str, int]) -> str:
    """The HTML to print. `numbers` gives the page of each heading's id, as far as it is known."""
    home = BeautifulSoup((Path(config.site_dir) / "index.html").read_bytes(), "html.parser")
    styles = [link["href"] for link in home.select("link[rel=stylesheet]")]
    layout = Path(__file__).with_name("book.html.jinja").read_text("utf-8")
    template = Template(layout, autoescape=True)
    return str(template.render(config=config, styles=styles, book=book, numbers=numbers))


def _all_pages(config: MkDocsConfig) -> list[str]:
    """For a site that lists none under `nav`."""
    return [file.src_uri for file in get_files(config).documentation_pages()]


def _nav_pages(entry: Any, part: str = "") -> Iterator[tuple[str, str]]:
    """Each page of the navigation, with the title of its outermost section."""
    if isinstance(entry, str):
        yield part, entry
    elif isinstance(entry, list):
        for inner in entry:
            yield from _nav_pages(inner, part)
    else:
        for title, inner in entry.items():
            yield from _nav_pages(inner, part or ("" if isinstance(inner, str) else title))


def _article(html: str) -> Tag:
    return BeautifulSoup(html, "html.parser").select("article")[0]


def _book_id(url: str, anchor: str) -> str:
    return f"{url.replace('/', '-')}-{anchor}"


def _rename_ids(article: Tag, url: str) -> None:
    for element in article.select("[id]"):
        element["id"] = _book_id(url, str(element["id"]))
    for element in article.select("svg *"):
        for name, value in element.attrs.items():
            element[name] = re.sub(r"(?<=url\(#)|(?<=^#)(?=b\d+-)", _book_id(url, ""), str(value))
    article["id"] = _book_id(url, "")


def _relink(link: Tag, url: str, pages: Mapping[str, str], site_url: str | None) -> None:
    target, anchor = urldefrag(urljoin(f"/{url}", str(link["href"])))
    if not target.startswith("/"):
        return
    if target[1:] in pages:
        link["href"] = "#" + _book_id(target[1:], anchor)
    elif site_url:
        link["href"] = urljoin(site_url + url, str(link["href"]))
    else:
        link.unwrap()


def _subject(fold: Tag) -> Tag | None:
    """The exercise, example, statement or heading that a hint or a solution follows."""

    def is_subject(tag: Tag) -> bool:
        kinds = tag.get_attribute_list("class")
        if "example" in kinds:  # Notes, remarks and tips have this class too.
            return tag.text.lstrip().startswith("Example")
        return "exercise" in kinds or "theorem" in kinds or tag.name in ("h1", "h2", "h3")

    subject = fold.find_previous(is_subject)
    return subject if isinstance(subject, Tag) else None


def _take_solutions(book: list[Chapter]) -> Chapter:
    """Remove the folded boxes from the chapters, and collect them under what they answer."""
    back = _article('<article class="md-typeset"><h1 id="back">Hints and solutions</h1></article>')
    new_tag = BeautifulSoup("", "html.parser").new_tag
    for chapter in book:
        if folded := chapter.article.select("details.hint, details.solution"):
            title = "".join(heading.text for heading in chapter.headings[:1])
            back.append(
                new_tag("h2", id=f"{chapter.article['id']}solutions-at-the-back", string=title)
            )
        # All are placed before any is moved, since one may lie within another.
        for number, (box, subject) in enumerate([(box, _subject(box)) for box in folded]):
            kind = box.summary.extract().text if box.summary else "Solution"
            named = subject and (subject.select_one(".admonition-title") or subject)
            place = subject or chapter.article
            place["id"] = place.get("id") or f"{chapter.article['id']}answered-{number}"
            if named and not re.search(r"\d| to ", kind):
                kind += f" to {named.text.partition(' (')[0]}"
            heading = new_tag("p", attrs={"class": "admonition-title"})
            heading.append(new_tag("a", href=f"#{place['id']}", string=kind))
            box.insert(0, heading)
            box.name, box["class"] = "div", "admonition answer"
            back.append(box.extract())
    return Chapter("", back)
