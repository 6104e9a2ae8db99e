"""Every page, as a reader's browser shows it."""

import doctest
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from lecturelib import metropolis_chain
from lecturelib._docs.pages.blocks import python_blocks
from lecturelib._docs.pages.page import page_url
from tests.site.browser.accessibility import violations
from tests.site.browser.layout import MISPLACED
from tests.site.browser.paper import cut_off_in_print
from tests.site.course import PAGES, bytes_fetched, markdown, slow_except, wait_until_fetched

DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
UNFOLD = """async () => {
    for (const box of document.querySelectorAll("article details")) box.open = true;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
}"""
every_page = pytest.mark.parametrize("name", slow_except(PAGES, "index.md"))


def assert_everyone_can_read(page):
    page.evaluate(UNFOLD)
    ids = Counter(page.eval_on_selector_all("[id]", "all => all.map((element) => element.id)"))
    assert [name for name, count in ids.items() if count > 1] == []
    assert page.evaluate(MISPLACED) == []
    clipped = """all => all
        .filter((math) => !math.closest("table") && math.getBoundingClientRect().right > innerWidth)
        .map((math) => math.textContent)"""
    assert page.eval_on_selector_all("span.formula", clipped) == []
    assert violations(page, thin=True) == ""


@every_page
def test_a_page_is_under_700_kb_and_everyone_can_read_it_in_the_dark(visit, site, name):
    page = visit(page_url(name), color_scheme="dark", **DESKTOP)
    page.wait_for_function(
        "performance.getEntries().some(({ name }) => name.endsWith('search_index.json'))"
    )
    wait_until_fetched(page)
    assert bytes_fetched(page, site) < 700_000  # With the search index, which all pages share.
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert_everyone_can_read(page)
    page.get_by_title("Switch to the light theme").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")


@every_page
def test_everyone_can_read_a_page_on_a_phone_and_on_paper(visit, name):
    page = visit(page_url(name), **PHONE)
    wait_until_fetched(page)
    assert_everyone_can_read(page)
    assert cut_off_in_print(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("tokens", ["code .kn", ".solution code .nb", "math mn"])
def test_one_faint_kind_of_token_is_noticed(visit, tokens):
    """Of the tokens that look alike, `violations` checks only a few."""
    page = visit("lecture/countable/")
    page.add_style_tag(content=f"{tokens} {{ color: #ddd !important }}")
    page.evaluate(UNFOLD)
    assert "color-contrast" in violations(page, thin=True)


@pytest.mark.parametrize(
    "name",
    slow_except(["index.md", "lecture/metropolis.md", "applications/timetable.md"], "index.md"),
)
def test_the_copy_button_gives_exactly_the_code(visit, name):
    page = visit(page_url(name), permissions=["clipboard-read", "clipboard-write"])
    page.evaluate(UNFOLD)
    copied = []
    for button in page.locator(".block [data-md-type=copy]").all():
        button.click()
        copied.append(page.evaluate("navigator.clipboard.readText()").rstrip("\n"))
    assert copied == [block.code for block in python_blocks(markdown(name)) if block.runs]


@pytest.mark.slow
def test_a_copied_example_has_no_prompts_or_results(visit):
    page = visit("reference/metropolis/", permissions=["clipboard-read", "clipboard-write"])
    page.locator(".highlight:has(.gp) [data-md-type=copy]").first.click()
    examples = doctest.DocTestParser().get_examples(metropolis_chain.__doc__)
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.split() == "".join(example.source for example in examples).split()


@pytest.mark.slow
def test_printing_does_not_give_the_solutions_away(visit):
    page = visit("lecture/metropolis/")
    page.emulate_media(media="print")
    expect(page.locator(".exercise").first).to_be_visible()
    expect(page.locator(".solution").first).to_be_hidden()


@pytest.mark.slow
def test_math_and_plots_need_no_javascript(visit):
    page = visit("lecture/metropolis/", java_script_enabled=False)
    expect(page.locator(".output mfrac").first).to_be_visible()
    expect(page.locator("figure svg").first).to_be_visible()
    page.get_by_text("Show the code").first.click()
    expect(page.locator("details.code pre").first).to_be_visible()
    expect(page.locator(".toolbar")).to_have_count(0)


@pytest.mark.slow
def test_on_a_phone_printed_lines_wrap_and_columns_scroll_under_a_sign(visit):
    page = visit("own/spin-systems/", **PHONE)
    show = """(printed, text) => {
        printed.firstElementChild.textContent = text;
        printed.parentElement.dispatchEvent(new Event("grown", { bubbles: true }));
    }"""
    printed = page.locator(".printed:visible").first
    printed.evaluate(show, "mixing time 22, " * 9)
    assert printed.evaluate("(part) => part.scrollWidth === part.clientWidth")
    printed.evaluate(show, ("  22" * 30 + "\n") * 2)
    expect(printed).to_have_attribute("data-more", "")
    printed.evaluate("(part) => part.scrollBy(5000, 0)")
    expect(printed).not_to_have_attribute("data-more", "")


@pytest.mark.slow
def test_on_a_phone_each_cell_of_the_guide_has_most_of_the_width(visit):
    page = visit("guide/", **PHONE)
    page.wait_for_selector(".md-typeset__table")
    widths = "all => all.map((cell) => cell.offsetWidth)"
    assert min(page.eval_on_selector_all("td:not(:empty)", widths)) > 0.75 * 375


@pytest.mark.slow
def test_an_old_browser_still_shows_the_text_and_the_formulas(new_page, site):
    """It is played by a Chromium with no scripts, no MathML and none of the newer CSS."""

    def as_if_old(route):
        css = route.fetch().text().replace("(not (math-style: normal))", "(color: red)")
        css = re.sub(r"color-mix|(?<=:)has(?=\()|@container|&(?= )", "unknown", css)
        route.fulfill(body=css, content_type="text/css")

    without_mathml = """(all) => all.reverse().forEach((old) => {
        const plain = document.createElement(old.localName);
        plain.append(...old.childNodes);
        old.replaceWith(plain);
    })"""
    with new_page(java_script_enabled=False) as page:
        page.route("**/assets/css/*.css", as_if_old)
        page.goto(f"{site.url}lecture/coupling/")
        page.eval_on_selector_all("math, math *", without_mathml)
        expect(page.locator(".theorem p").last).to_be_visible()
        expect(numerator := page.locator("div.formula mfrac > *").first).to_be_visible()
        assert "/" in numerator.evaluate("(part) => getComputedStyle(part, '::after').content")
        inks = "all => [...new Set(all.map((part) => getComputedStyle(part).color))]"
        for ink in page.eval_on_selector_all("article :is(p, math, code span)", inks):
            assert ink.startswith("rgb(")
            assert sum(map(int, re.findall(r"\d+", ink))) < 400  # Dark, on white paper.


@pytest.mark.slow
def test_in_print_folded_code_is_shown_and_buttons_are_not(visit):
    page = visit("lecture/metropolis/")
    page.emulate_media(media="print")
    expect(page.locator("details.code pre").first).to_be_visible()
    expect(page.locator(".toolbar").first).to_be_hidden()


@pytest.mark.parametrize("name", ["index.md", "lecture/metropolis.md", "lecture/coupling.md"])
@pytest.mark.slow
def test_a_picture_is_on_the_first_screen(visit, name):
    page = visit(page_url(name), **DESKTOP)
    expect(page.locator("figure svg").first).to_be_in_viewport(ratio=0.9)
