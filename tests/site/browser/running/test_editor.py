"""Typing in a block."""

import pytest
from playwright.sync_api import expect

from tests.site.browser.running.support import button, type_code, without_python


@pytest.fixture
def example(visit):
    return without_python(visit("")).locator("#block-weather")


def lines(block):
    return block.locator(".cm-line").all_text_contents()


def test_tab_indents_and_escape_lets_it_out(example):
    keys = example.page.keyboard
    type_code(example, "x = 1\n")
    keys.press("Tab")
    keys.type("pass")
    assert lines(example) == ["x = 1", "    pass"]
    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.press("Escape")
    keys.press("Tab")
    expect(button(example, "Edit")).to_be_focused()
    # A reader who only tabs through the page is not caught.
    keys.press("Shift+Tab")
    expect(example.get_by_role("textbox")).to_be_focused()
    keys.press("Tab")
    expect(button(example, "Edit")).to_be_focused()
    assert lines(example) == ["x = 1", "pass"]


def test_edit_selects_only_dots_that_stand_for_an_answer(example):
    code = ['print("working...")  # ...', "row = a[..., 0] + a[...]", 'x = ["#", ...]']
    type_code(example, "\n".join(code))
    button(example, "Edit").click()
    expect(example.get_by_role("textbox")).to_be_focused()
    example.page.keyboard.type("7")
    assert lines(example) == [*code[:2], 'x = ["#", 7]']
