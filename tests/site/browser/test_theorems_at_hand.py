"""Reading back and forth: statements in place, and the way back."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from lecturelib._docs.pages.page import page_url
from tests.site.browser.accessibility import violations
from tests.site.course import PAGES, html, wait_until_fetched

LINK = "article a[href*='reversibility/#detailed-balance']"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


def preview(page):
    return page.get_by_role("dialog", name="Preview")


@pytest.mark.parametrize("action", ["hover", "focus"])
def test_a_link_to_a_statement_shows_it_typeset(visit, action):
    page = visit("reference/summary/")
    getattr(page.locator(LINK).first, action)()
    expect(card := preview(page)).to_contain_text("Definition 1.1")
    expect(card.locator("math").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()


@pytest.mark.slow
def test_on_a_phone_a_tap_shows_it_and_another_goes_there(visit):
    page = visit("reference/summary/", **PHONE)
    page.locator(LINK).first.tap()
    expect(preview(page)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Go to it").tap()
    expect(page.locator("#detailed-balance:target")).to_be_in_viewport()


@pytest.mark.slow
def test_the_links_with_previews_are_those_that_lead_to_boxes(built_course):
    articles = {f"/{page_url(page)}": html(built_course, page).article for page in PAGES}
    boxes = {
        f"{url}#{box['id']}"
        for url, article in articles.items()
        for box in article.select(".admonition[id]:not(.explore)")
    }
    wrong = [
        (url, link["href"])
        for url, article in articles.items()
        for link in article.select("a[href]")
        if link.has_attr("data-box") != (urljoin(url, link["href"]) in boxes)
    ]
    assert boxes
    assert wrong == []


@pytest.mark.slow
def test_a_tall_preview_is_read_to_its_end_by_keyboard_and_the_next_starts_at_its_top(visit):
    page = visit("lecture/coupling/", viewport={"width": 1280, "height": 500})
    link = page.locator(".proof a[data-box]", has_text="Lemma 4.7").first
    card = preview(page)
    link.focus()
    expect(card).to_contain_text("Lemma 4.7")
    expect(conclusion := card.locator("div.formula").last).not_to_be_in_viewport(ratio=0.9)
    assert violations(page, thin=True) == ""
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    expect(conclusion).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    expect(card).to_be_hidden()

    page.keyboard.press("Tab")
    after = page.evaluate_handle("document.activeElement")
    page.keyboard.press("Shift+Tab")
    expect(card.get_by_text("Lemma 4.7")).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("ArrowDown")
    card.get_by_role("link", name="Go to it").focus()
    page.keyboard.press("Tab")
    assert after.evaluate("(next) => next === document.activeElement")


@pytest.mark.slow
def test_a_link_in_a_preview_opens_in_it_and_only_a_solid_link_leaves(visit):
    page = visit("lecture/coupling/", **PHONE)
    start, card = page.url, preview(page)
    proof = page.locator(".proof[id]:has(a[data-box])").first
    words, inner = proof.locator("p").nth(1).text_content(), proof.locator("a[data-box]").first
    # Any link to a box will do, once it points at this proof.
    link = page.locator("article a[data-box]").first
    link.evaluate("(link, id) => { link.href = `#${id}` }", proof.get_attribute("id"))
    expect(link).to_have_css("text-decoration-style", "dotted")
    expect(page.locator("article p a:not([data-box])").first).to_have_css(
        "text-decoration-style", "solid"
    )
    link.tap()
    expect(card).to_contain_text(words)
    card.locator("a[data-box]").first.tap()
    onward = card.get_by_role("link", name="Go to it")
    expect(onward).to_have_attribute("href", inner.evaluate("(link) => link.href"))
    card.get_by_role("button", name="Back").tap()
    expect(card).to_contain_text(words)
    assert page.url == start


@pytest.mark.slow
def test_after_back_the_folds_are_open_and_the_reader_is_where_they_were(visit, site):
    page = visit("lecture/coupling/")
    for solution in (solutions := page.locator("details.solution")).all()[:3]:
        solution.locator("summary").first.click()
    before = solutions.nth(2).bounding_box()["y"]
    page.goto(site.url)
    page.go_back()
    wait_until_fetched(page)
    expect(page.locator("details.solution[open]")).to_have_count(3)
    assert solutions.nth(2).bounding_box()["y"] == pytest.approx(before, abs=5)


def test_a_phones_first_screen_says_where_to_start(visit):
    page = visit("", viewport={"width": 375, "height": 600})
    expect(page.get_by_text("The rest is optional")).to_be_in_viewport(ratio=1)
