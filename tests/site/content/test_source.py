"""The reference shows the source, and the lessons link to it."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.site.course import ROOT


def reference(site, page):
    html = (site.folder / "reference" / page / "index.html").read_text("utf-8")
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize(
    "page", ["chain", "finite", "metropolis", "coloring", "countable", "plots"]
)
def test_each_function_has_its_source_folded(site, page):
    entries = reference(site, page).select(".doc-function")
    assert entries
    for entry in entries:
        [fold] = entry.select("details.mkdocstrings-source:not([open])")
        name = entry.select_one(".doc-heading")["id"].rpartition(".")[2]
        assert fold.select_one("pre").text.startswith(f"def {name}(")
        assert ">>>" not in fold.text
        for file, code in zip(fold.select(".source-file code"), fold.select("pre"), strict=True):
            real = [line.strip() for line in (ROOT / file.text).read_text("utf-8").splitlines()]
            assert {line.strip() for line in code.text.splitlines()} <= set(real)


def test_each_lesson_links_to_source():
    lessons = [*ROOT.glob("docs/lecture/*.md"), *ROOT.glob("docs/further/*.md")]
    linked = [
        path for path in lessons if re.search(r"#lecturelib\S+-source\)", path.read_text("utf-8"))
    ]
    assert linked == lessons


@pytest.mark.slow
def test_a_link_opens_the_fold(visit):
    page = visit("lecture/metropolis/")
    page.get_by_role("link", name="source of metropolis_chain").click()
    expect(page.locator("details[open] pre").first).to_be_in_viewport()
