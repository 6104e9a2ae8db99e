"""The shape of the built course."""

import json
import posixpath
import re

import pytest
from fontTools.ttLib import TTFont

from lecturelib._docs.pages.blocks import python_blocks
from lecturelib._docs.pages.page import page_url
from tests.site.course import LESSONS, PAGES, UNTIDY, html, markdown

TAUGHT = [page for page in LESSONS if not page.startswith("applications/")]
NUMBERED = re.compile(
    r"(?:Definition|Theorem|Lemma|Corollary|Example|Remark|Exercise) (\d+)\.(\d+)"
)


@pytest.fixture(scope="module")
def articles(site):
    return {page: html(site.folder, page).article for page in PAGES}


def title(box):
    return box.select_one(".admonition-title").text


def links(page, article):
    """Each link within the site, as its text, the page's address and the anchor."""
    for link in article.select("a[href]:not(.headerlink, [href*='://'])"):
        path, _, anchor = link["href"].partition("#")
        yield link.text, posixpath.normpath(page_url(page) + path) + "/", anchor


def test_the_course_is_complete(articles):
    def count(selector):
        return sum(len(article.select(selector)) for article in articles.values())

    assert len(LESSONS) >= 14
    assert count("figure > svg[aria-label]") >= 30
    assert count(".exercise") >= 35
    assert count(".explore") >= 5


@pytest.mark.parametrize("page", PAGES)
def test_every_block_has_run_and_its_output_is_tidy(articles, page):
    blocks = articles[page].select(".block")
    assert len(blocks) == sum(block.is_example for block in python_blocks(markdown(page)))
    assert not UNTIDY.search("\n".join(output.text for output in articles[page].select(".output")))


@pytest.mark.parametrize("page", TAUGHT)
def test_exercises_are_marked_and_solved(articles, page):
    exercises = articles[page].select(".exercise")
    assert len(exercises) >= 3 or page == "lecture/background.md"
    for exercise in exercises:
        assert re.search(r"\([★☆]{3}, (by hand|proof|find the flaw|code)\)", title(exercise))
        folded = exercise.find_next_sibling(lambda box: box.get("class") != ["hint"])
        assert (folded.name, folded.summary.text) == ("details", "Solution")
        assert not folded.has_attr("open")


@pytest.mark.parametrize("page", TAUGHT)
@pytest.mark.parametrize("kinds", [".definition, .theorem, .example", ".exercise"])
def test_numbers_run_in_order(articles, page, kinds):
    boxes = articles[page].select(kinds)
    numbers = [re.match(r"\w+ ([\d.]*)", title(box))[1] for box in boxes]
    if section := re.match(r"\d+\.", articles[page].h1.text):
        numbers = list(filter(None, numbers))  # A box may go without a number.
    counted = range(1, len(numbers) + 1)
    if section:
        assert numbers == [f"{section[0]}{k}" for k in counted]
    else:  # A page with no number counts only its exercises.
        assert numbers == [str(k) if kinds == ".exercise" else "" for k in counted]


@pytest.mark.parametrize("page", PAGES)
def test_every_box_has_an_anchor_and_no_markup_is_left(articles, page):
    assert not articles[page].select(".admonition:not([id])")
    prose = (text for text in articles[page].strings if not text.find_parent(["code", "samp"]))
    assert [text for text in prose if re.search(r"///|```|attrs:|\*\*|\]\(", text)] == []


@pytest.mark.parametrize("page", PAGES)
def test_a_number_in_a_link_is_that_of_its_target(articles, page):
    by_url = {page_url(name): article for name, article in articles.items()}
    for text, target, anchor in links(page, articles[page]):
        if cited := NUMBERED.search(text):
            box = by_url[target].find(id=anchor.removesuffix("-proof"))
            assert NUMBERED.match(title(box))[0] == cited[0]


@pytest.mark.parametrize(
    ("overview", "pages", "kinds"),
    [
        ("reference/summary.md", TAUGHT, ".definition, .theorem"),
        ("instructors.md", LESSONS, ".pitfall, .explore"),
    ],
)
def test_an_overview_leaves_nothing_out(articles, overview, pages, kinds):
    linked = {(target, anchor) for _, target, anchor in links(overview, articles[overview])}
    boxes = {(page_url(page), box["id"]) for page in pages for box in articles[page].select(kinds)}
    assert boxes - linked == set()


def test_the_reference_lists_every_public_name():
    import lecturelib
    from lecturelib import plots

    listed = {name for page in PAGES for name in re.findall(r"^::: (\S+)", markdown(page), re.M)}
    public = {
        f"{module.__name__}.{name}" for module in (lecturelib, plots) for name in module.__all__
    }
    assert listed == public | {"lecturelib.inputs"}


def test_the_math_font_has_every_symbol(site, articles):
    known = TTFont(site.folder / "assets/fonts/math.woff2").getBestCmap()
    used = {c for article in articles.values() for math in article("math") for c in math.text}
    assert {c for c in used if ord(c) not in known and c.isprintable() and c != "\ufe00"} == set()


def test_each_font_carries_its_copyright_and_its_license(site):
    fonts = [TTFont(path)["name"] for path in site.folder.glob("assets/fonts/*.woff2")]
    assert len(fonts) == 6
    for names in fonts:
        assert re.match("©|Copyright", names.getDebugName(0))
        assert "Open Font License" in names.getDebugName(13)
        assert "OFL" in names.getDebugName(14)


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_ends_with_its_sources(articles, page):
    heading = articles[page].select("h2")[-1]
    assert heading["id"] == "sources"
    assert heading.find_next_sibling().select("a[href*='reference/bibliography/#']")


def test_every_work_in_the_bibliography_is_cited(articles):
    cited = {anchor for page in LESSONS for _, _, anchor in links(page, articles[page])}
    works = {entry["id"] for entry in articles["reference/bibliography.md"].select("p[id]")}
    assert len(works) > 10
    assert works - cited == set()


def test_the_search_index_holds_no_markup(site):
    index = json.loads((site.folder / "search/search_index.json").read_bytes())
    debris = re.compile(r"<(svg|math|m[ionrst]|path)\b|currentColor|[\U0001d400-\U0001d7ff]")
    assert [doc["location"] for doc in index["docs"] if debris.search(doc["text"])] == []


def test_the_repository_is_linked(site):
    assert html(site.folder, "index.md").select_one("footer a[href$='/repo']")
