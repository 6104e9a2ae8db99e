"""The forms of an answer that a check accepts, and the words that it has for the rest."""

import math
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
import sympy

from lecturelib import MarkovChain, Recurrence, StateVector
from lecturelib._runner.capture import FILE_NAME
from lecturelib._runner.grading import Wrong, grade

ROWS = [["1/3", "2/3"], [1, 0]]


def verdict(check, **variables):
    try:
        grade(check, variables)
    except Wrong as wrong:
        return str(wrong)
    return "right"


@pytest.mark.parametrize(
    ("right", "forms"),
    [
        ("2/9", ["2/9", " 4 / 18", F(2, 9), 2 / 9, 0.222, "0.2222", "22.2%", Decimal("0.222")]),
        ("2/9", [np.float32(2 / 9), np.array(2 / 9), sympy.Rational(2, 9), F(2 / 9)]),
        ("-2/3", ["−2/3", -0.667, -0.66667]),
        (4104, [4104.0, "4104", np.int16(4104), F(8208, 2)]),
        ("2/9", [1 - 0.778, np.float32(0.222), np.array([2 / 9]), 2 / 9 + 0j, 2 / 9 + 1e-8]),
        ("2/9", [sum(F(2, 10**k) for k in range(1, 5000))]),
        ("1999/10000", [0.2, 0.1999]),
        ({4}, [4, "4", [4], np.int64(4), {"4"}]),
        ([1, 2], [{1: 2, 0: 1}, {"1": 2, "0": 1}, pd.Series({1: 2, 0: 1})]),
        (ROWS, [pd.DataFrame(ROWS), {(1, 0): 1, (0, 1): "2/3", (0, 0): "1/3"}]),
        ({(0, 1): 1, (1, 0): 2}, [{"10": 2, "(0, 1)": 1}]),
        (0, [0.0, 0.1 + 0.2 - 0.3]),
        ("inf", [math.inf, "∞", "infinity", "Infinite", "+∞", sympy.oo]),
        (True, [True, np.True_, "Yes"]),
        ("null recurrent", [Recurrence.NULL_RECURRENT, "Null-recurrent ", "null"]),
        (ROWS, [MarkovChain(ROWS), np.array([[1 / 3, 2 / 3], [1, 0]]), sympy.Matrix(ROWS)]),
        ({"a": 1, "b": 0}, [{"a": 1}, (1, 0), StateVector({"b": 0, "a": 1}), pd.Series({"a": 1})]),
        ({(0, 1), (1, 0)}, [[[1, 0], [0, 1]], np.array([[0, 1], [1, 0]])]),
    ],
)
def test_any_right_form_passes(right, forms):
    assert [verdict(f"expect('x', {right!r})", x=x) for x in forms] == ["right"] * len(forms)


@pytest.mark.parametrize(
    ("right", "given", "words"),
    [
        ("2/9", 0.22, "three significant digits"),
        ("1/12", 0.083, "too coarse"),
        ("1/12", 0.08, "too coarse"),
        ("253/14", 18, "too coarse"),
        ("1/12", 0.084, "not the right value rounded"),
        ("49/2", 24.41, "not the right value rounded"),
        ("3/8", 0.3759, "not the right value rounded"),
        ("2/3", 0.666, "not the right value rounded"),
        ("2/3", 1, "not right"),
        ("2/9", F(10**1400 + 1, 3 * 10**1400), "x is about 0.333333, which is not right"),
        ([1, 2], {1: 1, 0: 2}, "x[1] is 1, which is not right"),
        ([1, 2], {"b": 1, "a": 2}, "does not know the labels"),
        ([1, 2], {1, 2}, "no order"),
        ({1, 2}, [{1}, {2}], "Give one set"),
        ("null recurrent", "recurrent", "Say which kind"),
        ("2/9", "1/5", "not right"),
        ("2/9", F(111, 500), "x is 111/500, which is not right"),
        ("2/9", math.nan, "not right"),
        ("2/9", None, "Give a number"),
        ("2/9", "1/0", "Give a number"),
        ("2/9", ..., "Replace the ..."),
        (4104, 4100.0, "not right"),
        (2**100, 2**100 + 2, "not right"),
        ("inf", 10**400, "not right"),
        (False, "maybe", "True or False"),
        (ROWS, [["1/3", "2/3"], [0, 1]], "x[1][0] is 0, which is not right"),
        (ROWS, [1, 0], "x[0] is 1, but it should hold several"),
        ([1, 2], [1], "1 entry, which is fewer"),
        ({"a": 1}, {"a": 1, "b": 1}, "an entry for 'b', which the exercise does not ask"),
        ({1, 2}, [1], "leaves something out"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_answer_is_told_where_and_not_what(right, given, words):
    message = verdict(f"expect('x', {right!r})", x=given)
    assert words in message
    assert str(right) not in message.replace("True or False", "")


def test_a_known_mistake_gets_its_own_word():
    check = "expect('x', '2/9', ('1/3', 'It must also be accepted.'))"
    assert verdict(check, x=0.333).endswith("not right. It must also be accepted.")
    assert verdict(check, x=0.5).endswith("not right.")
    assert "not defined" in verdict(check, y=1)


@pytest.mark.parametrize(
    ("f", "words"),
    [
        (lambda a, b: min(1, b / a), "right"),
        (lambda a, b: b / a, "f(1, 2) is 2.0, which is not right. It is a probability."),
        (lambda a, b: 1 / (a - 2), "f(2, 1) raises ZeroDivisionError: division by zero"),
        (lambda a, b: None, "f(2, 1) returns no answer yet."),
        (1, "f must be a function."),
    ],
)
def test_a_function_is_told_the_input_on_which_it_fails(f, words):
    check = """expect_calls("f", lambda a, b: min(1, Fraction(b, a)), [(2, 1), (1, 2)],
        (lambda a, b: b / a, "It is a probability."))"""
    assert verdict(check, f=f, min=max) == words


def test_a_rounding_that_is_also_a_known_mistake_needs_more_digits():
    check = "expect('x', '512/1023', ('1/2', 'There are ten states.'))"
    assert "more digits" in verdict(check, x=0.5)
    assert verdict(check, x=0.5005) == "right"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("root = np.sqrt(p)\n    return root**2", "right"),
        ("return F(p.numerator, p.denominator)", "right"),
        ("q = p\n    return 1 / (q - p)", "f(1/3) raises ZeroDivisionError on line 3"),
        ("q = np.sqrt(p)\n    return r", "f(1/3) raises NameError on line 3: name 'r'"),
        ("return F(p, 1) / 0", "f(1/3) raises ZeroDivisionError on line 2"),
        ("raise SystemExit", "f(1/3) raises SystemExit on line 2"),
    ],
)
def test_a_function_may_need_fractions_or_floats_and_is_told_its_own_line(body, words):
    exec(compile(f"def f(p):\n    {body}", FILE_NAME, "exec"), found := {"np": np, "F": F})
    check = "expect_calls('f', lambda p: p, [(Fraction(1, 3),)])"
    assert verdict(check, **found).startswith(words)
