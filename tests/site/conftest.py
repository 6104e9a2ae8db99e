import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from lecturelib._docs import chromium
from tests.site.course import ROOT, build, small_project, static_host


class Site(NamedTuple):
    folder: Path
    url: str


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The course, built strictly and served under a sub-path. COURSE_SITE names a ready build."""
    root = tmp_path_factory.mktemp("host")
    with static_host(root) as address:
        site = Site(root / "course", f"{address}course/")
        if ready := os.environ.get("COURSE_SITE"):
            shutil.copytree(ready, site.folder)
        else:
            build(ROOT, "--strict", "-d", site.folder, SITE_URL=site.url, REPO_URL=f"{address}repo")
        yield site


@pytest.fixture
def project(tmp_path):
    return small_project(tmp_path / "project")


@pytest.fixture(scope="session")
def needs_chromium():
    if not chromium.executable():
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(chromium.MISSING)


@pytest.fixture(scope="session")
def browser(needs_chromium):
    with chromium.launch() as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Open a page. A script error, a missing file or a request to another host fails the test."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def visit(path, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.route(lambda url: not url.startswith(site.url), refuse)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        page = context.new_page()
        page.goto(site.url + path, wait_until="networkidle")
        if options.get("java_script_enabled", True):
            expect(page.locator(".explore:not(.live)")).to_have_count(0, timeout=60_000)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
