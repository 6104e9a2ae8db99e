"""The course's files, and ways to build and serve a site."""

import contextlib
import functools
import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml
from bs4 import BeautifulSoup

from lecturelib._docs.exports import SECTIONS, page_url

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))
LESSONS = [page for page in PAGES if page.startswith(SECTIONS)]


def markdown(page):
    return (DOCS / page).read_text(encoding="utf-8")


def html(site, page):
    return BeautifulSoup((site / page_url(page) / "index.html").read_bytes(), "html.parser")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def environment(**variables):
    fixed = {"SOURCE_DATE_EPOCH": "1700000000", "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    return os.environ | {"SITE_URL": "", "REPO_URL": ""} | fixed | variables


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
    """`python -m` puts the folder first on the path, so a copy builds with its own package."""
    return run(sys.executable, "-m", "mkdocs", "build", *options, cwd=project, **settings)


def copy_project(folder):
    for name in ("docs", "lecturelib", "overrides"):
        skipped = shutil.ignore_patterns("__pycache__", "downloads")
        shutil.copytree(ROOT / name, folder / name, ignore=skipped)
    for name in ("mkdocs.yml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def small_project(folder):
    """A copy with the real settings and no pages, whose builds skip the fonts and downloads."""
    copy_project(folder)
    for page in folder.glob("docs/**/*.md"):
        page.unlink()
    config = yaml.compose((folder / "mkdocs.yml").read_text())
    config.value = [entry for entry in config.value if entry[0].value not in ("nav", "hooks")]
    (folder / "mkdocs.yml").write_text(yaml.serialize(config))
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def static_host(folder):
    """Serve a folder on a free local port, and yield its address."""
    handler = functools.partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
