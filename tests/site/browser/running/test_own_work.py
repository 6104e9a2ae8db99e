"""The workbench, and the file that takes a reader's work to another browser."""

import json
import re
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib._docs.pages.blocks import python_blocks
from tests.site.browser.accessibility import violations
from tests.site.browser.running.support import (
    button,
    parts,
    press,
    run_code,
    type_code,
    without_python,
)
from tests.site.course import markdown, run, static_host

MARKUP = "<img src=x onerror=alert(1)>"
# As the first release with these formats wrote it.
VERSION_1 = {
    "format": "lecturelib-work",
    "version": 1,
    "solved": [{"page": "lecture/background/", "name": "exercise-0-1"}],
    "edits": [
        {"page": "", "name": "weather", "code": ["a = 1", "b = 2"], "original": ["a = 0"]},
        {"page": "workbench/", "name": "k", "code": [MARKUP], "original": [""], "title": MARKUP},
    ],
}
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


def download(page, control, folder):
    with page.expect_download() as started:
        control.click()
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def bring(page, content):
    text = content if isinstance(content, str) else json.dumps(content)
    with page.expect_file_chooser() as chooser:
        button(page, "Import").click()
    chooser.value.set_files({"name": "w.json", "mimeType": "text/plain", "buffer": text.encode()})
    return page.locator("#my-work-list").get_by_role("status")


def storage(page):
    return page.evaluate("Object.entries(localStorage).filter(([k]) => /^lecturelib/.test(k))")


def test_blocks_are_added_named_removed_and_brought_back(visit):
    page = without_python(
        visit("workbench/", viewport={"width": 375, "height": 700}, has_touch=True)
    )
    expect(cells := page.locator(".cell")).to_have_count(1)
    type_code(cells.first, "first = 1")
    cells.first.get_by_label("Name of the block").fill(MARKUP)
    button(page, "Matrix").dblclick()
    expect(cells).to_have_count(2)
    button(cells.first, "Remove").dblclick()
    page.reload()
    expect(cells).to_have_count(1)
    page.locator("button.undo:visible").click()
    page.reload()
    expect(cells.locator(".cm-content")).to_contain_text(["first = 1", "MarkovChain"])
    expect(cells.first.get_by_label("Name of the block")).to_have_value(MARKUP)
    heights = page.locator("article .toolbar button:visible").evaluate_all(
        "all => all.map((one) => one.offsetHeight)"
    )
    assert min(heights) >= 44
    assert violations(page) == ""


@pytest.mark.slow
@pytest.mark.usefixtures("needs_pyodide")
def test_a_copied_block_runs_there_and_the_downloads_run_outside(visit, tmp_path):
    page = visit("")
    type_code(block := page.locator("#block-weather"), "x = 6 * 7\nx  # the answer")
    button(block, "Copy to workbench").click()
    block.get_by_role("link", name="your workbench").click()
    expect(cells := page.locator(".cell")).to_have_count(1)
    press(cells.first, "Run")
    assert parts(cells.first) == ["42"]
    button(page, "Add a block").click()
    assert run_code(cells.last, "import matplotlib.pyplot as plt\nplt.plot([1, 2])") == ["figure"]
    picture = download(page, cells.last.locator(".save-plot"), tmp_path)
    assert "<svg" in picture.read_text("utf-8")
    for starter in page.locator("button.starter").all():
        starter.click()
    script = download(page, button(page, "Save as script"), tmp_path)
    assert run(sys.executable, "-Wignore", script, cwd=tmp_path).stdout.startswith("42\n")
    notebook = nbformat.read(download(page, button(page, "Save as notebook"), tmp_path), 4)
    nbformat.validate(notebook)
    assert len(notebook.cells) == 1 + cells.count()


@pytest.mark.usefixtures("needs_pyodide")
def test_the_script_prints_what_run_shows(visit, tmp_path):
    third = "from decimal import *\n{}\nDecimal(1) / 3"
    shown = {
        "  x\xa0=\xa08\n  x": "8",
        "from __future__ import annotations\nsum = 3\nsum;  # unseen": "",
        "sys = 1\nsum([sys,\n  2])": "3",
        "...": "",
        "import sys\nsys.stdout.write('written\\n')": "written",
        "'matplotlib.pyplot'": "matplotlib.pyplot",
        third.format("getcontext().prec = 2"): "0.33",
        third.format(""): f"0.{'3' * 28}",
    }
    page = visit("workbench/")
    for code in shown:
        button(page, "Add a block").click()
        type_code(page.locator(".cell").last, code)
    script = download(page, button(page, "Save as script"), tmp_path)
    printed = run(sys.executable, script, cwd=tmp_path).stdout
    assert printed.split() == [text for text in shown.values() if text]


def test_work_is_listed_in_the_order_of_the_course_under_the_names_in_its_pages(visit):
    places = [
        ("further/perfect-sampling/", "exercise-8-1"),
        ("further/perfect-sampling/", "solution-8-4"),
        ("lecture/coupling/", "exercise-4-2"),
        ("lecture/metropolis/", "every-pair"),
        ("lecture/metropolis/", "refused-flows"),
        ("lecture/reversibility/", "exercise-1-3"),
        ("lecture/reversibility/", "solution-1-1"),
    ]
    edits = [{"page": page, "name": name, "code": [], "original": []} for page, name in places]
    bring(page := visit("my-work/"), VERSION_1 | {"edits": edits, "solved": []})
    expect(page.locator("#my-work-list a")).to_have_text(
        [
            "Solution of Exercise 1.1",
            "Exercise 1.3",
            "Opening example",
            re.compile("^Example in “"),
            "Exercise 4.2",
            "Exercise 8.1",
            "Solution of Exercise 8.4",
        ]
    )
    assert violations(page) == ""


def test_an_edit_can_be_read_after_its_page_has_gone(visit):
    edits = [*VERSION_1["edits"], VERSION_1["edits"][1] | {"page": "lecture/gone/"}]
    bring(page := visit("my-work/"), VERSION_1 | {"edits": edits})
    expect(page.locator("#my-work-list pre")).to_have_text([MARKUP])


def test_reset_can_be_undone_when_the_storage_is_full(visit):
    page = without_python(visit(""))
    page.evaluate(f"void ({FULL})")
    type_code(block := page.locator("#block-weather"), "mine = 1")
    button(block, "Reset").click()
    button(block, "Edit").click()
    expect(block.get_by_role("textbox")).to_be_focused()
    button(block, "Undo").click()
    expect(block.get_by_role("textbox")).to_have_text("mine = 1")


@pytest.mark.slow
def test_no_setting_outlives_its_run(block):
    look = (
        "import random, sys, warnings, matplotlib as mpl, numpy as np\n"
        "print(sys.getrecursionlimit())\n"
        "print(np.array([1 / 3]), np.geterr(), mpl.rcParams['lines.linewidth'])\n"
        "print(warnings.filters[0][0], random.random() < 2, np.random.rand() == {})"
    ).format("np.random.RandomState(1).rand()")
    before = run_code(block, look)
    meddle = "np.set_printoptions(2); np.seterr(all='raise'); mpl.rc('lines', linewidth=9)"
    meddle += "; sys.setrecursionlimit(777)"
    run_code(block, f"{look}\n{meddle}\nwarnings.simplefilter('error'); np.random.seed(1)")
    assert run_code(block, look) == before


@pytest.mark.slow
@pytest.mark.usefixtures("needs_pyodide")
def test_work_moves_to_a_copy_of_the_site_at_another_address(visit, new_page, site, tmp_path):
    [exercise] = [
        block
        for block in python_blocks(markdown("lecture/background.md"))
        if block.options.get("name") == "exercise-0-1"
    ]
    page = visit("lecture/background/")
    type_code(block := page.locator("#block-exercise-0-1"), answer := exercise.hidden["right"][0])
    assert press(block, "Check") == "Correct."
    page.goto(f"{site.url}my-work/")
    file = download(page, button(page, "Export"), tmp_path)
    with static_host(site.folder) as address, new_page() as other:
        other.goto(f"{address}my-work/")
        expect(bring(other, file.read_text("utf-8"))).to_contain_text("Imported")
        expect(links := other.get_by_role("link", name="Exercise 0.1")).to_have_count(2)
        links.first.click()
        expect(other.locator(".block:target .cm-content")).to_contain_text(answer.split("\n")[-1])


def test_version_1_opens_as_text_and_replaces_nothing_unasked(visit, site):
    page = without_python(visit(""))
    type_code(page.locator("#block-weather"), "mine = 1")
    page.goto(f"{site.url}my-work/")
    before = storage(page)
    expect(bring(page, VERSION_1)).to_contain_text("differs")
    assert storage(page) == before
    button(page, "Keep mine").click()
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    assert "mine = 1" in str(storage(page))
    bring(page, VERSION_1)
    button(page, "Use the file's").click()
    page.locator("#my-work-list a[href$='#block-weather']").click()
    expect(page.locator("#block-weather .cm-line")).to_have_text(["a = 1", "b = 2"])
    assert [worker.url for worker in page.workers if "search" not in worker.url] == []


def test_a_bad_file_is_refused_with_the_cause_and_changes_nothing(visit):
    page = visit("my-work/")
    elsewhere = {"page": "//example.invalid/", "name": "a"}
    for content, cause in [
        (json.dumps(VERSION_1)[:-9], "cannot be read as JSON"),
        ({"cells": []}, "not an export from this course"),
        (VERSION_1 | {"version": 2}, "newer version"),
        (VERSION_1 | {"solved": [elsewhere]}, "malformed"),
        (" " * 10_000_001, "too large"),
    ]:
        expect(bring(page, content)).to_contain_text(cause)
        assert storage(page) == []
    page.evaluate(f"void ({FULL})")
    expect(bring(page, VERSION_1)).to_contain_text("storage is full")
