"""The course in print."""

import calendar
import re
import sys

import pytest
from mkdocs.config import load_config
from pypdf import PdfReader

from lecturelib._docs.exports.book import chapters
from tests.site.course import LESSONS, ROOT, add_hooks, build, configure, fence, html, markdown, run

pytestmark = pytest.mark.slow

# The whole book takes minutes to print, so these stand for it.
PRINTED = ["lecture/background.md", "applications/timetable.md"]


def exercises(pages):
    return [name for page in pages for name in re.findall(r"\| (Exercise \S+)", markdown(page))]


def title(page):
    return markdown(page).splitlines()[0].removeprefix("# ")


def squeeze(text):
    return "".join(text.replace("'", "’").replace("ﬁ", "fi").split())


@pytest.fixture
def printed_pages(project, needs_chromium):
    """Gives the text of each page, without spaces, which a PDF does not keep."""
    for page in PRINTED:
        (project / "docs" / page).write_text(markdown(page), encoding="utf-8")
    (project / "docs/index.md").write_text("# Home\n")
    configure(project, cache=ROOT / ".cache", fork=True)
    settings = project / "mkdocs.yml"
    lenient = settings.read_text().replace("strict: true", "strict: false")
    settings.write_text(f"{lenient}nav: {['index.md', *PRINTED]}\n")

    def pages(*options):
        run(sys.executable, "-m", "lecturelib._docs.pdf", "-o", "a.pdf", *options, cwd=project)
        return [squeeze(page.extract_text()) for page in PdfReader(project / "a.pdf").pages]

    return pages


def test_the_book_has_every_lesson_and_every_solution(built_course):
    config = load_config(str(ROOT / "mkdocs.yml"), site_dir=str(built_course))
    *book, back = (chapter.article for chapter in chapters(config, solutions=True))
    wanted = {squeeze(title(page)) for page in (*LESSONS, "reference/bibliography.md")}
    assert wanted <= {squeeze(article.h1.text) for article in book}
    solved = {heading.text for heading in back.select(".admonition-title")}
    assert {f"Solution to {name}" for name in exercises(LESSONS)} <= solved


def test_the_contents_lead_to_each_chapter_and_solutions_come_last(printed_pages):
    pages = printed_pages()

    def first_page(title):
        # A page's number comes first in its text.
        heading = squeeze(title)
        number = next(k for k, page in enumerate(pages, 1) if page.startswith(f"{k}{heading}"))
        assert f"{heading}{number}" in pages[1]
        return number

    back = first_page("Hints and solutions")
    assert all(first_page(title(page)) < back for page in PRINTED)
    assert "SolutiontoExercise" not in "".join(pages[: back - 1])
    solutions = "".join(pages[back - 1 :])
    assert exercises(PRINTED)
    assert all(squeeze(f"Solution to {name}") in solutions for name in exercises(PRINTED))


def test_the_solutions_can_be_left_out(printed_pages):
    text = "".join(printed_pages("--no-solutions"))
    assert [name for name in exercises(PRINTED) if squeeze(name) not in text] == []
    assert "SolutiontoExercise" not in text


MONTHS = list(calendar.month_name)[1:]
TERMS = " + ".join(f"{7000 + k}x" for k in range(30))
CHAIN = """from lecturelib import MarkovChain
states = [f"longstate{k}" for k in range(10)]
print(MarkovChain([["1/1000"] * 9 + ["991/1000"]] * 10, states))"""
YEAR = f"import pandas as pd\nprint(pd.DataFrame([range(400001, 400013)], columns={MONTHS}))"
UNSEEN = 'python exec="on" source="hidden"'
SHEET = rf"""# Sheet

/// solution
Of nothing.
///

| {" | ".join(MONTHS)} |
{"|---" * 12}|
| {" | ".join(map(str, range(300001, 300013)))} |

{fence(CHAIN, UNSEEN)}
{fence(YEAR, UNSEEN)}
$$
y = {TERMS}
$$

\begin{{equation}}
z = {TERMS.replace("70", "80")}
\end{{equation}}

\begin{{align}}
u &= {TERMS.replace("70", "60")[:100]} 1 \\
  &= 5
\end{{align}}

In a line, ${TERMS.replace("70", "90")}$ is long.

![A picture](picture.svg)

/// exercise | Exercise 1
With no anchor.
///

/// note
Between.
///

/// solution
Of the exercise.
///

/// example | Example 2 (Worked)
A question.
///

/// solution
Of the example.
///

/// details | More
Folded words.
///
"""


def test_a_teachers_page_is_printed_whole(project, needs_chromium):
    add_hooks(project)
    (project / "docs/index.md").write_text("# Home\n")
    (project / "docs/own/sheet.md").write_text(SHEET)
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="30">'
    (project / "docs/own/picture.svg").write_text(f'{picture}<text y="20">Drawn</text></svg>')
    with (project / "mkdocs.yml").open("a") as settings:
        settings.write("site_author: The Author\ncopyright: '&copy; The Owner'\n")
    run(sys.executable, "-m", "lecturelib._docs.pdf", cwd=project)
    # Chromium writes no text that lies outside the margins, or that a box cuts off.
    pages = [page.extract_text() for page in PdfReader(project / "docs/downloads/course.pdf").pages]
    text = squeeze("".join(pages))
    numbers = *range(300001, 300013), *range(400001, 400013), 6011, 7029, 8029, 9029
    assert [number for number in numbers if str(number) not in text] == []
    assert [text.count(word) for word in ("December", "state9", "991")] == [2, 2, 10]
    assert all(words in text for words in ("(1)", "Drawn", "Foldedwords"))
    for subject, words in (
        ("Sheet", "nothing"),
        ("Exercise 1", "the exercise"),
        ("Example 2", "the example"),
    ):
        assert squeeze(f"Solution to {subject} Of {words}") in text
    build(project)
    for place in pages[0], html(project / "site", "index.md").footer.text:
        assert all(squeeze(words) in squeeze(place) for words in ("The Author", "© The Owner"))
