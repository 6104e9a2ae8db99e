"""`mkdocs serve` follows edits, and outlives a fault."""

import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.site.course import environment

PATIENCE = 120  # Seconds before a test gives up. This is no measure of speed.


def write_block(project, code):
    (project / "docs/index.md").write_text(f'# Trial\n\n```python exec="on"\n{code}\n```\n')


def eventually(read, text):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if text in read():
                return True
        except OSError:
            pass
        time.sleep(0.2)
    return False


@pytest.fixture
def served(project):
    """Starts the server, and gives a function that reads the home page."""
    (project / "lecturelib/trial.py").write_text("WORD = 'old'\n")
    write_block(project, "from lecturelib.trial import WORD\nprint(WORD * 2)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "-a", address]
    with (
        (project / "log").open("w") as log,
        subprocess.Popen(command, cwd=project, env=environment(), stderr=log) as server,
    ):
        try:
            direct = build_opener(ProxyHandler({}))
            yield lambda: direct.open(f"http://{address}/", timeout=PATIENCE).read().decode()
        finally:
            server.kill()


def test_an_edit_to_the_package_shows(project, served):
    assert eventually(served, "oldold")
    (project / "lecturelib/trial.py").write_text("WORD = 'newer'\n")
    assert eventually(served, "newernewer")


@pytest.mark.parametrize("fault", ["1 / 0", "raise SystemExit"])
def test_mending_a_fault_brings_the_page_back(project, served, fault):
    assert eventually(served, "oldold")
    write_block(project, fault)
    assert eventually((project / "log").read_text, "block 1 (line 3)")
    write_block(project, "print('mended' * 2)")
    assert eventually(served, "mendedmended")
