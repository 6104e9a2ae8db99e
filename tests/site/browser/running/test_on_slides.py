"""A block on a slide."""

import pytest
from playwright.sync_api import expect

from tests.site.browser.running.support import run_code

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("needs_pyodide")]


def test_it_is_edited_and_run_there_and_the_lesson_has_the_same_edit(visit):
    deck = visit(f"slides/route/#/{(name := 'metropolis-block-refused-flows')}")
    deck.wait_for_selector(".reveal.ready")
    slide = deck.locator("section.present")
    block = slide.locator(".block")
    assert run_code(block, "for k in range(99): print(k)") == ["\n".join(map(str, range(99)))]
    expect(block.locator(".toolbar")).to_be_in_viewport(ratio=1)
    block.get_by_role("textbox").press("ControlOrMeta+End")
    deck.keyboard.type(" # fs n.")  # Each is a key of reveal.js.
    for key in ("ArrowLeft", "Home"):
        deck.keyboard.press(key)
        expect(slide).to_have_id(name)
    deck.keyboard.press("PageDown")
    expect(slide).not_to_have_id(name)
    deck.keyboard.press("PageUp")
    slide.get_by_role("link", name="Back to the page").click()
    expect(deck.locator(".block:target").get_by_role("textbox")).to_contain_text("print(k) # fs n.")


def test_it_is_edited_and_run_from_the_notes_window(visit):
    deck = visit(f"slides/route/#/{(name := 'metropolis-block-triangle-matrix')}")
    deck.wait_for_selector(".reveal.ready")
    with deck.expect_popup() as opened:
        deck.keyboard.press("s")
    slide, copy = deck.locator("section.present"), opened.value.locator(".current")
    copy.get_by_role("button", name="Edit").click()
    copy.get_by_role("textbox").fill("")
    opened.value.keyboard.type("if 1:\n")
    opened.value.keyboard.press("Tab")
    opened.value.keyboard.type("print(6 * 7)  # fs n.")
    expect(slide.get_by_role("textbox")).to_have_text("if 1: print(6 * 7) # fs n.")
    copy.get_by_role("button", name="Run").click()
    for window in (slide, copy):
        expect(window.locator(".printed")).to_have_text("42")
    copy.get_by_role("textbox").press("PageDown")
    expect(slide).not_to_have_id(name)
