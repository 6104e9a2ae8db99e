"""Pages, figures and slides in WebKit, which is Safari's engine, and in Firefox."""

import pytest

from lecturelib._docs.exports.decks import address
from lecturelib._docs.pages.page import page_url
from tests.site.browser.engines import Frame
from tests.site.browser.layout import MISPLACED
from tests.site.course import PAGES

pytestmark = pytest.mark.slow

IN_FIREFOX = ["guide.md", "lecture/coupling.md", "own/lower-bounds.md", "own/spin-systems.md"]
OFF_THE_SLIDE = """() => [...document.querySelectorAll(".slides > section")].flatMap((slide) => {
    const before = slide.className;
    slide.classList.add("present");
    slide.style.display = "flex";
    const frame = slide.getBoundingClientRect();
    const cut = [...slide.querySelectorAll("p, li, math > *, figure svg")].filter((part) => {
        const { width, right, bottom } = part.getBoundingClientRect();
        const edge = part.closest("div.formula")?.getBoundingClientRect() ?? frame;
        return width && (right > edge.right + 3 || bottom > frame.bottom + 3);
    });
    slide.className = before;
    return cut.slice(0, 1).map((part) => `${slide.id}: ${part.textContent.slice(0, 30)}`);
})"""


@pytest.mark.parametrize(
    ("engine", "name"),
    [*(("webkit", name) for name in PAGES), *(("firefox", name) for name in IN_FIREFOX)],
    indirect=["engine"],
)
def test_nothing_is_out_of_place_on_a_wide_screen_or_a_phone(engine, site, name):
    page = Frame(engine, site.url + page_url(name), 1280, 900)
    page.wait_for(".explore:not(.live)", present=False)
    assert page.evaluate(MISPLACED) == []
    page.narrow(375)
    assert page.evaluate(MISPLACED) == []


@pytest.mark.parametrize("name", ["lecture/coupling.md", "own/lower-bounds.md"])
def test_a_deck_fits_and_is_about_as_long_as_in_chromium(engine, visit, site, name):
    deck = Frame(engine, site.url + address(name), 1280, 720)
    deck.wait_for(".reveal.ready")
    assert deck.evaluate(OFF_THE_SLIDE) == []
    count = "() => document.querySelectorAll('.slides > section').length"
    chromium = visit(address(name), viewport={"width": 1280, "height": 720})
    chromium.wait_for_selector(".reveal.ready")
    assert deck.evaluate(count) == pytest.approx(chromium.evaluate(count), rel=0.15)
