"""`mkdocs serve` follows edits, and outlives a fault."""

import pytest

from tests.site.build.serving import eventually, serving
from tests.site.course import MKDOCS, add_hooks, configure, slow_except, write_blocks


@pytest.fixture
def hooks():
    return True


@pytest.fixture
def served(project, hooks):
    """Starts the server, and gives a function that reads the home page."""
    configure(project, fork=True)
    if hooks:
        add_hooks(project)
    (project / "lecturelib/trial.py").write_text("WORD = 'old'\n")
    write_blocks(project, "from lecturelib.trial import WORD\nprint(WORD * 2)")
    with serving(*MKDOCS, cwd=project) as home:
        yield home


@pytest.mark.parametrize("hooks", slow_except([False, True], False))
def test_an_edit_to_the_package_shows(project, served):
    assert eventually(served, "oldold")
    (project / "lecturelib/trial.py").write_text("WORD = 'newer'\n")
    assert eventually(served, "newernewer")


@pytest.mark.slow
def test_mending_the_package_brings_the_workers_back(project, served):
    assert eventually(served, "oldold")
    package = project / "lecturelib/__init__.py"
    source = package.read_text()
    package.write_text("raise ImportError('a slip')\n")
    assert eventually((project / "log").read_text, "block 1 (line 3) could not be run")
    assert "a slip" in (project / "log").read_text()
    package.write_text(source)
    (project / "lecturelib/trial.py").write_text("WORD = 'newer'\n")
    assert eventually(served, "newernewer")


@pytest.mark.slow
def test_mending_a_fault_brings_the_page_back(project, served):
    assert eventually(served, "oldold")
    faults = {"1 / 0": "raises", "raise SystemExit": "exits", "import os; os._exit(1)": "crashes"}
    for fault, verb in faults.items():
        write_blocks(project, fault)
        assert eventually((project / "log").read_text, f"block 1 (line 3) {verb}")
        write_blocks(project, f"print('{verb}' * 2)")
        assert eventually(served, verb * 2)
