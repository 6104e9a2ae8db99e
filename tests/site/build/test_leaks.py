"""A planted word stands wherever an author hides something, and no published file may hold it."""

import io
import logging
import shutil
import sys
import zipfile

import pytest
from pypdf import PdfReader

from lecturelib._docs.pages.withholding import solution_boxes
from tests.site.course import (
    PAGES,
    add_hooks,
    build,
    build_here,
    contents,
    fence,
    html,
    markdown,
    run,
    small_project,
)

WITHHELD = "---\nsolutions: withheld\n---\n\n"
UNSEEN = 'python exec="on" source="hidden"'
WRITES = f'{UNSEEN} output="markdown"'
TITLES = [
    "Solution sketch",
    "Model solution",
    "Solution: the gambler",
    "Answer key",
    "Show solution",
]
TITLED = "".join(
    f"/// {kind} | {title}\nPLANTED\n///\n\n"
    for kind, title in zip(["note", "details", "proof", "warning", "hint"], TITLES, strict=True)
)
OTHER_SHAPES = {
    "tab": '=== "Question"\n\n    Why?\n\n=== "Model solution"\n\n    PLANTED',
    "html": "<details><summary><b>Show</b> solution</summary>PLANTED</details>",
    "class": "PLANTED\n{ .solution }",
    "code": fence("print('PLANTED')", 'python exec="on" title="Solution"'),
    "printed": fence("print('/// tip | The answer\\nPLANT' 'ED\\n///')", WRITES),
}
SHEET = rf"""# Sheet

The question, with ![a picture](shown%20here.svg "Title") and
<a href="../raw.txt">a file</a>. See [the demo][demo].

[//]: # (PLANTED in a comment
of two lines, with a ` and a $)

[comment]: <> (PLANTED)

<!-- ![PLANTED](comment.svg) -->

\newcommand{{\half}}{{\frac12}} % PLANTED

$$
a = 5\% % PLANTED
% PLANTED
+ \half
$$

{fence("print(len(open('hidden.txt').read()))", UNSEEN + ' files="hidden.txt"')}
{fence("print('<!-- PLANT' 'ED -->Printed ![it](printed.svg)')", WRITES)}
/// theorem | Theorem 1 (The minimal solution)
It is stated.
///

{TITLED}
/// solution
PLANTED, as ![this](solved.svg) and [that][key] show.
///

[demo]: demo/index.html
[key]: key.txt "PLANTED"
"""
EXAM = "# Exam\n\nPLANTED, with ![a picture](exam.svg).\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><title>{}</title></svg>'
PUBLIC = {
    "own/shown here.svg": SVG.format(""),
    "own/printed.svg": SVG.format(""),
    "own/raw.txt": "",
    "own/demo/index.html": '<script src="demo.js"></script>',
    "own/demo/demo.js": "",
    "CNAME": "example.org",
}
HIDDEN = {
    **dict.fromkeys(["own/solved.svg", "own/comment.svg", "own/exam.svg"], SVG.format("PLANTED")),
    **dict.fromkeys(["own/key.txt", "own/hidden.txt", "assets/js/notes.txt"], "PLANTED"),
    **dict.fromkeys(["own/sheet.md~", "own/sheet.md.bak", "own/.sheet.md.swp"], SHEET),
    "own/exam.md": EXAM,
    "own/demo/exam.txt": EXAM,
}


def readable(name, content):
    if name.endswith(".pdf"):
        return "".join(
            page.extract_text() for page in PdfReader(io.BytesIO(content)).pages
        ).encode()
    if name.endswith(".whl") and "lecturelib" in name:
        with zipfile.ZipFile(io.BytesIO(content)) as wheel:
            return b"".join(map(wheel.read, wheel.namelist()))
    return content


def leaks(project):
    files = contents(project / "site").items()
    return [name for name, content in files if b"PLANTED" in readable(name, content)]


def write(project, files, settings="", extra=""):
    for name, text in files.items():
        (project / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (project / "docs" / name).write_text(text, "utf-8")
    file = project / "mkdocs.yml"
    file.write_text(file.read_text().replace("extra:", f"extra:\n  {extra}", 1) + settings)


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    add_hooks(project := small_project(tmp_path_factory.mktemp("blank"), fork=True))
    (project / "docs/assets/walker.png").unlink()
    return project


@pytest.fixture
def course(blank):
    """One folder serves all these tests, so that the fonts are made once."""
    settings = (blank / "mkdocs.yml").read_text()
    before = contents(blank / "docs")
    write(blank, {"index.md": "# Home\n\n<!-- pdf -->\n"})
    yield blank
    (blank / "mkdocs.yml").write_text(settings)
    for name in contents(blank / "docs").keys() - before.keys():
        (blank / "docs" / name).unlink()
    shutil.rmtree(blank / "site", ignore_errors=True)


def test_only_what_is_public_is_published_and_the_build_says_what_is_not(course, caplog):
    files = {"own/sheet.md": WITHHELD + SHEET, **PUBLIC, **HIDDEN}
    write(course, files, "exclude_docs: own/exam.md\n", "publish: [CNAME, own/demo/]")
    with caplog.at_level(logging.INFO, "mkdocs"):
        assert build_here(course, "# Trial") == ""
    site = contents(course / "site")
    assert leaks(course) == []
    assert (PUBLIC.keys() - site.keys(), HIDDEN.keys() & site.keys()) == (set(), set())
    for name in ("own/sheet/index.html", "downloads/markov-sheet.ipynb"):
        assert all(words in site[name] for words in (b"The question", b"It is stated", b"Printed"))
    assert html(course / "site", "own/sheet.md").select("math[display]")[0].text == "a=5%+12"
    assert all(f"Withheld from own/sheet.md: {title}" in caplog.text for title in TITLES)
    assert "Not published: own/solved.svg" in caplog.text


def test_a_course_that_hides_nothing_keeps_its_files_but_not_a_pages_source(course):
    page = "# Sheet\n\nThe first line of the page.\n\n<!-- PLANTED in its comment. -->\n"
    copies = {"sheet.md.orig": "PLANTED", "sheet.old": page}
    write(course, {"sheet.md": page, "CNAME": "", "model.mdl": "", **copies})
    assert build_here(course, "# Trial") == ""
    assert leaks(course) == []
    assert {"CNAME", "model.mdl"} <= contents(course / "site").keys()
    assert "line 3: the page uses sheet.old" in build_here(course, "# Trial\n\n[It](sheet.old)")
    reads = fence("pass", 'python exec="on" files="sheet.md"')
    assert "a page's source" in build_here(course, reads)


@pytest.mark.parametrize(
    "text", [*OTHER_SHAPES.values(), "### Solution\n\nPLANTED", "**Answer.** PLANTED"], ids=range(7)
)
def test_a_solution_that_cannot_be_withheld_stops_the_build(course, text):
    log = build_here(course, f"{WITHHELD}# Trial\n\n{text}\n")
    assert "trial.md, line" in log
    assert "looks like a solution" in log
    assert leaks(course) == []


@pytest.mark.parametrize(
    ("front", "settings", "extra"),
    [
        ("hide_solutions: true", "", ""),
        ("showSolutions: false", "", ""),
        ("hide: [solutions]", "", ""),
        ("extra: {solutions: withheld}", "", ""),
        ("title: A: b\nhide_solutions: true", "", ""),
        ("a: 1", "solutions: withheld\n", ""),
        ("a: 1", "", "homework: {solutions: hidden}"),
    ],
)
def test_an_unknown_setting_stops_the_build(course, front, settings, extra):
    write(course, {}, settings, extra)
    assert build_here(course, f"---\n{front}\n---\n\n# Trial\n\n/// solution\nPLANTED\n///\n")
    assert leaks(course) == []


def test_a_page_may_speak_of_solutions(course):
    front = "---\nsolutions: withheld\ntitle: Solutions\nresolution: 3\n---\n\n"
    text = "# Trial\n\n## Solutions of the equations\n\nThe **answer** is near.\n\n"
    text += '<script>$("a").css("width", "50%");$("b")</script>\n\n'
    text += "/// note | Convolution and resolution\nIt stays.\n///\n\n"
    text += fence("x = ...", 'python exec="on" title="Your answer"')
    assert build_here(course, front + text) == ""
    assert "It stays." in html(course / "site", "trial.md").text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"So $\nope$.", "bad TeX"),
        ("It is $50% of x$.", r"Write a percent sign as \%"),
        ("See [it](gone.md).", "gone.md"),
        ("See [it](index.md#gone).", "#gone"),
    ],
)
@pytest.mark.parametrize("setting", ["withheld", "shown"])
def test_a_fault_in_a_solution_is_named_with_its_line(course, text, cause, setting):
    page = f"---\nsolutions: {setting}\n---\n\n# Trial\n\n/// solution\n{text}\n///\n"
    [said] = [line for line in build_here(course, page).splitlines() if cause in line]
    assert said.startswith("trial.md, line 8: ")


def test_a_withheld_solution_may_link_to_another_but_a_public_page_may_not(course):
    write(course, {"other.md": f"{WITHHELD}/// solution\n    attrs: {{id: a}}\n\nSo.\n///\n"})
    assert build_here(course, f"{WITHHELD}/// solution\nAs [there](other.md#a).\n///\n") == ""
    assert "trial.md, line 1" in build_here(course, "As [there](other.md#a).")


def test_in_this_course_only_solutions_count_as_solutions():
    """Any other would be missing from the PDF without them."""
    found = (box for page in PAGES for box in solution_boxes(markdown(page)))
    assert [box.title for box in found if box.kind != "solution"] == []


@pytest.mark.slow
def test_no_pdf_holds_what_is_hidden_even_if_it_was_printed_before(course, needs_chromium):
    def print_pdf(*options):
        return run(sys.executable, "-m", "lecturelib._docs.pdf", *options, cwd=course)

    def offered():
        return len(html(course / "site", "index.md").select("article a[href$='.pdf']"))

    shapes = "\n\n".join(OTHER_SHAPES.values())
    write(course, {"own/sheet.md": f"# Sheet\n\nThe question.\n\n{TITLED}{shapes}\n"})
    print_pdf()
    print_pdf("--no-solutions")
    build(course)
    assert [name for name in leaks(course) if name.endswith(".pdf")] == ["downloads/course.pdf"]
    assert offered() == 2

    write(course, {"own/sheet.md": f"{WITHHELD}# Sheet\n\nThe question.\n\n{TITLED}"})
    assert "Not published: downloads/course.pdf" in build(course).stdout
    assert (leaks(course), offered(), list(course.glob("site/**/*.pdf"))) == ([], 0, [])
    assert "Withheld from own/sheet.md: Answer key" in print_pdf().stdout
    build(course)
    assert (leaks(course), offered()) == ([], 1)


@pytest.mark.slow
def test_zensical_keeps_the_promise_or_stops(course, needs_chromium):
    def zensical(check):
        return run(sys.executable, "-m", "zensical", "build", cwd=course, check=check)

    front = "---\nsolutions: withheld\ntitle: Sheet <!-- PLANTED -->\n---\n\n"
    hidden = {name: text for name, text in HIDDEN.items() if name != "own/exam.md"}
    write(course, {"own/sheet.md": front + SHEET, **PUBLIC, **hidden}, extra="publish: [CNAME]")
    done = zensical(check=False)
    assert done.returncode != 0
    for name in hidden.keys() - {"own/.sheet.md.swp"}:
        assert f"Zensical would publish {name}," in done.stdout
        (course / "docs" / name).unlink()
    sheet = SHEET.replace(' files="hidden.txt"', "").replace("open('hidden.txt').read()", "''")
    sheet = sheet.replace("![this](solved.svg) and [that][key]", "these")
    write(course, {"own/sheet.md": front + sheet})
    run(sys.executable, "-m", "lecturelib._docs.pdf", cwd=course)
    assert "Withheld from own/sheet.md" in zensical(check=True).stdout
    assert leaks(course) == []
    assert html(course / "site", "index.md").select("article a[href$='.pdf']")
    (course / "docs/downloads/course.pdf").unlink()
    write(course, {"own/sheet.md": front + sheet + "\n/// solution\n$\\nope$\n///\n"})
    assert "bad TeX" in zensical(check=False).stdout
