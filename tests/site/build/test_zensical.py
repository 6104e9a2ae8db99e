"""Zensical builds the same site from the same sources."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.site.conftest import ADDRESSES
from tests.site.course import PAGES, ROOT, configure, contents, copy_project, html, run, static_host

pytestmark = pytest.mark.slow

# What each generator makes in its own way: the theme's files, the search index and the pages.
OWN = re.compile(
    r"assets/(images|javascripts|stylesheets)/|search|sitemap|objects\.inv|.*_mkdocstr"
)


def test_the_site_is_whole_even_when_built_twice(built_course, new_page, tmp_path):
    project = copy_project(tmp_path)
    configure(project, cache=ROOT / ".cache")
    for _ in range(2):
        run(sys.executable, "-m", "zensical", "build", "--strict", cwd=project, **ADDRESSES)
    expected, found = (
        {name: content for name, content in contents(site).items() if not OWN.match(name)}
        for site in (built_course, project / "site")
    )
    expected = {
        name: expected[name] for name in expected if not re.match(r".*\.pdf|pyodide/", name)
    }
    assert found.keys() == expected.keys()
    added = [name for name in found if name.startswith("slides/") or not name.endswith(".html")]
    assert [name for name in added if found[name] != expected[name]] == []
    for page in PAGES:
        ours, theirs = (html(site, page).article for site in (built_course, project / "site"))
        for part in (".block", "math", "figure svg", ".admonition", ".take-away a", "pre", "td"):
            assert [x.text.split() for x in theirs.select(part)] == [
                x.text.split() for x in ours.select(part)
            ]

    with static_host(project / "site") as address, new_page() as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        page.goto(f"{address}lecture/metropolis/")
        expect(page.locator(".explore.live")).to_be_visible()
        page.get_by_role("button", name="Edit").first.click()
        expect(page.locator(".cm-editor")).to_be_visible()
        page.get_by_role("link", name="Slides").click()
        expect(page.locator("section.present")).to_be_visible()
        assert faults == []
