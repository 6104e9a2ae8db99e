"""Each fault on a page stops the build, with a message that says where."""

import re

import pytest

from lecturelib._docs.pages.page import Page, current
from tests.site.course import build, build_here, fence, html

GOOD = '# Trial\n\n```python exec="on"\nleft_over = 1\n```\n\n'
CHECK = 'python exec="check"'
GRADE = 'python exec="grade"'
RIGHT = 'python exec="right"'
STARTER = fence("x = y = ...")
WRITES = 'python exec="on" output="markdown"'
PLOT = "import matplotlib.pyplot as plt\nplt.plot([0, 1])\n"


BLOCK_FAULTS = {
    "raises": (fence("1 / 0"), "ZeroDivisionError"),
    "raises in a library": (fence("import json\njson.loads('{')"), "Line 9: json.loads"),
    "reads a file": (fence("open('links.csv').read()"), 'files="NAME"'),
    "bare value": (fence("table = [1]\ntable"), "Put print(...) around it"),
    "refuses its own answer": (
        fence("x = ...") + fence("expect('x', 2)", GRADE) + fence("x = 3", 'python exec="right"'),
        "right",
    ),
    "grade with bad syntax": (STARTER + fence("expect('x', 2", GRADE), "cannot run: SyntaxError"),
    "grade with a slip on a later line": (
        STARTER + fence("expect('x', 2)\nexpect('y')", GRADE),
        "cannot run: TypeError",
    ),
    "grade with an unknown name": (
        STARTER + fence("require(answer('x') < np.pi, 'No.')", GRADE),
        "uses np, which it neither defines nor imports",
    ),
    "grade for another name": (
        STARTER + fence("expect('x', 2)\nexpect('z', 2)", GRADE) + fence("x = z = 2", RIGHT),
        "asks for z, which the starter lacks",
    ),
    "syntax error": (fence("def"), "SyntaxError"),
    "leans on the block above": (fence("print(left_over)"), "NameError"),
    "exits with success": (fence("import sys\nsys.exit(0)"), "exits"),
    "exits at once": (fence("import os\nos._exit(0)"), "exits"),
    "prints without end": (fence("while True:\n    print('x' * 999)"), "20,000,000 characters"),
    "waits for input": (fence("input()"), "EOFError"),
    "no description": (fence(PLOT + "plt.show()"), "no description"),
    "blank description": (fence(PLOT + "plt.show()", 'py exec="on" alt=" "'), "no description"),
    "figure not shown": (fence(PLOT), "never calls plt.show()"),
    "description of nothing": (fence("pass", 'python exec="on" alt="A line."'), "no figure"),
    "silent fence": (fence("pass", "python"), "does not say whether it runs"),
    "silent py fence": (fence("pass", "py"), "does not say whether it runs"),
    "silent fence in braces": (fence("pass", "{ .python }"), "does not say whether it runs"),
    "misspelled exec": (fence("pass", 'python exce="on"'), "does not say whether it runs"),
    "unquoted exec": (fence("pass", "python exec=on"), "does not say whether it runs"),
    "misspelled option": (fence("pass", 'python exec="on" atl="A."'), "atl="),
    "other name for Python": (fence("pass", 'python3 exec="on"'), "Write python"),
    "session": (fence("pass", 'python exec="on" session="a"'), "one block at a time"),
    "workdir": (fence("pass", 'python exec="1" workdir="."'), "empty folder"),
    "returncode": (fence("pass", 'python exec="1" returncode="1"'), "catch it"),
    "mistyped hidden fence": (fence("pass", 'python exec="rihgt"'), "whether it runs"),
    "unknown placement": (fence("pass", 'python exec="1" source="left"'), "tabbed-left"),
    "two kinds of output": (fence("pass", 'python exec="1" html="1" result="md"'), "Keep one"),
    "hidden line": (fence("pass  # markdown-exec: hide"), "a copy of it would need"),
    "figure as HTML": (fence(PLOT + "plt.show()", 'py exec="1" html="1" alt="A."'), "printed text"),
    "fails its check": (fence("n = 2") + fence("assert n == 3", CHECK), "assert n == 3"),
    "check with an option": (fence("pass", 'python exec="check" alt="A."'), "alt="),
    "prints bad TeX": (
        fence("class A:\n    def _repr_latex_(self): return r'$\\nope$'\nprint(A())"),
        "bad TeX",
    ),
}
PROSE_FAULTS = {
    "unknown command": (r"So $\nope{x}$ holds.", r"\nope"),
    "unbalanced display": ("$$\n\\frac{1}{2\n$$", "bad TeX"),
    "display inside a paragraph": ("So\n$$\nx = 1\n$$\nholds.", "blank lines"),
    "row spacing": (r"$\begin{cases} a \\[2ex] b \end{cases}$", "takes no [length]"),
    "math in a heading": ("## About $x$", "heading"),
    "unknown label": (r"By \eqref{gone}, it holds.", "no numbered equation"),
    "unknown box": ("/// solutions\nIt is 2.\n///", "is no box"),
    "unclosed comment": ("<!-- It is 2.", "never closed"),
    "unclosed fence": ('```python exec="on"\nprint(1)', "never closed"),
    "check after prose": ("Words.\n\n" + fence("pass", CHECK), "straight after a block"),
    "one name twice": (fence("pass", 'python exec="on" name="a"') * 2, 'has the name "a"'),
    "shell": (fence("echo", 'bash exec="1"'), "only Python runs"),
    "printed broken link": (fence("print('[a](gone.md)')", WRITES), "gone.md"),
    "printed bad TeX": (fence(r"print(r'$\nope$')", WRITES), "bad TeX"),
    "printed fence": (fence("print('~~~py exec=\"1\"\\npass\\n~~~')", WRITES), "prints a fence"),
    "broken link": ("[gone](gone.md)", "gone.md"),
    "broken anchor": ("[gone](#gone)", "#gone"),
}

# Each starts on line 7, and has its fault on the line that is given.
TABLE = "| a | b |\n|---|---|\n"
PLACED_FAULTS = {
    "table after prose": (f"Words.\n{TABLE}| 1 | 2 |", 8, "not read as a table"),
    "short rule": ("| a | b | c |\n|---|---|\n| 1 | 2 | 3 |", 8, "not read as a table"),
    "no rule": ("| a | b |\n| 1 | 2 |", 8, "not read as a table"),
    "bar in a head": ("| $a|b$ | c |\n|---|---|\n| 1 | 2 |", 7, "a bar in a formula"),
    "bar in a row": (TABLE + r"| 1 | \(a|b\) |", 9, "a bar in a formula"),
    "long row": (f"{TABLE}| 1 | 2 | 3 |", 9, "more cells"),
    **{
        name: (f"Words.\nSee\\{name}{{a}}.", 8, f"\\{name} is not read in prose")
        for name in ("cite", "cref", "emph", "textbf", "section")
    },
    "bare command": ("\\noindent Words.", 7, "not read in prose"),
    "footnote": ("Words.\nSo.[^1]\n\n[^1]: Note.", 8, "footnote"),
    "percent in prose": ("Words.\n% A comment.", 8, "no comment in prose"),
    "id of two boxes": ("/// note\n    attrs: {id: a}\n\nA\n///\n\n" * 2, 14, "a is used twice"),
    "id of two kinds": ("## A { #a }\n\nWords.\n{ #a }", 10, "a is used twice"),
    "stray backticks": ("A ` here <!-- hidden --> and ` there.", 7, "between two backticks"),
}
HEALTHY = r"""# Trial

Save it in C:\Users\me, or as `\cite{a}`, or as \\emph.
A comment is `<!-- this -->`, and `[^a]` is a pattern.
It is 95% sure that $|x| < 5\%$, and so
$|y|$ is small, and `a` | `b`.

<script>$("a").css("width", "50%");$("b")</script>

    % Some indented code.

## A table
| $\lvert x\rvert$ | `a|b` | a \| b |
|:-:|---|--:|
| $\|x\|$ | short |

/// note | With a table
    attrs: {id: a}

a | b
--|--
1 | 2
///

## A table
"""


def failed_build(project, text):
    log = build_here(project, GOOD + text + "\n")
    assert "trial.md" in log
    return log


def test_a_fault_fails_the_command_even_if_it_is_not_strict(project):
    (project / "docs/trial.md").write_text(fence("1 / 0"))
    done = build(project, "--no-strict", check=False)
    assert done.returncode != 0
    assert "ZeroDivisionError" in done.stdout


def test_without_the_plugin_the_build_says_to_add_it(project):
    settings = project / "mkdocs.yml"
    settings.write_text(re.sub(r" *- markdown-exec:\n.*\n.*\n", "", settings.read_text()))
    assert "list markdown-exec under plugins" in build_here(project, GOOD)


@pytest.mark.parametrize(("text", "cause"), BLOCK_FAULTS.values(), ids=BLOCK_FAULTS)
def test_a_faulty_block_is_named(shared_project, text, cause):
    log = failed_build(shared_project, text)
    assert "block 2 (line 7)" in log
    assert cause in log
    assert "lecturelib/" not in log
    assert len(log.splitlines()) < 12


@pytest.mark.parametrize(("text", "cause"), PROSE_FAULTS.values(), ids=PROSE_FAULTS)
def test_faulty_prose_is_quoted(shared_project, text, cause):
    assert cause in failed_build(shared_project, text)


@pytest.mark.parametrize(("text", "line", "cause"), PLACED_FAULTS.values(), ids=PLACED_FAULTS)
def test_markup_that_would_pass_in_silence_is_named_with_its_line(
    shared_project, text, line, cause
):
    # The hooks do this, but they would make each of these builds much longer.
    token = current.set(Page("trial.md", shared_project / "docs", GOOD + text))
    log = failed_build(shared_project, text)
    current.reset(token)
    assert re.search(rf"line {line}: .*{re.escape(cause)}", log)


def test_the_healthy_neighbors_of_those_faults_build(shared_project):
    grading = "import math\nright = [math.sqrt(k) for k in (1, 4)]\nexpect('x', right)\n"
    grading += "y = answer('y')\nrequire(y[0] < 2, 'Too large.')"
    assert build_here(shared_project, f"{HEALTHY}\n{STARTER * 2}{fence(grading, GRADE)}") == ""
    assert len(html(shared_project / "site", "trial.md").select("article table")) == 2
