"""Each exercise's check passes what is right, in any form, and nothing else."""

import functools
import re
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lecturelib._docs.pages.blocks import python_blocks
from lecturelib._runner.grading import Wrong, grade
from tests.site.course import PAGES, ROOT, markdown, run, slow_except

GRADED = {
    f"{page}:{block.options.get('name')}": block
    for page in PAGES
    for block in python_blocks(markdown(page))
    if block.grade
}
# For each form: how to write a value, and how to write what a function returns.
FORMS = {
    "fraction": (Fraction, Fraction),
    "string": (lambda p: str(Fraction(p)), lambda p: str(Fraction(p))),
    "float": (lambda p: float(f"{float(p):.4g}"), float),
    "numpy": (np.float64, np.float64),
}


@functools.cache
def variables(code):
    exec(code, found := {})
    return {name: value for name, value in found.items() if name != "__builtins__"}


def rewritten(value, form, form_of_results):
    """The same answer, with every number that is not whole in another form."""
    if isinstance(value, dict):
        return {key: rewritten(part, form, form_of_results) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(rewritten(part, form, form_of_results) for part in value)
    if type(value) is type(rewritten):
        return lambda *given: rewritten(value(*given), form_of_results, form_of_results)
    if isinstance(value, str) and value.replace("/", "", 1).isdigit() and "/" in value:
        value = Fraction(value)
    return form(value) if isinstance(value, Fraction | float) and value % 1 > 0 else value


def message(block, code):
    with pytest.raises(Wrong) as caught:
        grade(block.grade, variables(code))
    return str(caught.value)


def test_at_least_thirty_exercises_check_themselves():
    assert len(GRADED) >= 30


@pytest.mark.parametrize("name", GRADED)
def test_the_solution_passes_in_every_form(name):
    block = GRADED[name]
    assert block.hidden["right"]
    for code in block.hidden["right"]:
        grade(block.grade, variables(code))
        for forms in FORMS.values():
            grade(block.grade, rewritten(variables(code), *forms))


def held_by_libraries(value):
    """The same vector, matrix or number, as NumPy and pandas would hold it."""
    if isinstance(value, dict):
        return [pd.Series(value)]
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return [np.array([[value]]), pd.Series([value])]
    if isinstance(value, list | tuple):
        table = pd.DataFrame if isinstance(value[0], list) else pd.Series
        return [np.array(value, dtype=object), table(value, dtype=object).iloc[::-1]]
    return []


# Exercises 3.4, 4.1 and 7.2 ask for moves, whose keys are vertices and not positions.
@pytest.mark.parametrize("name", [name for name in GRADED if "moves(" not in GRADED[name].grade])
def test_the_solution_passes_in_arrays_and_tables(name):
    block = GRADED[name]
    right = variables(block.hidden["right"][0])
    for asked in (x for x in right if re.search(rf"^{x} = .*\.\.\.", block.code, re.M)):
        for form in held_by_libraries(right[asked]):
            grade(block.grade, right | {asked: form})


# As in the page's worker, the runner is imported without the package, and so without NumPy.
ON_A_NEW_PAGE = """import sys, types
package = sys.modules["lecturelib"] = types.ModuleType("lecturelib")
package.__path__ = ["lecturelib"]
from lecturelib._runner import capture, grading
del sys.modules["lecturelib"]
assert "numpy" not in sys.modules
grading.grade(sys.argv[1], capture.run_block(sys.argv[2], print, for_reader=True))"""


@pytest.mark.parametrize("name", slow_except(GRADED, "further/perfect-sampling.md:exercise-8-4"))
def test_the_solution_passes_in_a_python_that_has_loaded_nothing_else(name):
    for code in GRADED[name].hidden["right"]:
        run(sys.executable, "-c", ON_A_NEW_PAGE, GRADED[name].grade, code, cwd=ROOT)


@pytest.mark.parametrize("name", GRADED)
def test_the_starter_and_a_tempting_answer_fail_with_words_of_their_own(name):
    block = GRADED[name]
    assert block.hidden["wrong"]
    for code in block.hidden["wrong"]:
        assert message(block, code) not in ("", message(block, block.code))


def verdict(exercise, code):
    """On the exercise's first right answer, once `code` has replaced parts of it."""
    block = next(block for name, block in GRADED.items() if name.endswith(f"exercise-{exercise}"))
    exec(IMPORTS + block.hidden["right"][0] + "\n" + code, found := {})
    try:
        grade(block.grade, found)
    except Wrong as wrong:
        return str(wrong)
    return "Correct"


IMPORTS = """import random, networkx as nx, numpy as np, pandas as pd
from fractions import Fraction as F
from scipy import stats
from lecturelib import *
"""
EDGE = "{(a, b): F(a != b, 6) for a in range(3) for b in range(3)}"
PATH = "ColoringChain(nx.path_graph(3), 3).markov_chain()"
CHANGES = f"nx.Graph((x, y) for x, y in {PATH}.to_networkx().edges if x != y)"
CUT_OFF = """def distance(p, n):
    r = p / (1 - p)
    return sum(abs((i < n) / (1 - r**n) - 1) * (1 - r) * r**i for i in range(400)) / 2"""


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("0-1", "stationary = lambda a, b: {1: a / (a + b), 0: b / (a + b)}"),
        ("0-1", "stationary = lambda a, b: MarkovChain([[1 - a, a], [b, 1 - b]]).stationary()"),
        ("0-1", "never_settles = {'b': 1, 'a': 1}"),
        ("0-3", "times = {0.01: 13, '1/4': 6}"),
        ("1-1", "pi = lambda n, i: stats.binom.pmf(i, n, 0.5)"),
        ("1-3", "pi = {2: 1/6, 0: 1/2, 1: 1/3}; P = [[1/3, 2/3, 0], [1, 0, 0], [0, 0, 1]]\n"
                "Q = {2: {1: 1}, 1: {1: 0.5, 2: 0.5}, 0: {0: 1}}"),
        ("2-1", "P = MarkovChain(P)"),
        ("2-1", "P = pd.DataFrame(P, index=[*'abc'], columns=[*'abc']).iloc[::-1]"),
        ("2-1", "P = {'c': {'c': '2/3', 'b': '1/3'}, 'a': P[0], 'b': P[1]}"),
        ("2-1", "flows = {('c', 'b'): '2/21', 'a to b': '1/21'}"),
        ("2-1", "flows = {'bc': '2/21', 'cb': '2/21', 'ba': '1/21', 'ab': '1/21'}"),
        ("3-1", "from_012 = {'212': 0.111, '010': 0.111, '012': 0.778}"),
        ("3-2", f"pi = random_walk({CHANGES}).stationary()"),
        ("3-4", "moves = [(v, np.int64(c)) for v, c in moves]"),
        ("3-4", "moves = np.array(moves)"),
        ("3-4", "moves = 'a2, e1, d2, b0, a1, e0, d1'"),
        ("4-1", "good, bad = {'B': [4, 3], 'A': {2, 3, 4}, 'C': []}, {('C', 1): 1, ('C', 0): 1}"),
        ("4-2", "x, y, after = {1: 1, 0: 0}, {'B': 2, 'A': 0}, '21'"),
        ("5-2", "pi = lambda p, i: stats.geom.pmf(i + 1, 1 - p)"),
        ("5-4", "distance = lambda p, n: np.exp(n * np.log(p / (1 - p)))"),
        ("5-4", CUT_OFF),
        ("6-3", "m_at_one_half, m_at_two_thirds = 'infinite', np.inf"),
        ("6-4", "kind_2, kind_3 = 'null', 'positive'"),
        ("6-4", "def tail(c, t, f=tail): return [f(c, s) for s in range(7)][t]"),
        ("7-2", "bad = ('B', 2)"),
        ("7-3", f"limit = {EDGE}"),
        ("8-1", "after_045123 = 4"),
        ("8-2", "factors = lambda q: {3: F(q - 2, q - 1), 1: 1 - 1 / q, 2: 1 - 1 / q}"),
        ("8-4", "pi = [2 ** (9 - x) / 1023 for x in range(10)]"),
        ("9-1", "pi = lambda k: stats.poisson.pmf(k, 1); mean_return = 2.72"),
        ("9-2", "G = lambda p: 1 / np.sqrt(1 - 4 * p * (1 - p))"),
        ("9-2", "at_start = lambda p, t: stats.binom.pmf(t / 2, t, p)"),
        ("10-2", "N = {'review': {'review': '10/3', 'draft': '5/6'}, 'draft': N[0]}"),
        ("10-2", "N = pd.DataFrame(N, index=[*'DR'], columns=[*'DR'])"),
        ("10-2", "months = np.array([[5 / 3, 8 / 3]]) @ np.ones((2, 1))"),
        ("11-2", "g = np.array([[0.75, 0, -0.25]])"),
        ("11-5", "s = ['00', '01', '10']; P = pd.DataFrame(P, s, s).iloc[::-1]"),
        ("11-5", "P = MarkovChain(P, [(0, 0), (0, 1), (1, 0)])"),
        ("11-5", "P = MarkovChain(P)"),
        ("0-2", "coupling = pd.Series(coupling, dtype=object).unstack(fill_value=0)"),
        ("1-3", "P, Q = MarkovChain(P, [*'xyz']), pd.DataFrame(Q, [*'xyz'], [*'xyz'])[::-1]"),
        ("2-2", "def fails(g, w, f=fails):\n    if f(g, w): return True"),
        ("15-2", "y = {5: 0, 4: 0, 3: 0, 2: 0, 1: 0, 0: 1}"),
        ("15-2", "y = dict.fromkeys(range(1, 6), 0) | {'center': 1}"),
        ("15-4", "s = ['empty', 'mint', 'basil']; A = pd.DataFrame(A, s, s).iloc[::-1]"),
        ("16-3", "def inside(x):\n    if x[0] == 0: return True"),
        ("17-3", "eps = 1 / 6"),
        ("17-3", "V = lambda x, y: x + 0.6 * y; eps = '1/30'"),
        ("17-5", "r = 0.45 / 0.55"),
    ],
)  # fmt: skip
def test_a_right_answer_as_students_write_it(exercise, code):
    assert verdict(exercise, code) == "Correct"


@pytest.mark.parametrize(
    ("exercise", "code", "words"),
    [
        ("0-1", "stationary = lambda a, b: {1: b / (a + b), 0: a / (a + b)}", "raise π(0)?"),
        ("2-1", "flows = {'bc': '1/21', 'ab': '2/21'}", "not right"),
        ("3-2", f"pi = {PATH}.stationary()", "undone with the same probability"),
        ("3-4", "moves = [(c, v) for v, c in moves]", "first the vertex"),
        ("3-4", "moves = '2A 1E 2D'", "first the vertex"),
        ("3-4", "moves[1] = ('E', -1)", "the colors are 0 to 2"),
        ("3-4", "moves[1] = ('E', 1.5)", "the colors are 0 to 2"),
        ("5-1", "mean_at_49 = 24.41", "not the right value rounded"),
        ("5-4", CUT_OFF + " * 2", "is about 1.00000, which is not right. The distance is half"),
        ("6-4", "kind_2 = 'nul'", 'Write "positive recurrent"'),
        ("7-3", f"limit = {EDGE} | {{(2, 2): 1}}", "limit[(2, 2)] is 1, which is not right"),
        ("10-1", "no_snake = 0.3759", "not the right value rounded"),
        ("10-2", "N = {'review': N[0], 'draft': N[1]}", "not right"),
        ("2-1", "flows = {'ab': '1/21', 'ba': '2/21', 'bc': '2/21'}", "flows['ba'] is '2/21'"),
        ("3-2", "pi = pd.Series([1 / 12] * 12)", "does not know the labels"),
        ("2-2", "def fails(g, w): pass", "no answer yet"),
        ("11-1", "steps = 11_150", "not right"),
        ("11-5", "s = ['10', '01', '00']; P = pd.DataFrame(P, s, s)", "not right"),
        ("15-2", "y = {1: 1, 0: 0, 2: 0, 3: 0, 4: 0, 5: 0}", "distance shrinks"),
        ("15-2", "y = dict(zip('uvwxyz', y))", "Use 'center', 1, 2, 3, 4, 5, or give a list"),
        ("16-3", "def inside(x): return ...", "no answer yet"),
        ("17-3", "eps = 0.167", "round it down"),
        ("17-5", "r = 0.818", "round it up"),
    ],
)
def test_a_wrong_answer_as_students_write_it(exercise, code, words):
    assert words in verdict(exercise, code)


SAMPLER = """
def sample(coin):
    start = {first}
    while True:
        low, high = 0, 9
        for t in {times}:
            step = coin(t)
            low, high = min(max(low + step, 0), 9), min(max(high + step, 0), 9)
        if {is_done}:
            return low
        start = {again}
"""
EXACT = {"first": 1, "times": "range(start, 0, -1)", "is_done": "low == high", "again": "2 * start"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"first": 4096}, "Correct"),
        ({"again": "start + 1"}, "Correct"),
        ({"again": "10 * start", "times": "np.arange(start, 0, -1)"}, "Correct"),
        ({"first": 200, "is_done": True}, "No fixed number of steps"),
        ({"first": 5000, "is_done": True}, "No fixed number of steps"),
        ({"is_done": "low == high or start > 1000"}, "No fixed number of steps"),
        ({"times": "range(1, start + 1)"}, "time 0"),
        ({"times": "range(start + 1, 1, -1)"}, "let coin(1) act last"),
        ({"times": "range(start, -1, -1)"}, "asks for coin(0)"),
        ({"is_done": False}, "goes on and on"),
    ],
)
def test_only_an_exact_sampler_passes(change, words):
    assert words in verdict("8-4", SAMPLER.format(**EXACT | change))


@pytest.mark.parametrize("parameter", ["", "rng", "rng=random", "steps=9"])
def test_a_sampler_that_tosses_its_own_coins_is_told_what_to_change(parameter):
    code = f"def sample({parameter}): return int(rng.random() < 0.5)\nrng = random"
    assert "Begin it with def sample(coin)" in verdict("8-4", code)
