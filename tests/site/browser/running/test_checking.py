"""Check on a newly loaded page, and the mark that a solved exercise keeps."""

import json

import pytest
from playwright.sync_api import expect

from lecturelib._docs.pages.blocks import python_blocks
from tests.site.browser.accessibility import violations
from tests.site.browser.running.support import press, type_code
from tests.site.course import markdown

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("needs_pyodide")]


def source(page, name):
    return next(x for x in python_blocks(markdown(page)) if x.options.get("name") == name)


def test_a_saved_sampler_is_told_what_to_change_and_the_solution_is_marked_solved(visit):
    page = visit("further/perfect-sampling/")
    edit = {"version": 1, "code": "def sample():\n    return 3", "original": "def sample(): ..."}
    key = "lecturelib:edit:/course/further/perfect-sampling/#exercise-8-4"
    page.evaluate("([key, edit]) => localStorage.setItem(key, edit)", [key, json.dumps(edit)])
    page.reload()
    block, mark = page.locator("#block-exercise-8-4"), page.locator("#exercise-8-4 .solved")
    expect(block.get_by_role("textbox")).to_contain_text("return 3")
    assert "Begin it with def sample(coin)" in press(block, "Check")
    expect(mark).to_be_hidden()
    right = source("further/perfect-sampling.md", "exercise-8-4").hidden["right"][0]
    type_code(block, right)
    assert press(block, "Check") == "Correct."
    expect(mark).to_be_visible()
    page.reload()
    expect(page.locator(".solved:visible")).to_have_count(1)
    expect(mark).to_be_visible()
    assert violations(page) == ""


def test_a_table_is_read_by_its_labels(visit):
    block = visit("practice/trust/").locator("#block-exercise-11-5")
    right = source("practice/trust.md", "exercise-11-5").hidden["right"][0]
    table = "import pandas as pd\ns = ['00', '01', '10']\nP = pd.DataFrame(P, s, s).iloc[::-1]"
    type_code(block, f"{right}\n{table}")
    assert press(block, "Check") == "Correct."
