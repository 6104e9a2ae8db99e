"""The reader's edits outlive a reload, and the author's changes."""

import json
import re

import pytest
from playwright.sync_api import expect

from lecturelib._docs.pages.blocks import python_blocks
from tests.site.browser.running.support import (
    button,
    finished,
    parts,
    run_code,
    type_code,
    without_python,
)
from tests.site.course import PAGES, markdown

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); }
})"""


def weather(page):
    return page.locator(".block[data-name=weather]")


def stored(page, name, value):
    """Reload, with this as what an earlier visit left."""
    key = f"lecturelib:edit:/course/#{name}"
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])
    page.reload(wait_until="networkidle")


def version_1(code, original):
    return json.dumps({"version": 1, "code": code, "original": original})


@pytest.mark.parametrize("page", PAGES)
def test_every_block_has_a_name_to_keep_edits_under(page):
    names = [
        block.options.get("name", "") for block in python_blocks(markdown(page)) if block.is_example
    ]
    assert [name for name in names if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name)] == []


def test_an_edit_survives_a_reload_and_does_not_run(visit, site):
    page = without_python(visit(""))
    built = parts(weather(page))
    type_code(weather(page), "print('π')")
    page.goto(f"{site.url}index.html?code=print(2)#print(3)", wait_until="networkidle")
    expect(weather(page).get_by_role("textbox")).to_have_text("print('π')")
    expect(weather(page).get_by_text("Stale output")).to_be_visible()
    expect(weather(page).get_by_text("The author has changed")).to_be_hidden()
    assert parts(weather(page)) == built
    assert [worker.url for worker in page.workers if "search" not in worker.url] == []


@pytest.mark.slow
def test_reset_forgets_the_edit_but_can_be_undone(visit):
    page = without_python(visit(""))
    type_code(block := weather(page), "mine = 1")
    button(block, "Reset").click()
    assert page.evaluate("Object.keys(localStorage).filter((key) => /^lecturelib/.test(key))") == []
    expect(button(block, "Reset")).to_be_hidden()
    button(block, "Edit").click()
    block.get_by_role("textbox").press("ControlOrMeta+z")
    expect(block.get_by_role("textbox")).to_have_text("mine = 1")


@pytest.mark.slow
def test_the_copy_button_takes_the_readers_version(visit):
    page = without_python(visit("", permissions=["clipboard-read", "clipboard-write"]))
    type_code(weather(page), "mine = 1")
    weather(page).locator("[data-md-type=copy]").click()
    assert page.evaluate("navigator.clipboard.readText()") == "mine = 1"


def test_version_1_opens_and_says_that_the_author_has_changed_the_block(visit):
    page = visit("")
    stored(page, "weather", version_1("mine = 1", "what the author wrote at first"))
    expect(weather(page).get_by_role("textbox")).to_have_text("mine = 1")
    weather(page).get_by_text("The author has changed").click()
    expect(weather(page).locator(".notice code")).to_contain_text("MarkovChain")


@pytest.mark.slow
def test_an_edit_of_a_removed_block_is_kept_until_it_is_discarded(visit):
    page = visit("")
    stored(page, "removed", version_1("mine = '<b>'", "theirs = 1"))
    expect(page.locator(".stray code")).to_have_text("mine = '<b>'")
    button(page, "Discard").click()
    page.reload(wait_until="networkidle")
    expect(page.locator(".stray")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("value", ["{", '{"version": 2, "text": "later"}'])
def test_what_cannot_be_read_is_left_alone(visit, value):
    page = visit("")
    stored(page, "weather", value)
    expect(button(weather(page), "Edit")).to_be_visible()
    assert value in page.evaluate("Object.values(localStorage)")


@pytest.mark.slow
def test_without_storage_running_still_works(needs_pyodide, new_page, site):
    with new_page() as page:
        page.add_init_script(NO_STORAGE)
        page.goto(site.url)
        assert run_code(weather(page), "print(1)") == ["1"]
        expect(weather(page).get_by_text("does not save your edit")).to_be_visible()


@pytest.mark.slow
@pytest.mark.usefixtures("needs_pyodide")
@pytest.mark.parametrize("width", [375, 1280])
def test_a_double_click_loses_nothing_and_the_buttons_keep_their_places(visit, width):
    page = visit("lecture/background/", viewport={"width": width, "height": 800})
    type_code(block := page.locator("#block-exercise-0-1"), "mine = 1")

    def places():
        where = "all => all.map((one) => [one.offsetLeft, one.offsetTop - all[0].offsetTop])"
        return block.locator("button:is(.edit, .run, .check, .reset)").evaluate_all(where)

    before = places()
    for name in ("Check", "Run"):
        button(block, name).dblclick()
        assert places() == before
        assert "Stopped" not in finished(block)
        expect(block.get_by_role("textbox")).to_have_text("mine = 1")
    button(block, "Reset").dblclick()
    page.reload()
    button(block, "Undo").click()
    expect(block.get_by_role("textbox")).to_have_text("mine = 1")


def test_two_tabs_follow_each_other(new_page, site):
    with new_page() as page, page.context.browser.new_context() as context:
        older, newer = tabs = context.new_page(), context.new_page()
        for number, tab in enumerate(tabs):
            tab.goto(site.url)
            type_code(weather(tab), f"tab = {number}")
        expect(box := weather(older).get_by_role("textbox")).to_have_text("tab = 1")
        box.press("ControlOrMeta+End")
        older.keyboard.type("2")
        expect(weather(newer).get_by_role("textbox")).to_have_text("tab = 12")


@pytest.mark.slow
@pytest.mark.usefixtures("needs_pyodide")
@pytest.mark.parametrize("path", ["", "slides/route/#/metropolis-block-refused-flows"])
def test_paper_has_only_code_and_output_that_belong_together(visit, path):
    def on_paper():
        page.emulate_media(media="print")
        text = block.inner_text()
        page.emulate_media(media="screen")
        return text

    page = visit(path)
    block = page.locator("#metropolis-block-refused-flows .block") if path else weather(page)
    run_code(block, "print(111 * 3)")
    assert re.fullmatch(r"\s*print\(111 \* 3\)\s+333\s*", on_paper())
    type_code(block, "print(5)")
    assert "print(5)" in on_paper()
    assert "333" not in on_paper()


def test_a_letter_typed_after_leaving_the_editor_does_not_leave_the_page(visit):
    page = without_python(visit("lecture/reversibility/"))
    type_code(page.locator(".exercise .block").first, "mine = 1")
    for key in ("Escape", "Tab", "p", "n", ",", "."):
        page.keyboard.press(key)
    page.wait_for_timeout(500)
    assert page.url.endswith("lecture/reversibility/")
