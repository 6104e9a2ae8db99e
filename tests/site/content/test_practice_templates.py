"""The templates of lessons 10 to 12 say nothing false, whatever model a reader swaps in."""

import functools
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import inf, log
from unittest import mock

import numpy as np
import pytest
import sympy as sp
from scipy import stats

from lecturelib import MarkovChain
from tests.site.content.swapping import run_with

patterns_block = functools.partial(run_with, "practice/first-step.md", "pattern-chain")
sequence_block = functools.partial(run_with, "practice/data.md", "your-sequence")


def conway(v, w, coin):
    """What a team of gamblers on w holds when v has just appeared."""
    overlaps = [m for m in range(1, min(len(v), len(w)) + 1) if v[-m:] == w[:m]]
    return sum(1 / np.prod([coin[letter] for letter in w[:m]]) for m in overlaps)


def test_a_race_of_patterns_obeys_conways_equations_or_is_refused():
    rng, refused = random.Random(1), 0
    for _ in range(200):
        weights = {letter: rng.randint(1, 4) for letter in rng.choice(["HT", "01", "abc"])}
        coin = {letter: Fraction(w, sum(weights.values())) for letter, w in weights.items()}
        race = [
            "".join(rng.choices([*coin], k=rng.randint(1, 5))) for _ in range(rng.randint(1, 3))
        ]
        typed = {letter: float(p) for letter, p in coin.items()} if rng.random() < 0.3 else coin
        if any(v in w for v, w in permutations(race, 2)):
            refused += 1
            with pytest.raises(ValueError, match="occurs inside another"):
                patterns_block(games=[race], coin=typed)
            continue
        found = patterns_block(games=[race], coin=typed)
        wins = {v: found["chain"].hitting_probabilities(v)[""] for v in race}
        assert sum(wins.values()) == pytest.approx(1)
        for w in race:
            assert found["tosses"] == pytest.approx(sum(wins[v] * conway(v, w, coin) for v in race))
    assert 0 < refused < 100


def test_the_patterns_of_the_page_take_10_and_8_tosses():
    assert re.findall(r"takes (\S+)", patterns_block()["printed"]) == ["10", "8", "16/3"]


@pytest.mark.parametrize(("coin", "word"), [({"H": 1, "T": 0}, "HT"), ({"H": 0.5, "T": 0.5}, "hh")])
def test_a_pattern_that_cannot_appear_takes_forever(coin, word):
    assert patterns_block(games=[[word]], coin=coin)["tosses"] == inf


@pytest.fixture(scope="module")
def solve():
    return run_with("practice/first-step.md", "formulas-in-p")["solve"]


def test_sympy_finds_the_least_solution_on_any_finite_chain(solve):
    rng, kinds = random.Random(2), Counter()
    for _ in range(150):
        n, form = rng.randint(2, 5), rng.choice([Fraction, float, str])
        steps = [rng.choices(range(n), k=rng.choice([1, 2, 4])) for _ in range(n)]
        P = [[Fraction(row.count(j), len(row)) for j in range(n)] for row in steps]
        rows = {i: dict(enumerate(map(form, row))) for i, row in enumerate(P)}
        h, k = solve(rows, {0: 1}, cost=0), solve(rows, {0: 0}, cost=1)
        assert h == dict(MarkovChain(P).hitting_probabilities(0, from_time=0))
        means = MarkovChain(P).mean_hitting_times(0, from_time=0)
        assert k == {i: sp.oo if mean == inf else mean for i, mean in means.items()}
        kinds.update((value == 0, value == 1) for value in h.values())
    assert len(kinds) == 3


def test_sympy_gives_a_formula_beside_a_trap(solve):
    p = sp.Symbol("p")
    rows = {0: {0: 1}, 1: {0: 1 - p, 2: p}, 2: {1: 1 - p, 3: p}}
    assert sp.cancel(solve(rows, {3: 1}, cost=0)[1] - p**2 / (1 - p + p**2)) == 0
    assert solve(rows, {3: 0}, cost=1)[1] == sp.oo


@pytest.mark.parametrize("row", [{"a": "1/2", "end": "1/3"}, {"a": "1/2", "ned": "1/2"}])
def test_sympy_names_a_row_that_is_no_distribution(solve, row):
    with pytest.raises(ValueError, match="Row 'a'"):
        solve({"a": row}, {"end": 1}, cost=0)


def posterior_block(log_weight, starts, h=None, names=("x",)):
    """What it prints. It draws nothing, which would take most of the time."""
    axes = np.empty(len(names), object)
    axes.fill(mock.Mock())
    scale = 1 if h is None else np.array(h) / 0.55  # The block's own step size.

    def propose(x, rng):
        return x + 0.55 * scale * rng.normal(size=len(x))

    model = {"log_weight": log_weight, "starts": starts, "names": names}
    with (
        mock.patch("matplotlib.pyplot.subplots", return_value=(None, axes)),
        mock.patch("matplotlib.pyplot.show"),
    ):
        return run_with("practice/trust.md", "own-posterior", propose=propose, **model)["printed"]


@pytest.mark.parametrize("seed", range(12))
def test_a_posterior_gets_its_mean_and_its_credible_interval(seed):
    rng = np.random.default_rng(seed)
    shape, scale = rng.integers(3, 40), 10.0 ** rng.integers(-4, 5)
    truth = stats.gamma(shape, scale=scale)
    printed = posterior_block(
        lambda x: (shape - 1) * log(x[0]) - x[0] / scale if x[0] > 0 else -inf,
        [[x] for x in truth.ppf([0.001, 0.1, 0.9, 0.999])],
        2 * truth.std(),
    )
    mean, error = map(float, re.search(r"x: (\S+) ± (\S+)", printed).groups())
    assert abs(mean - truth.mean()) < 4 * error
    ends = [*map(float, re.search(r"interval (\S+) to (\S+)", printed).groups())]
    assert ends == pytest.approx(truth.interval(0.95), abs=0.4 * truth.std())


@pytest.mark.filterwarnings("ignore:No error bar")
@pytest.mark.parametrize(
    ("log_weight", "starts"),
    [
        (lambda x: 0.0, [[-3], [-1], [1], [3]]),
        (lambda x: -((abs(x[0]) - 9) ** 2), [[-9], [-8], [8], [9]]),
        (lambda x: -((x[0] / 500) ** 2), [[-3], [-1], [1], [3]]),
        (lambda x: -(x[0] ** 2), [[0]]),
    ],
    ids=["improper", "two peaks", "steps too short", "one run"],
)
def test_a_bad_run_gets_no_credible_interval(log_weight, starts):
    printed = posterior_block(log_weight, starts)
    assert "FAILED" in printed
    assert "interval" not in printed


def test_an_unknown_with_no_name_is_not_passed_over():
    with pytest.raises(ValueError, match="longer"):
        posterior_block(lambda x: -x @ x, [[0, 0], [1, 1], [2, 0], [0, 2]])


@pytest.fixture(scope="module")
def sequence():
    return sequence_block()


@pytest.mark.parametrize("path", ["aababba", "abcacbba", "aaab", "a"])
def test_a_shuffle_is_uniform_on_the_paths_that_are_alike(sequence, path):
    def kind(x):
        return x[0], sorted(pairwise(x)), dict(pairwise(x))

    random.seed(1)
    drawn = Counter(tuple(sequence["shuffle"](list(path))) for _ in range(2000))
    assert set(drawn) == {x for x in product("abc", repeat=len(path)) if kind(x) == kind(path)}
    assert [*drawn.values()] == pytest.approx([2000 / len(drawn)] * len(drawn), rel=0.25)


def test_the_statistic_is_the_sum_of_scipys_g_tests(sequence):
    path = np.random.default_rng(1).integers(3, size=400)
    counts = np.zeros((3, 3, 3))
    np.add.at(counts, (path[1:-1], path[:-2], path[2:]), 1)
    G = sum(stats.chi2_contingency(table, lambda_="log-likelihood")[0] for table in counts)
    assert sequence["ratio"]([path.tolist()]) == pytest.approx(G)


def test_true_chains_are_fitted_by_their_counts_and_seldom_rejected():
    rng, rejected = random.Random(3), 0
    for _ in range(200):
        states = "ABCD"[: rng.randint(2, 4)]
        exits = {i: rng.choices(states, k=rng.randint(1, 5)) for i in states}
        paths = [rng.choice(states) for _ in range(rng.randint(1, 3))]
        for _ in range(40):
            paths = [path + rng.choice(exits[path[-1]]) for path in paths]
        with mock.patch("lecturelib.fit_chain"):  # It refuses a state that is never left.
            printed = sequence_block(typed=" | ".join(paths), copies=19)["printed"]
        rejected += ": evidence" in printed
        for i, j, n, total, error in re.findall(r"(.) → (.): (\d+)/(\d+).* (\S+)\n", printed):
            after = [y for path in paths for x, y in pairwise(path) if x == i]
            assert (int(n), int(total)) == (after.count(j), len(after))
            if min(int(n), int(total) - int(n)) < 10:
                assert error == "unreliable"
            else:
                assert float(error) == pytest.approx(
                    stats.sem(np.equal(after, j), ddof=0), abs=5e-4
                )
    assert rejected <= stats.binom(200, 0.05).ppf(0.999)


@pytest.mark.parametrize(
    ("typed", "words", "said"),
    [
        ("aaabb" * 30, False, ": evidence"),
        ("ab" * 30, False, "No test"),
        ("9, 10, 10 9 | | 10 9", True, "10 → 9: 2/3"),
    ],
)
def test_what_a_typed_sequence_is_told(typed, words, said):
    assert said in sequence_block(typed=typed, words=words)["printed"]


def test_a_state_that_is_never_left_gets_a_remedy_that_the_block_has():
    with pytest.raises(ValueError, match=r"never left.*pseudocount"):
        sequence_block(typed="aabac")
