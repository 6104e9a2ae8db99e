"""The wheel, notebooks and scripts, used as a reader with no clone would use them."""

import ast
import os
import re
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin

import nbformat
import pytest

from lecturelib._docs.exports.lessons import UTF8_OUTPUT, Lesson, notebook, script
from lecturelib._docs.pages.blocks import python_blocks
from tests.site.course import (
    LESSONS,
    ROOT,
    UNTIDY,
    UV,
    add_hooks,
    build,
    copy_project,
    html,
    markdown,
    run,
    static_host,
)

EXTRAS = ["pandas", "sympy"]  # Some lessons use them.
# Every notebook is run. These scripts, with the same code, print every kind of output.
SCRIPTS = ["lecture/background.md", "lecture/countable.md", "applications/timetable.md"]
EXAMPLE = "from lecturelib import MarkovChain; print(MarkovChain([[0, 1], [1, 0]]).stationary()[0])"


def new_python(folder, *packages):
    run(*UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    python = folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(*UV, "pip", "install", "--python", python, *packages, cwd=folder)
    return python


def install_command(site_folder):
    [command] = [c.text for c in html(site_folder, "index.md")("code") if "pip install" in c.text]
    return command.split()


def download(site, page, suffix):
    link = html(site.folder, page).select_one(f".take-away a[href$='{suffix}']")["href"]
    return (site.folder / page.removesuffix(".md") / link).resolve()


@pytest.fixture(scope="session")
def wheel_only(site, tmp_path_factory):
    pip, install, *arguments = install_command(site.folder)
    assert (pip, install) == ("pip", "install")
    assert arguments[1].startswith(site.url)
    return new_python(tmp_path_factory.mktemp("wheel"), *arguments)


@pytest.fixture(scope="session")
def jupyter(site, tmp_path_factory):
    """Jupyter and the libraries, but not the package: the notebook's first cell installs it."""
    folder = tmp_path_factory.mktemp("jupyter")
    return new_python(
        folder, "pip", "ipykernel", "nbclient", *EXTRAS, "-r", ROOT / "pyproject.toml"
    )


def test_the_wheel_holds_the_source_that_built_the_site(site):
    [wheel] = site.folder.glob("downloads/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {
            name: archive.read(name) for name in archive.namelist() if "dist-info" not in name
        }
    sources = ROOT.glob("lecturelib/**/*")
    assert packed == {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in sources
        if path.is_file() and not {"__pycache__", "_docs"} & set(path.relative_to(ROOT).parts)
    }


@pytest.mark.slow
def test_the_wheel_brings_none_of_the_sites_tools(wheel_only, tmp_path):
    assert run(wheel_only, "-c", EXAMPLE, cwd=tmp_path).stdout == "1/2\n"
    assert "No module" in run(wheel_only, "-c", "import mkdocs", cwd=tmp_path, check=False).stdout


@pytest.mark.slow
def test_the_package_installs_from_a_git_url(tmp_path):
    repository = copy_project(tmp_path / "repository")
    author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run("git", *command, cwd=repository)
    python = new_python(tmp_path, f"git+{repository.as_uri()}")
    assert run(python, "-c", EXAMPLE, cwd=tmp_path).stdout == "1/2\n"


@pytest.mark.parametrize("page", LESSONS)
def test_the_script_states_each_exercise_and_holds_every_block_but_the_solutions(site, page):
    text = download(site, page, ".py").read_text(encoding="utf-8")
    [install] = re.findall(r"^# +pip install .*", text, re.M)
    assert [name for name in EXTRAS if f"import {name}" in text and name not in install] == []
    unsolved = re.sub(r"^/// (hint|solution)\n.*?^///$", "", markdown(page), flags=re.M | re.S)
    code = [block.code for block in python_blocks(unsolved) if block.runs]
    assert text.count("# **Exercise ") == markdown(page).count("/// exercise")
    assert ast.dump(ast.parse(text)) == ast.dump(ast.parse("\n".join([UTF8_OUTPUT, *code])))


@pytest.mark.slow
@pytest.mark.parametrize("page", SCRIPTS)
def test_the_script_runs_on_the_wheel_alone(site, wheel_only, page, tmp_path):
    strict = ["-W", "error::DeprecationWarning:__main__"]
    windows = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}  # Where output is redirected.
    done = run(wheel_only, *strict, download(site, page, ".py"), cwd=tmp_path, **windows)
    assert not UNTIDY.search(done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("page", LESSONS)
def test_the_notebook_shows_what_the_page_shows(site, jupyter, page, tmp_path):
    copy = tmp_path / "lesson.ipynb"
    copy.write_bytes(download(site, page, ".ipynb").read_bytes())
    inline = "module://matplotlib_inline.backend_inline"
    run(jupyter.with_name("jupyter-execute"), "--inplace", copy, cwd=tmp_path, MPLBACKEND=inline)
    cells = nbformat.read(copy, as_version=4).cells
    assert re.search(rf"^%pip install .*{site.url}\S+( \w+)*$", cells[0].source, re.M)
    shown = [
        kind for cell in cells for out in cell.get("outputs", []) for kind in out.get("data", {})
    ]
    printed = "".join(out.get("text", "") for cell in cells[1:] for out in cell.get("outputs", []))
    assert not UNTIDY.search(printed)  # Jupyter also shows what is deprecated.
    article = html(site.folder, page).article
    for fold in article.select("details.hint, details.solution"):
        fold.decompose()
    assert shown.count("text/latex") == len(article.select(".output math"))
    assert shown.count("image/png") == len(article.select(".output figure"))


@pytest.mark.parametrize("page", LESSONS)
def test_the_notebook_is_plain_markdown_with_working_links(site, page):
    book = nbformat.read(download(site, page, ".ipynb"), as_version=4)
    nbformat.validate(book)
    prose = "\n".join(cell.source for cell in book.cells if cell.cell_type == "markdown")
    assert not re.search(r"///|attrs:|exec=|\.md\b|\{ *#[a-z]|<!--", prose)
    assert prose.count("**Exercise ") == markdown(page).count("/// exercise")
    for address, anchor in re.findall(r"\]\(((?:http[^#)]*)?)#?([\w.-]*)\)", prose):
        assert address, "Colab does not follow a link within a notebook."
        if address.startswith(site.url):
            target = site.folder / urljoin(address, "index.html").removeprefix(site.url)
            assert not anchor or f'id="{anchor}"' in target.read_text(encoding="utf-8")
            assert target.is_file()


def test_without_an_address_the_exports_use_their_own_folder():
    text = "# Trial\n\n[c](#trial), [a](../lecture/coupling.md#contraction), [b](../index.md).\n"
    lesson = Lesson("further/trial.md", text, "", "package.whl")
    install, prose = nbformat.reads(notebook(lesson, lambda block: []), as_version=4).cells
    assert install.source.endswith("%pip install -q ./package.whl")
    links = "[c](../further/trial/#trial), [a](../lecture/coupling/#contraction), [b](../)."
    assert prose.source.endswith(links)
    assert "pip install ./package.whl" in script(lesson)


@pytest.mark.slow
def test_the_home_page_offers_only_what_exists(project, needs_chromium):
    add_hooks(project)
    (project / "docs/index.md").write_text("# Home\n\n<!-- install -->\n\n<!-- pdf -->\n")

    def offered():
        build(project)
        article = html(project / "site", "index.md").article
        return [Path(link["href"]).name for link in article.select("a[href^=downloads]")]

    [wheel] = offered()
    assert install_command(project / "site") == ["pip", "install", f"./{wheel}", *EXTRAS]
    run(sys.executable, "-m", "lecturelib._docs.pdf", cwd=project)
    with (project / "lecturelib/metropolis.py").open("a") as file:
        file.write("# edited\n")
    new_wheel, pdf = offered()
    assert new_wheel != wheel
    assert pdf == "course.pdf"


@pytest.mark.slow
def test_an_old_notebook_installs_the_package_from_a_later_build(project, tmp_path):
    add_hooks(project)
    (project / "docs/lecture/trial.md").write_text("# Trial\n")
    python = new_python(tmp_path, "pip", "ipykernel", "nbclient", "-r", ROOT / "pyproject.toml")
    with static_host(project) as address:
        build(project, SITE_URL=f"{address}site/")
        book = nbformat.read(project / "site/downloads/markov-trial.ipynb", as_version=4)
        (project / "lecturelib/later.py").write_text("print('the later build')\n")
        build(project, SITE_URL=f"{address}site/")
        book.cells.append(nbformat.v4.new_code_cell("import lecturelib.later"))
        nbformat.write(book, old := tmp_path / "old.ipynb")
        run(python.with_name("jupyter-execute"), "--inplace", old, cwd=tmp_path)
    assert nbformat.read(old, as_version=4).cells[-1].outputs[0].text == "the later build\n"
