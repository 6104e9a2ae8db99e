"""The course's files, and ways to build and serve a site."""

import contextlib
import functools
import gzip
import io
import json
import logging
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml
from bs4 import BeautifulSoup
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from playwright.sync_api import expect

from lecturelib._docs.exports.lessons import SECTIONS
from lecturelib._docs.pages.page import page_url

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))
LESSONS = [page for page in PAGES if page.startswith(SECTIONS)]
PATIENCE = 120  # Seconds before a test gives up. This is no measure of speed.
expect.set_options(timeout=PATIENCE * 1000)  # Its own 5 s run out on a busy machine.
# `python -m` puts the folder first on the path, so a copy builds with its own package.
MKDOCS = (sys.executable, "-m", "mkdocs")
UV = (sys.executable, "-m", "uv")
# What a block should not show a reader: a bare NumPy scalar, or a warning that the page ignores.
UNTIDY = re.compile(
    r"np\.(float|int|str_)|Warning: (?!Perfect sampling|No error bar|The path is possible)"
)


def slow_except(cases, *quick):
    """Parameters of which only a sample is in the default run."""
    assert set(quick) <= set(cases)
    return [pytest.param(case, marks=[] if case in quick else pytest.mark.slow) for case in cases]


def markdown(page):
    return (DOCS / page).read_text(encoding="utf-8")


def html(site, page):
    return BeautifulSoup((site / page_url(page) / "index.html").read_bytes(), "html.parser")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def wait_until_fetched(page):
    """Playwright's own "networkidle" now and then never comes."""
    page.evaluate("""async () => {
        const fetched = () => performance.getEntriesByType("resource").length;
        for (let before; before !== fetched(); ) {
            before = fetched();
            await new Promise((done) => setTimeout(done, 300));
        }
    }""")


def bytes_fetched(page, site):
    """What an open page has cost, from a host that compresses."""
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    paths = {site.folder.parent / urlsplit(address).path[1:] for address in [page.url, *fetched]}
    files = {path / "index.html" if path.is_dir() else path for path in paths}
    if page.locator(".md-search").count():
        files |= set(site.folder.glob("assets/javascripts/workers/*.js"))
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def environment(**variables):
    fixed = {"SOURCE_DATE_EPOCH": "1700000000", "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    # The tests' own environments get the versions that the project does.
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    fixed["UV_EXCLUDE_NEWER"] = settings["tool"]["uv"]["exclude-newer"]
    # Without bytecode, each of some hundred interpreters would compile its libraries anew.
    cleared = dict.fromkeys(("SITE_URL", "REPO_URL", "PYODIDE_URL", "PYTHONDONTWRITEBYTECODE"), "")
    return os.environ | cleared | fixed | variables


def run(*command, cwd, check=True, **variables):
    """Run a command, with its standard error mixed into `.stdout`."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert not check or done.returncode == 0, done.stdout
    return done


def build(project, *options, **settings):
    return run(*MKDOCS, "build", *options, cwd=project, **settings)


def build_here(project, text):
    """Build with this as trial.md, in this process to save time. Gives the log if it fails."""
    (project / "docs/trial.md").write_text(text, encoding="utf-8")
    logger, handler = logging.getLogger("mkdocs"), logging.StreamHandler(log := io.StringIO())
    logger.addHandler(handler)
    try:
        with contextlib.chdir(project):
            build_site(load_config())
    except (Abort, Exception) as error:
        return f"{log.getvalue()}{error}"
    finally:
        logger.removeHandler(handler)
    return ""


@contextlib.contextmanager
def one_core():
    """Whatever is started meanwhile finds a machine with a single core."""
    if not hasattr(os, "sched_setaffinity"):
        pytest.skip("This system cannot hold a process to one core.")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def fence(code, header='python exec="on"'):
    return f"```{header}\n{code}\n```\n"


def write_blocks(project, *codes, page="index.md"):
    """The first block's fence is on line 3."""
    (project / "docs" / page).write_text("# Trial\n\n" + "\n".join(map(fence, codes)))


def printed(project, page="index.md"):
    return [text.text for text in html(project / "site", page).select(".printed")]


def copy_project(folder):
    for name in ("docs", "lecturelib"):
        skipped = shutil.ignore_patterns("__pycache__", "downloads", "node_modules", "pyodide")
        shutil.copytree(ROOT / name, folder / name, ignore=skipped)
    for name in ("mkdocs.yml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def configure(project, **options):
    """Set options of the Markdown extension."""
    path = project / "mkdocs.yml"
    options = {"cache": ".cache"} | options
    others = "|".join(options.keys() - {"cache"})
    text = re.sub(rf"^ +({others}): .*\n", "", path.read_text(), flags=re.M)
    lines = "".join(rf"\1{name}: {value}\n" for name, value in options.items())
    path.write_text(re.sub(r"^( +)cache: .*\n", lines, text, flags=re.M))


def add_hooks(project):
    with (project / "mkdocs.yml").open("a") as config:
        config.write("hooks: [lecturelib/_docs/hooks.py]\n")
    share_downloads(project)


def share_downloads(project):
    """Spare a copy the fetching that the checkout has done."""
    for folder in ROOT.glob(".cache/fetched/" + "[0-9a-f]" * 16):
        shutil.copytree(folder, project / folder.relative_to(ROOT))


def small_project(folder, *, fork):
    """A copy with the real settings and no pages, whose builds skip the fonts and downloads."""
    copy_project(folder)
    for page in folder.glob("docs/**/*.md"):
        page.unlink()
    config = yaml.compose((folder / "mkdocs.yml").read_text())
    config.value = [entry for entry in config.value if entry[0].value not in ("nav", "hooks")]
    (folder / "mkdocs.yml").write_text(yaml.serialize(config))
    configure(folder, fork=fork)
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def __init__(self, *request, root, mounts):
        self.root, self.mounts = root, mounts
        super().__init__(*request)

    def translate_path(self, path):
        name, _, rest = path.removeprefix("/").partition("/")
        mount = self.mounts.get(name)
        self.directory = str(mount or self.root)
        return super().translate_path(f"/{rest}" if mount else path)

    def do_GET(self):
        # Every page would spend seconds on building the index, which few tests look at.
        if self.path.endswith("/search_index.json") and "search" not in self.headers.get(
            "Cookie", ""
        ):
            index = json.loads(Path(self.translate_path(self.path)).read_bytes())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(index | {"docs": index["docs"][:1]}).encode())
        else:
            super().do_GET()

    def end_headers(self):
        # As GitHub Pages and Pyodide's host do.
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def static_host(folder, mounts=None):
    """Serve a folder on a free local port, and yield its address.

    `mounts` maps names to other folders that are served as if inside it. A symbolic link would do
    that too, but most users of Windows may not make one.
    """
    handler = functools.partial(QuietHandler, root=folder, mounts={} if mounts is None else mounts)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
