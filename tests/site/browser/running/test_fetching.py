"""What the page fetches, when, and from where."""

import json
import re
import shutil
import sys

import pytest

from lecturelib._docs import pyodide
from lecturelib._docs.assets import browser_files
from tests.site.browser.running.support import button, parts, press, run_code, says, type_code
from tests.site.course import ROOT, run, static_host
from tests.site.pyodide_copy import FOLDER

RECORD = """(block) => {
    window.said = [];
    const [status, bar] = block.querySelectorAll(".status, progress");
    new MutationObserver(() => said.push([status.textContent, bar.hidden ? null : bar.value]))
        .observe(status.parentNode, { subtree: true, childList: true, attributes: true });
}"""
COPY = (sys.executable, "-m", "lecturelib._docs.pyodide")


def listing(site):
    return json.loads((site.folder / "assets/python/packages.json").read_bytes())


def test_nothing_loads_before_the_reader_asks(visit):
    page = visit("lecture/metropolis/")
    page.wait_for_load_state("networkidle")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [
        url for url in fetched if re.search("pyodide|bundled|worker.js|assets/python", url)
    ] == []
    assert [worker.url for worker in page.workers if "search" not in worker.url] == []


@pytest.mark.slow
def test_a_run_says_what_it_fetches_and_fetches_only_what_it_needs(needs_pyodide, new_page, site):
    def wheels():
        names = {re.split(r"[-_]", url.rpartition("/")[2])[0] for url in asked if ".whl" in url}
        asked.clear()
        return names

    def elsewhere(route):
        moved = json.dumps(listing(site)).replace(site.url.replace("course/", "pyodide/"), host)
        route.fulfill(body=moved)

    asked = []
    with static_host(FOLDER) as host, new_page() as page:
        page.context.on("request", lambda request: asked.append(request.url))
        page.context.route("**/packages.json", elsewhere)
        page.goto(site.url)
        # A saved edit opens without starting Python, so this run is the first to ask for anything.
        edit = json.dumps({"version": 1, "code": "print(1)", "original": ""})
        page.evaluate("edit => localStorage['lecturelib:edit:/course/#weather'] = edit", edit)
        page.reload()
        page.get_by_text("This is your saved edit.").wait_for()
        assert wheels() == set()
        (block := page.locator(".block").last).evaluate(RECORD)
        assert run_code(block, "print(1)") == ["1"]
        notices = [(words, share) for words, share in page.evaluate("said") if share is not None]
        core = sum((FOLDER / file["file"]).stat().st_size for file in pyodide.RELEASE["core"])
        assert (
            f"{core / 1e6:.0f} MB from {host.split('/')[2]} and 0.3 MB from this" in notices[0][0]
        )
        assert (notices[0][1], notices[-1][1]) == (0, 1)
        assert wheels() == {"lecturelib"}

        # NetworkX tries to import SciPy and pandas here, and does without.
        code = "import networkx as nx, lecturelib\nw = lecturelib.random_walk(nx.Graph(['ab']))\n"
        assert run_code(block, code + "print(len(w))") == ["2"]
        assert wheels() == {"numpy", "python"}
        assert run_code(block, code + "print('once')\nprint(w.to_sparse().nnz)") == ["once\n2"]
        assert wheels() == {"scipy"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("worker.js", "abort"),
        ("unpacker.js", "abort"),
        ("packages.json", "abort"),
        ("pyodide.mjs", "abort"),
        ("pyodide.asm.wasm", "missing"),
        ("mpmath*", "damaged"),
    ],
)
def test_a_failed_download_can_be_tried_again(needs_pyodide, new_page, site, file, fault):
    faults = {
        "abort": lambda route: route.abort(),
        "missing": lambda route: route.fulfill(status=404),
        "damaged": lambda route: route.fulfill(body="<html>Please log in"),
    }
    with new_page() as page:
        page.context.route(f"**/{file}", faults[fault])
        page.goto(site.url)
        type_code(block := page.locator(".block").last, "import mpmath\nprint('ran')")
        assert press(block, "Run").endswith("Check your connection, and try again.")
        page.context.unroute_all()
        press(block, "Run")
        assert parts(block) == ["ran"]


@pytest.mark.slow
def test_edit_starts_python_and_runs_nothing(needs_pyodide, new_page, site):
    with new_page() as page:
        # An iPad calls itself a Mac, and only a page can see its touch points.
        ipad = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
        page.add_init_script(ipad)
        page.goto(site.url)
        built = parts(block := page.locator(".block").last)
        button(block, "Edit").click()
        says(block, "Fetch")
        says(block, "Ctrl.Enter runs it")
        assert parts(block) == built
        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        code = "import js, sys\nprint('lecturelib' in sys.modules, js.navigator.maxTouchPoints)"
        assert run_code(block, code) == ["True 5"]
        assert asked == []


@pytest.mark.slow
def test_the_editor_can_be_fetched_again(new_page, site):
    with new_page() as page:
        page.context.route("**/editor.js", lambda route: route.abort())
        page.goto(site.url)
        button(block := page.locator(".block").last, "Edit").click()
        block.get_by_text("press Edit again").wait_for()
        type_code(block, "x = 1")
        assert block.get_by_role("textbox").inner_text() == "x = 1"


def test_every_file_asked_of_the_official_distribution_is_in_its_lock(needs_pyodide, site):
    lock = json.loads((FOLDER / "pyodide-lock.json").read_bytes())["packages"]
    address, packages = listing(site)["pyodide"], listing(site)["packages"]
    asked = {name: entry for name, entry in packages.items() if entry["file"].startswith(address)}
    assert {"numpy", "scipy", "matplotlib"} <= asked.keys()
    for name, entry in asked.items():
        assert entry["file"] == address + lock[name]["file_name"]
        assert (entry["sha256"], entry["imports"]) == (lock[name]["sha256"], lock[name]["imports"])
        assert set(lock[name]["depends"]) <= set(entry["depends"]) <= packages.keys()
        assert entry["bytes"] == (FOLDER / lock[name]["file_name"]).stat().st_size


def test_the_address_is_the_setting_or_a_copy_or_the_official_one(tmp_path):
    official = "https://cdn.jsdelivr.net/pyodide/v314.0.3/full/"
    assert browser_files.pyodide_address("", tmp_path) == official
    (tmp_path / "pyodide").mkdir()
    (tmp_path / "pyodide/pyodide.mjs").touch()
    assert browser_files.pyodide_address("", tmp_path) == "pyodide/"
    assert browser_files.pyodide_address("/python", tmp_path) == "/python/"


@pytest.mark.slow
def test_the_command_copies_pyodide_and_refuses_a_changed_file(needs_pyodide, tmp_path):
    source = shutil.copytree(FOLDER, tmp_path / "source")
    with static_host(source) as host:
        run(*COPY, cwd=tmp_path, PYODIDE_URL=host, PYTHONPATH=str(ROOT))
        assert pyodide.is_whole(tmp_path / "docs/pyodide")
        (source / "pyodide.asm.wasm").write_bytes(b"changed")
        done = run(*COPY, "--from", host, "--to", tmp_path / "other", cwd=ROOT, check=False)
    assert done.returncode == 1
    assert re.search(r"pyodide\.asm\.wasm from .* has the wrong hash", done.stdout)
    assert not (tmp_path / "other").exists()
