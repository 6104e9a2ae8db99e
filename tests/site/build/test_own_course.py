"""A teacher's copy: their choice of lessons, their own page, and nothing that they held back."""

import base64
import io
import re
import shutil
import sys
import textwrap

import nbformat
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.site.browser.running.support import parts, press
from tests.site.course import (
    ROOT,
    add_hooks,
    build,
    build_here,
    configure,
    contents,
    copy_project,
    fence,
    html,
    markdown,
    run,
    small_project,
    static_host,
)
from tests.site.pyodide_copy import FOLDER as PYODIDE

HOMEWORK = f"""# Trial

<!-- SECRET in a comment.

{fence("print('SECRET'); 1 / 0")}
-->

/// exercise | Exercise 1
    attrs: {{id: exercise-1}}

The statement. <!-- SECRET -->

{fence("starter = ...", 'python exec="on" name="answer"')}
{fence("expect('starter', 'SECRET')", 'python exec="grade"')}
{fence("starter = 'SECRET'", 'python exec="right"')}
///

/// hint
The hint.
///

/// solution
It is SECRET.

{fence("print(open('key.txt').read())", 'python exec="on" name="solved" files="key.txt"')}
///
"""
WITHHELD = f"---\nsolutions: withheld\n---\n\n{HOMEWORK}"


@pytest.fixture(scope="module")
def hooked(tmp_path_factory):
    add_hooks(project := small_project(tmp_path_factory.mktemp("hooked"), fork=True))
    (project / "docs/own").mkdir(exist_ok=True)
    (project / "docs/key.txt").write_text("SECRET")
    return project


def leaks(site):
    return [name for name, content in contents(site).items() if b"SECRET" in content]


@pytest.mark.slow
@pytest.mark.parametrize(("generator", "whole_site"), [("mkdocs", True), ("zensical", False)])
def test_withheld_solutions_and_comments_are_in_no_file(project, generator, whole_site):
    add_hooks(project)
    (project / "docs/own").mkdir(exist_ok=True)
    (project / "docs/index.md").write_text("# Home\n")
    (project / "docs/own/key.txt").write_text("SECRET")
    (project / "docs/own/trial.md").write_text(HOMEWORK if whole_site else WITHHELD)
    if whole_site:
        settings = project / "mkdocs.yml"
        settings.write_text(settings.read_text().replace("extra:", "extra:\n  solutions: withheld"))
    done = run(sys.executable, "-m", generator, "build", cwd=project, check=False)
    if generator == "zensical":  # It copies every file of the docs.
        assert "Zensical would publish own/key.txt" in done.stdout
        (project / "docs/own/key.txt").unlink()
        (project / "docs/assets/walker.png").unlink()
        page = project / "docs/own/trial.md"
        page.write_text(
            re.sub(r"open.*read\(\)", "'SECRET'", page.read_text()).replace(' files="key.txt"', "")
        )
        done = run(sys.executable, "-m", generator, "build", cwd=project)
    assert (done.returncode, leaks(project / "site")) == (0, [])
    for name in ("own/trial/index.html", "downloads/markov-trial.ipynb"):
        text = (project / "site" / name).read_text("utf-8")
        assert all(words in text for words in ("The statement.", "starter", "The hint."))
        assert "data-grade" not in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WITHHELD.replace("print(open", "print(1 / 0, open"), "ZeroDivisionError"),
        (WITHHELD.replace("withheld", "withhold"), "Write solutions: withheld"),
        (WITHHELD.replace("solutions:", "solution:"), "Write solutions: withheld"),
        (f"\n{WITHHELD}", "at the very top"),
        (WITHHELD.replace("/// solution", "/// solutions"), "is no box"),
        ("---\ntitle: T\n---\n\n# Trial\n\nSo $\\nope$.", "trial.md, line 7"),
        (fence("pass", 'python exec="on" files="../mkdocs.yml"'), "outside the docs"),
        (fence("pass", 'python exec="on" files="gone.csv"'), "does not exist"),
        (fence("pass", 'python exec="on" files="large.bin"'), "2,000,000 bytes"),
    ],
    ids=range(9),
)
def test_a_slip_fails_the_build(hooked, text, cause):
    (hooked / "docs/large.bin").write_bytes(bytes(2_000_001))
    assert cause in build_here(hooked, text)


def test_a_changed_file_runs_the_block_again(hooked):
    for text in ("first", "second"):
        (hooked / "docs/my data.txt").write_text(text)
        reads = fence("print(open('my data.txt').read())", 'python exec="on" files="my data.txt"')
        assert build_here(hooked, f"# Trial\n\n{reads}") == ""
        assert html(hooked / "site", "trial.md").select_one(".printed").text == text


def test_tables_equations_macros_boxes_and_other_libraries(shared_project):
    table = "import pandas as pd\nprint(pd.DataFrame({'<i>': ['<b>$x$</b> | *y*']}))"
    equations = "".join(
        f"\\begin{{equation}}\\label{{{name}}}\n\\half\n\\end{{equation}}\n\n" for name in "ab"
    )
    boxes = "".join(f"/// {kind}\nWords.\n///\n\n" for kind in ("lemma", "remark"))
    text = (
        "# Trial\n\n\\newcommand{\\half}{\\frac12}\n\n"
        f"{equations}By \\eqref{{b}}, \\(x^2 \\in \\R\\).\n\n{boxes}"
        + fence(table)
        + fence("import numba\nprint(7)")
    )
    settings = (shared_project / "mkdocs.yml").read_text()
    configure(shared_project, macros=r"{ R: '\\mathbb{R}' }")
    try:
        assert build_here(shared_project, text) == ""
    finally:
        (shared_project / "mkdocs.yml").write_text(settings)
    page = html(shared_project / "site", "trial.md").article
    assert [math.text[-3:] for math in page.select("math[display=block]")] == ["(1)", "(2)"]
    assert len(page.select("mfrac")) == 2
    assert page.select_one("math a[href='#b']").text == "(2)"
    assert page.select_one("msup").parent.text == "x2∈ℝ"
    assert [box.text for box in page.select(".admonition-title")] == ["Lemma", "Remark"]
    assert page.select_one(".output td").text == "<b>$x$</b> | *y*"
    assert page.select_one(".printed").text == "7"
    assert "the browser lacks numba" in page.text
    assert len(page.select(".block[data-name]")) == 1


@pytest.mark.slow
def test_the_instructors_guide_leads_from_a_copy_to_a_hosted_course(
    needs_pyodide, new_page, tmp_path
):
    guide = markdown("instructors.md")
    choice, data, homework = (
        re.search(rf"^(`{{3,}}){language}\n(.*?)^\1$", guide, re.M | re.S)[2]
        for language in ("yaml", "text", "markdown")
    )
    project = copy_project(tmp_path / "copy")
    settings = (project / "mkdocs.yml").read_text().replace("site_name: Markov Chains\n", choice)
    last = "      - lecture/recurrence.md\n"
    (project / "mkdocs.yml").write_text(
        settings.replace(last, f"{last}      - lecture/homework.md\n")
    )
    (project / "docs/lecture/links.csv").write_text(data)
    (project / "docs/lecture/homework.md").write_text(homework)
    # The guide quotes the solution.
    (project / "docs/instructors.md").write_text(guide.replace(homework, ""), "utf-8")
    configure(project, cache=ROOT / ".cache")
    (host := tmp_path / "host").mkdir()
    with static_host(host, {"pyodide": PYODIDE}) as address, new_page() as page:
        addresses = {"SITE_URL": f"{address}random/", "PYODIDE_URL": f"{address}pyodide/"}
        run(sys.executable, "-m", "lecturelib._docs.pdf", cwd=project, **addresses)
        build(project, "--strict", "-d", site := host / "random", **addresses)
        files = contents(site)
        pdf = PdfReader(io.BytesIO(files["downloads/course.pdf"]))
        files["the PDF"] = " ".join(sheet.extract_text() for sheet in pdf.pages).encode()
        assert b"What share of the time" in files["the PDF"]
        assert [
            name for name, content in files.items() if b"twice as much as home" in content
        ] == []
        assert [name for name in files if re.match(r"(slides/)?(further|own)/", name)] == []
        assert "Perfect sampling" not in html(site, "reference/summary.md").text
        assert "Random Processes" in html(site, "slides/route.md").title.text
        nbformat.validate(nbformat.read(site / "downloads/random-processes-homework.ipynb", 4))
        script = shutil.copy(site / "downloads/random-processes-homework.py", tmp_path)
        assert "shop" in run(sys.executable, script, cwd=tmp_path).stdout

        page.goto(f"{address}random/lecture/homework/")
        built = parts(block := page.locator("#block-links"))
        assert (press(block, "Run"), parts(block)) == ("Finished.", built)
        assert page.request.get(block.get_by_role("link").evaluate("a => a.href")).text() == data
        expect(page.get_by_role("button", name="Check")).to_have_count(0)
        page.route("**/mistyped/*", lambda route: route.fulfill(path=site / "404.html"))
        page.goto(f"{address}random/mistyped/address")
        page.get_by_role("link").click()
        expect(page).to_have_url(f"{address}random/")


def lesson(project, text):
    """Build this as a lesson. Gives the log if that fails, and otherwise the notebook's cells."""
    (page := project / "docs/own/sheet.md").write_text(text, "utf-8")
    try:
        log = build_here(project, "# Trial")
    finally:
        page.unlink()
    return log or nbformat.read(project / "site/downloads/markov-sheet.ipynb", 4).cells[1:]


def test_other_ways_to_write_a_solution_or_a_comment_do_not_leak(hooked):
    (hooked / "docs/own/keys").mkdir(exist_ok=True)
    (hooked / "docs/own/data.txt").write_text("Public")
    (secret := hooked / "docs/own/keys/data.txt").write_text("SECRET")
    parts = [
        "---\nsolutions: withheld\ntitle: Sheet <!-- SECRET -->\n---\n\n# Sheet",
        "1. Tabs\n\n\t/// solution\t\n\tSECRET\n\t///",
        "/// details | Solution to Exercise 1\nSECRET\n///",
        "/// details | Look\n    type: solution\nSECRET\n///",
        "/// theorem | Solution of the equations\nIt stays.\n///",
        "A \\` <!-- SECRET --> and `x`.",
        "Some `long\ncode` <!-- SECRET --> and `x`.",
        "A ``quote'' <!-- SECRET --> and `x`, and A --> B.",
        fence("pass", 'python exec="on" files="data.txt"'),
        "/// solution\n" + fence("pass", 'python exec="on" files="keys/data.txt"') + "///",
    ]
    cells = lesson(hooked, "\n\n".join(parts))
    secret.unlink()
    assert "It stays." in str(cells)
    assert leaks(hooked / "site") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('---\ntitle: A: b\nsolutions: "withheld"\n---\n', "line 3: front matter"),
        (f"{WITHHELD}\n<details><summary>Solution</summary>7</details>", "looks like a solution"),
        ("<!--\n<!-- inner -->\nSECRET\n-->", "line 4: this --> closes nothing"),
        ("/// note\nA\n///\n\n///\n", "line 5: /// opens no box"),
        ("/// note\nA\n///\n\n/// note\nB\n", "line 5: the box"),
        ("/// note\nattrs: {id: a}\n\nA\n///\n", "line 2: indent attrs"),
        ("So\n\\begin{equation}\na\n\\end{equation}\nholds.", "line 2: \\begin{equation} opens"),
        ("So\n\\[\na\n\\]\nholds.", "line 2: \\[ opens"),
        ("By \\ref{a}.", "Only \\eqref"),
    ],
    ids=range(9),
)
def test_a_slip_is_named_with_its_line(hooked, text, cause):
    assert cause in build_here(hooked, text)


def test_a_notebook_folds_any_solution_and_leaves_code_alone(hooked):
    code = '# A comment\nre.compile(r"\\(a\\)")'
    parts = [
        "# Sheet\n\n\\newcommand{\\two}[2]{\n  p(#1, #2)\n}\n\n$\\two12$",
        fence(code, 'python exec="off"') + "\n" + fence("/// note\nA\n///", "text"),
        f"//// solution\n/// proof\n{fence('print(1)')}///\n////",
        "1. A\n\n" + textwrap.indent(f"/// solution\n{fence('print(2)')}///", "    "),
    ]
    first, *others = lesson(hooked, "\n\n".join(parts))
    assert f"```python\n{code}\n```\n\n```text\n/// note\nA\n///\n```" in first.source
    assert [cell.source[:9] for cell in others] == ["<details>", "1. A", "<details>"]


def test_each_cell_of_a_notebook_has_its_macros_numbers_pictures_and_links(hooked):
    (hooked / "docs/own/a dot.png").write_bytes(b"dot")
    parts = [
        r"# Sheet",
        r"\newcommand{\E}{\mathbb{E}}",
        "\\begin{equation}\na\n\\end{equation}",
        "\\begin{align}\nb \\label{b} \\\\\nc \\tag{C} \\label{c}\n\\end{align}",
        '![A dot](a%20dot.png){ width=50% } <img src="../a dot.png" alt="">',
        fence("pass"),
        r"By \eqref{b} and \(\E \eqref{c}\), see [it][dot], but not `\eqref{b}` or $f[dot](x)$.",
        r"It costs \$5.",
        "[dot]: a%20dot.png",
    ]
    first, _, last = (cell.source for cell in lesson(hooked, "\n\n".join(parts)))
    assert r"$\newcommand{\E}{\mathbb{E}}$" in first
    assert "b \\tag{2} \\\\\nc \\tag{C} \n" in first
    dot = f"data:image/png;base64,{base64.b64encode(b'dot').decode()}"
    assert first.endswith(f'![A dot]({dot}) <img src="{dot}" alt="">')
    assert last.strip() == (
        "$\\newcommand{\\E}{\\mathbb{E}}$\n\n"
        r"By (2) and $\E \text{(C)}$, see [it](../own/a%20dot.png), "
        r"but not `\eqref{b}` or $f[dot](x)$."
        "\n\nIt costs \\\\$5."
    )


def test_lessons_of_one_name_keep_their_own_slides_and_downloads(project):
    add_hooks(project)
    for folder in "own", "lecture":
        (project / "docs" / folder).mkdir(exist_ok=True)
        (project / "docs" / folder / "sheet.md").write_text(f"# Of {folder}\n")
    assert build_here(project, "# Trial") == ""
    for folder in "own", "lecture":
        for name in f"slides/{folder}-sheet/index.html", f"downloads/markov-{folder}-sheet.py":
            assert f"Of {folder}" in (project / "site" / name).read_text("utf-8")
