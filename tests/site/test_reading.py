"""Every page, as a reader's browser shows it."""

import doctest
import gzip
from collections import Counter
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lecturelib import metropolis_chain
from lecturelib._docs.blocks import python_blocks
from lecturelib._docs.exports import page_url
from tests.site.course import PAGES, WCAG, markdown

VIEWS = {
    "light": {"viewport": {"width": 1280, "height": 900}},
    "dark": {"viewport": {"width": 1280, "height": 900}, "color_scheme": "dark"},
    "phone": {"viewport": {"width": 375, "height": 700}, "has_touch": True},
}
UNFOLD = """async () => {
    for (const box of document.querySelectorAll("article details")) box.open = true;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", PAGES)
def test_everyone_can_read_the_page(visit, name, view):
    page = visit(page_url(name), **VIEWS[view])
    page.evaluate(UNFOLD)
    results = Axe().run(page, options=WCAG)
    assert results.violations_count == 0, results.generate_report()
    ids = Counter(page.eval_on_selector_all("[id]", "all => all.map((element) => element.id)"))
    assert [name for name, count in ids.items() if count > 1] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    clipped = """all => all
        .filter((math) => !math.closest("table") && math.getBoundingClientRect().right > innerWidth)
        .map((math) => math.textContent)"""
    assert page.eval_on_selector_all("span.formula", clipped) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_first_visit_is_under_500_kb(visit, site, name):
    page = visit(page_url(name))
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    files = {site.folder.parent / urlsplit(address).path[1:] for address in fetched}
    files |= {site.folder / page_url(name) / "index.html", site.folder / "search/search_index.json"}
    files |= set(site.folder.glob("assets/javascripts/workers/*.js"))
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 500_000


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("detailed balance", "lecture/reversibility/"),
        ("null recurrent", "lecture/recurrence/"),
        ("mixing_time", "reference/finite/"),
    ],
)
def test_search_finds(visit, site, words, target):
    page = visit("lecture/metropolis/")
    page.get_by_role("textbox", name="Search").press_sequentially(words)
    results = page.locator(".md-search-result__list")
    expect(results.locator(f"a[href^='{site.url}{target}']").first).to_be_visible(timeout=60_000)
    assert results.locator("svg, math").count() == 0


@pytest.mark.parametrize("name", ["index.md", "lecture/metropolis.md", "applications/timetable.md"])
def test_the_copy_button_gives_exactly_the_code(visit, name):
    page = visit(page_url(name), permissions=["clipboard-read", "clipboard-write"])
    page.evaluate(UNFOLD)
    copied = []
    for button in page.locator(".block [data-md-type=copy]").all():
        button.click()
        copied.append(page.evaluate("navigator.clipboard.readText()").rstrip("\n"))
    assert copied == [block.code for block in python_blocks(markdown(name)) if block.runs]


def test_a_copied_example_has_no_prompts_or_results(visit):
    page = visit("reference/metropolis/", permissions=["clipboard-read", "clipboard-write"])
    page.locator(".highlight:has(.gp) [data-md-type=copy]").first.click()
    examples = doctest.DocTestParser().get_examples(metropolis_chain.__doc__)
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.split() == "".join(example.source for example in examples).split()


def test_printing_does_not_give_the_solutions_away(visit):
    page = visit("lecture/metropolis/")
    page.emulate_media(media="print")
    expect(page.locator(".exercise").first).to_be_visible()
    expect(page.locator(".solution").first).to_be_hidden()


def test_math_and_plots_need_no_javascript(visit):
    page = visit("lecture/metropolis/", java_script_enabled=False)
    expect(page.locator(".output mfrac").first).to_be_visible()
    expect(page.locator("figure svg").first).to_be_visible()
    page.get_by_text("Show the code").first.click()
    expect(page.locator("details.code pre").first).to_be_visible()
    expect(page.locator(".toolbar")).to_have_count(0)


def test_in_print_folded_code_is_shown_and_buttons_are_not(visit):
    page = visit("lecture/metropolis/")
    page.emulate_media(media="print")
    expect(page.locator("details.code pre").first).to_be_visible()
    expect(page.locator(".toolbar").first).to_be_hidden()


@pytest.mark.parametrize("name", ["index.md", "lecture/metropolis.md", "lecture/coupling.md"])
def test_a_picture_is_on_the_first_screen(visit, name):
    page = visit(page_url(name), **VIEWS["light"])
    expect(page.locator("figure svg").first).to_be_in_viewport(ratio=0.9)
