"""When a block runs again, and when it does not."""

import subprocess
import sys

import pytest

from tests.site.course import build, contents, copy_project, environment, html


@pytest.fixture
def runs(project):
    """Gives the project a block that leaves a mark each time it runs, and counts the marks."""
    marks = project / "marks"
    code = f"open({str(marks)!r}, 'a').write('x')\nprint('first')"
    (project / "docs/index.md").write_text(f'# Trial\n\n```python exec="on"\n{code}\n```\n')
    return lambda: len(marks.read_text())


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def edit_block(project):
    replace(project / "docs/index.md", "first", "second")


def edit_options(project):
    replace(project / "docs/index.md", 'exec="on"', 'exec="on" title="A title"')


def edit_package(project):
    with (project / "lecturelib/metropolis.py").open("a") as file:
        file.write("# edited\n")


def install_library(project, version):
    (project / "library.dist-info").mkdir(exist_ok=True)
    (project / "library.dist-info/METADATA").write_text(f"Name: library\nVersion: {version}\n")


def upgrade_library(project):
    install_library(project, "2.0")


def test_an_edit_to_prose_runs_nothing(project, runs):
    build(project)
    replace(project / "docs/index.md", "# Trial", "# Trial\n\nNew prose.")
    build(project)
    assert runs() == 1
    assert "New prose." in html(project / "site", "index.md").text


@pytest.mark.parametrize("change", [edit_block, edit_options, edit_package, upgrade_library])
def test_each_part_of_the_key_runs_the_block_again(project, runs, change):
    install_library(project, "1.0")
    build(project)
    change(project)
    build(project)
    assert runs() == 2


def test_a_failure_is_never_kept(project, runs):
    needed = project / "needed"
    replace(project / "docs/index.md", "print('first')", f"print(open({str(needed)!r}).read())")
    assert build(project, check=False).returncode != 0
    needed.write_text("mended")
    build(project)
    assert runs() == 2
    assert html(project / "site", "index.md").samp.text == "mended"


def test_a_killed_build_harms_nothing(project, runs):
    slow = "import os, sys, time\nprint('half')\nif 'HANG' in os.environ:\n"
    slow += "    print('hanging', file=sys.stderr, flush=True)\n    time.sleep(600)\nprint('whole')"
    with (project / "docs/index.md").open("a") as page:
        page.write(f'\n```python exec="on"\n{slow}\n```\n')
    command = [sys.executable, "-m", "mkdocs", "build"]
    settings = {"cwd": project, "env": environment(HANG="1"), "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **settings, text=True) as process:
        assert "hanging\n" in process.stderr
        process.kill()
    build(project)
    assert runs() == 1
    assert html(project / "site", "index.md").select("samp")[1].text == "half\nwhole"


def test_two_clean_builds_and_a_cached_one_have_the_same_bytes(tmp_path):
    first, second = copy_project(tmp_path / "first"), copy_project(tmp_path / "second")
    build(first, PYTHONHASHSEED="1")
    build(second, PYTHONHASHSEED="2")
    build(second, "-d", "cached")
    clean = contents(first / "site")
    for other in contents(second / "site"), contents(second / "cached"):
        assert [name for name in clean | other if clean.get(name) != other.get(name)] == []
