import math
from decimal import Context
from fractions import Fraction
from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturelib import ColoringChain
from tests.package.coloring import brute

PROOFS = {"basic": 4, "refined": 3, "path": 2}


@pytest.mark.parametrize(
    ("name", "q", "x", "y", "ratio"),
    [
        ("K2", 2, (0, 1), (1, 0), "1"),
        ("K2", 5, (0, 1), (0, 2), "4/5"),
        ("P3", 3, (0, 1, 0), (0, 2, 0), "11/9"),
        ("P3", 9, (0, 1, 2), (0, 3, 2), "8/9"),
        ("triangle", 5, (0, 1, 2), (0, 1, 3), "16/15"),
        ("triangle", 7, (0, 1, 2), (0, 1, 3), "20/21"),
        ("C4", 3, (0, 1, 0, 2), (1, 0, 1, 2), "37/36"),
        ("C4", 9, (0, 1, 2, 3), (0, 1, 2, 4), "11/12"),
        ("C5", 3, (0, 1, 0, 1, 2), (0, 1, 0, 2, 1), "16/15"),
        ("C5", 9, (0, 1, 2, 3, 4), (0, 1, 2, 3, 5), "14/15"),
        ("petersen", 3, (0, 1, 0, 1, 2, 1, 0, 2, 2, 1), (0, 1, 0, 1, 2, 1, 2, 2, 0, 1), "31/30"),
    ],
)
def test_known_drifts(name, q, x, y, ratio):
    drift = ColoringChain(brute.NAMED[name], q).drift(x, y)
    assert 1 + drift / brute.hamming(x, y) == Fraction(ratio)


def test_the_swap_makes_the_triangle_contract_at_five_colors():
    chain = ColoringChain(brute.NAMED["triangle"], 5)
    pairs = [pair for pair in combinations(chain.colorings(), 2) if brute.hamming(*pair) == 1]
    assert 1 + max(chain.drift(x, y, swap=True) for x, y in pairs) == Fraction(14, 15)


@given(brute.graphs(most=6), st.integers(1, 20), st.data())
def test_moves_match_their_definition_and_their_bounds(graph, q, data):
    x, y = data.draw(brute.assignments(graph, q)), data.draw(brute.assignments(graph, q))
    chain, d, degree = ColoringChain(graph, q), brute.hamming(x, y), brute.max_degree(graph)
    expected = {
        (v, c): brute.hamming(brute.step(graph, x, v, c), brute.step(graph, y, v, c)) - d
        for v, c in product(graph, range(q))
    }
    moves = chain.moves(x, y)
    assert moves == expected
    assert all(chain.step(x, *move) == brute.step(graph, x, *move) for move in moves)
    assert list(moves.values()).count(-1) >= d * (q - 2 * degree)
    assert list(moves.values()).count(1) <= 2 * degree * d
    assert chain.drift(x, y) == Fraction(sum(expected.values()), len(moves))
    for multiple in (4, 3):
        assert chain.drift(x, y) <= -d * Fraction(q - multiple * degree, len(moves))


@given(brute.graphs(most=6), st.integers(2, 12), st.data())
def test_the_swap_contracts_on_improper_colorings_too(graph, q, data):
    x, w = data.draw(brute.assignments(graph, q)), data.draw(st.sampled_from(list(graph)))
    y = (*x[:w], (x[w] + data.draw(st.integers(1, q - 1))) % q, *x[w + 1 :])
    total = 0
    for v, c in product(graph, range(q)):
        swapped = {x[w]: y[w], y[w]: x[w]}.get(c, c) if v in graph[w] else c
        total += brute.hamming(brute.step(graph, x, v, c), brute.step(graph, y, v, swapped)) - 1
    drift = ColoringChain(graph, q).drift(x, y, swap=True)
    assert drift == Fraction(total, len(graph) * q)
    assert drift <= -Fraction(q - 2 * brute.max_degree(graph), len(graph) * q)


@pytest.mark.parametrize(("y", "distance"), [((0, 1), 0), ((1, 0), 2)])
def test_the_swap_needs_distance_one(y, distance):
    with pytest.raises(ValueError, match=f"differ at {distance}"):
        ColoringChain(nx.path_graph(2), 3).drift((0, 1), y, swap=True)


def test_too_many_moves_are_refused():
    with pytest.raises(ValueError, match=r"past the limit.*\.couple"):
        ColoringChain(nx.path_graph(2), 10**9).moves((0, 1), (1, 0))


@settings(max_examples=40)
@given(
    brute.graphs(),
    st.sampled_from(list(PROOFS)),
    st.integers(1, 2),
    st.sampled_from([0.99, 0.5, 0.25, 0.01, 1e-20]),
)
def test_each_bound_is_at_least_the_mixing_time(graph, proof, spare, eps):
    chain = ColoringChain(graph, PROOFS[proof] * brute.max_degree(graph) + spare)
    assert chain.mixing_time(eps) <= chain.mixing_bound(eps, proof=proof)


def test_the_formulas():
    chain, log = ColoringChain(nx.petersen_graph(), 17), math.log(10 / 0.01)
    expected = [math.ceil(170 / margin * log) for margin in (1, 17 - 9, 17 - 6)]
    assert [chain.mixing_bound(0.01, proof=proof) for proof in PROOFS] == expected


@pytest.mark.parametrize(("nudge", "bound"), [(1, 72), (-1, 73)])
def test_the_ceiling_is_right_next_to_a_whole_number(nudge, bound):
    # At eps = 4/e², the bound on C4 with 9 colors is 36 ln(4/eps) = 72.
    eps = 4 / Fraction(Context(prec=200).exp(2)) + Fraction(nudge, 10**100)
    assert ColoringChain(nx.cycle_graph(4), 9).mixing_bound(eps, proof="basic") == bound


@pytest.mark.parametrize(("proof", "multiple"), PROOFS.items())
def test_a_bound_needs_its_hypothesis(proof, multiple):
    with pytest.raises(ValueError, match=f"q > {multiple}Δ.*q ≥ {2 * multiple + 1}"):
        ColoringChain(nx.cycle_graph(4), 2 * multiple).mixing_bound(proof=proof)


@pytest.mark.parametrize(
    ("eps", "proof", "message"),
    [(0, "path", "eps"), (1, "path", "eps"), (0.25, "best", "'best'.*refined")],
)
def test_bad_arguments(eps, proof, message):
    with pytest.raises(ValueError, match=message):
        ColoringChain(nx.cycle_graph(4), 9).mixing_bound(eps, proof=proof)
