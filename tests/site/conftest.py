import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from lecturelib._docs import pyodide
from lecturelib._docs.exports import chromium
from tests.site.course import PATIENCE, ROOT, build, small_project, static_host
from tests.site.pyodide_copy import FOLDER as PYODIDE
from tests.site.pyodide_copy import MISSING

# Each of pytest's processes serves the one build, and puts its own address in place of this.
STAND_IN = "http://host.invalid/"
ADDRESSES = {
    "SITE_URL": f"{STAND_IN}course/",
    "REPO_URL": f"{STAND_IN}repo",
    "PYODIDE_URL": f"{STAND_IN}pyodide/",
}
MOUNTS = {}


def pytest_runtest_setup(item):
    """Only a test that asks for Pyodide is served it, so none passes because a copy lies about."""
    MOUNTS["pyodide"] = PYODIDE if "needs_pyodide" in item.fixturenames else None


class Site(NamedTuple):
    folder: Path
    url: str


@pytest.fixture(scope="session")
def built_course(tmp_path_factory, worker_id):
    """The course, built strictly, once for all of pytest's processes. COURSE_SITE names one."""
    if ready := os.environ.get("COURSE_SITE"):
        return Path(ready)
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with FileLock(shared / "course.lock"):
        if not (shared / "course").exists():
            build(ROOT, "--strict", "-d", shared / "unfinished", **ADDRESSES)
            (shared / "unfinished").rename(shared / "course")
    return shared / "course"


@pytest.fixture(scope="session")
def site(built_course, tmp_path_factory):
    """The built course, served under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    with static_host(root, MOUNTS) as address:
        site = Site(root / "course", f"{address}course/")
        shutil.copytree(built_course, site.folder)
        for path in site.folder.rglob("*"):
            if path.suffix in (".html", ".ipynb", ".json", ".py", ".txt", ".xml"):
                path.write_bytes(path.read_bytes().replace(STAND_IN.encode(), address.encode()))
        yield site


@pytest.fixture
def project(tmp_path):
    """For a block or two, a new interpreter is quicker than loading the fork server."""
    return small_project(tmp_path / "project", fork=False)


@pytest.fixture(scope="session")
def shared_project(tmp_path_factory):
    """For `build_here`, whose builds all use one fork server."""
    project = small_project(tmp_path_factory.mktemp("shared"), fork=True)
    shutil.rmtree(project / "docs/assets")
    return project


@pytest.fixture(scope="session")
def needs_chromium():
    if not chromium.executable():
        pytest.skip(chromium.MISSING)


@pytest.fixture(scope="session")
def needs_pyodide():
    if not pyodide.is_whole(PYODIDE):
        pytest.skip(MISSING)


@pytest.fixture(scope="session")
def new_page(needs_chromium):
    """Open a blank page with storage of its own. Playwright's own limits would time the machine."""

    def new_page(**options):
        page = browser.new_page(**options)
        page.context.set_default_timeout(PATIENCE * 1000)
        return page

    with chromium.launch() as browser:
        yield new_page


@pytest.fixture
def visit(new_page, site):
    """Open a page. A script error, a missing file or a request to another host fails the test."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def visit(path, search=False, **options):
        page = new_page(**options)
        contexts.append(context := page.context)
        context.route(re.compile(rf"^(?!{re.escape(site.url.removesuffix('course/'))})"), refuse)
        if search:
            context.add_cookies([{"name": "search", "value": "whole", "url": site.url}])
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        page.goto(site.url + path)
        if options.get("java_script_enabled", True):
            expect(page.locator(".explore:not(.live)")).to_have_count(0)
            page.evaluate("document.fonts.ready")
        return page

    yield visit
    for context in contexts:
        context.close()
    unasked = [
        fault for fault in faults if f"{site.url.removesuffix('course/')}pyodide/" in str(fault)
    ]
    assert MOUNTS["pyodide"] or not unasked, "A test that starts Python must use needs_pyodide."
    # The scheduler in Material's own script sometimes says this after a touch scroll.
    assert [fault for fault in faults if "executing a cancelled action" not in str(fault)] == []
