"""Tables and rows from other libraries."""

import io
from fractions import Fraction as F

import pandas as pd
import pytest
import sympy

from lecturelib import MarkovChain

COUNTS = {"a": [9, 5], "b": [1, 5]}
CSV = ",a,b\na,.9,.1\nb,.5,.5"


def crosstab(text, **options):
    return pd.crosstab(pd.Series(list(text[:-1])), pd.Series(list(text[1:])), **options)


@pytest.mark.parametrize(
    "table", [pd.read_csv(io.StringIO(CSV)), pd.read_csv(io.StringIO(CSV), index_col=0)]
)
def test_a_table_keeps_its_labels_and_its_rows(table):
    pi = MarkovChain(table, normalize=True).stationary()
    assert dict(pi) == pytest.approx({"a": 5 / 6, "b": 1 / 6})


@pytest.mark.parametrize("name", ["All", "Total"])
@pytest.mark.parametrize("normalize", [False, "index", "all"])
def test_totals_are_not_a_state(name, normalize):
    table = crosstab("aaababbaa", margins=True, margins_name=name, normalize=normalize)
    with pytest.raises(ValueError, match=f"'{name}' looks like the totals"):
        MarkovChain(table, normalize=True)
    assert MarkovChain(crosstab("aaababbaa"), normalize=True).stationary()["a"] == F(5, 8)


def test_a_true_state_may_be_called_all():
    names = ["None", "Some", "All"]
    table = pd.DataFrame([[1, 1, 0], [1, 0, 1], [0, 1, 1]], names, names)
    assert MarkovChain(table, normalize=True).stationary()["All"] == F(1, 3)


def test_states_that_are_only_left_or_only_entered_are_named():
    with pytest.raises(ValueError, match=r"never leaves 'e': add a row.*never enters 's': add a"):
        MarkovChain(crosstab("sababe"), normalize=True)


@pytest.mark.parametrize("path", ["aaababbaa", list("aaababbaa"), [0, 0, 1, 0]])
def test_a_path_is_not_a_matrix(path):
    with pytest.raises(TypeError, match=r"a path.*not a matrix.*fit_chain"):
        MarkovChain(path)


@pytest.mark.parametrize("shape", [(1, 2), (2, 1)])
def test_a_start_from_sympy(shape):
    start = sympy.Matrix(*shape, [sympy.Rational(1, 6), sympy.Rational(5, 6)])
    law = MarkovChain([["1/2", "1/2"], ["1/4", "3/4"]]).distribution(1, start)
    assert list(law.values()) == [F(7, 24), F(17, 24)]
