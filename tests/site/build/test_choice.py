"""The pages that point to the lessons follow a teacher's choice of them."""

import re

import pytest

from lecturelib._docs.pages.choice import OVERVIEWS, Choice
from lecturelib._docs.pages.page import without_gaps
from tests.site.course import LESSONS, markdown

A, B, GONE = "[a](a.md)", "[b](b.md#x)", "[gone](gone.md)"
HEAD = "| x | y |\n|---|---|\n"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"Read {A}, {GONE},\nand {B}.", f"Read {A} and {B}."),
        (f"Read {GONE}, {A} or {GONE}.", f"Read {A}."),
        (f"Read {A}. Then\n{GONE} is next. Rest.\n{{ .x }}", f"Read {A}. Rest.\n{{ .x }}"),
        (f"Read {A}. So is {GONE}.\n{{ .x }}", f"Read {A}.\n{{ .x }}"),
        (f"Short of time? See {GONE}.\n{{ .x }}", ""),
        (f"In order:\n\n{HEAD}| {GONE} | 1 |\n| 2 | 3 |", ""),
        (f"In order:\n\n{HEAD}| {GONE} | 1 |\n| {A} | 3 |", f"In order:\n\n{HEAD}| {A} | 3 |"),
        (f"{HEAD}| 1 | For {A} so. For {GONE} not |", f"{HEAD}| 1 | For {A} so. |"),
        (f"## Part\n\n{HEAD}| {GONE} | 1 |\n| 2 | 3 |\n\n## Next\n\n{A}", f"## Next\n\n{A}"),
    ],
)
def test_an_overview_loses_what_only_points_to_a_page_that_is_left_out(text, kept):
    choice = Choice("index.md", {"gone.md"})
    chosen = choice.chosen(f"{text}\n")
    assert (without_gaps(chosen).strip(), choice.to_reread) == (kept, {})
    assert chosen.count("\n") == text.count("\n") + 1


def test_a_lesson_keeps_its_sentences_and_lists_them():
    choice = Choice("lesson.md", {"gone.md"})
    code = "```text\n[a](gone.md)\n```\n\n"
    assert (
        choice.chosen(f"{code}One. Two is\nin {GONE}. Three.")
        == f"{code}One. Two is\nin gone. Three."
    )
    assert choice.to_reread == {6: "Two is in gone."}


CHOICES = [{page} for page in LESSONS]
CHOICES += [{page for page in LESSONS if not page.startswith("lecture/")}, set(LESSONS)]


@pytest.mark.parametrize("page", ["index.md", "reference/notation.md"])
def test_the_home_page_and_the_notation_leave_nothing_to_reread(page):
    for left_out in CHOICES:
        choice = Choice(page, left_out)
        choice.chosen(markdown(page))
        assert choice.to_reread == {}, left_out


@pytest.mark.parametrize("page", OVERVIEWS)
def test_lines_keep_their_numbers(page):
    text = markdown(page)
    assert Choice(page, CHOICES[-2]).chosen(text).count("\n") == text.count("\n")


def test_the_summary_drops_a_section_with_no_entry_left():
    text = markdown(page := "reference/summary.md")
    chosen = Choice(page, {"lecture/background.md"}).chosen(text)
    assert re.findall("^## .*", chosen, re.M) == re.findall("^## .*", text, re.M)[1:]
