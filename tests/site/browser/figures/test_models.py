"""The browser's mathematics against the package's, on the same inputs."""

import itertools
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from lecturelib import ColoringChain, MarkovChain, ReflectingWalk, hard_core, metropolis_chain
from tests.site.browser.figures.support import GRAPHS

CYCLE, METROPOLIS, WALK = ["models/cycle"], ["models/metropolis"], ["models/walk"]
COLORINGS = ["models/recoloring", "models/coupling"]
HARD_CORE = ["models/hardcore"]
PAIRED = [name for name in GRAPHS if name != "Petersen"]
TRIANGLE = nx.complete_graph(3)


def assert_drawn_from(counts, probabilities):
    counts, probabilities = np.ravel(counts), np.ravel(probabilities).astype(float)
    possible = probabilities > 0
    assert not counts[~possible].any()
    assert stats.chisquare(counts[possible], probabilities[possible] * counts.sum()).pvalue > 1e-4


def assert_follows(steps, chain):
    counts = np.zeros((len(chain), len(chain)))
    np.add.at(counts, tuple(np.transpose(steps)), 1)
    for seen, row in zip(counts, chain.matrix, strict=True):
        assert_drawn_from(seen, row)


def biased_cycle(p):
    return MarkovChain([[0, p, 1 - p], [1 - p, 0, p], [p, 1 - p, 0]])


def some_colorings(chain):
    return chain.simulate(600, rng=0)[::50].tolist()


def test_random_numbers_are_uniform_in_pairs_and_fixed_by_the_seed(javascript):
    first, again, other = javascript(
        [], "[1, 1, 2].map((seed) => Array.from({length: 8000}, seeded(seed)))"
    )
    assert first == again != other
    counts = np.histogram2d(first[::2], first[1::2], 8, [(0, 1), (0, 1)])[0]
    assert_drawn_from(counts, np.full(64, 1 / 64))


def test_fractions_are_written_in_lowest_terms(javascript):
    values = sorted({Fraction(a, b) for b in range(1, 82) for a in range(-b, b + 1)})
    written = javascript(["widgets/words"], "xs.map(fraction)", xs=list(map(float, values)))
    assert written == [str(value).replace("-", "−") for value in values]


def test_cycle_flows_and_balance(javascript):
    for p in (Fraction(k, 20) for k in range(21)):
        chain = biased_cycle(p)
        pi, flows, balanced = javascript(
            CYCLE,
            "[STATIONARY, STATES.map((i) => STATES.map((j) => flow(p, i, j))), isBalanced(p)]",
            p=float(p),
        )
        exact = np.asarray(chain.stationary())
        assert exact == pytest.approx([pi] * 3)
        assert flows == pytest.approx(exact[:, None] * chain.matrix.astype(float))
        assert balanced == chain.is_reversible()


def test_cycle_walkers_follow_the_chain(javascript):
    steps = javascript(
        CYCLE,
        """((crowd) => Array.from({length: 3000}, () => {
            crowd.step();
            return [crowd.walkers[0].from, crowd.walkers[0].to];
        }))(new Crowd(0.8, 72, seeded(1)))""",
    )
    assert_follows(steps, biased_cycle(Fraction(4, 5)))


def test_metropolis_matrix_and_limits_for_every_setting(javascript):
    settings = [list(weights) for weights in itertools.product(range(1, 10), repeat=3)]
    results = javascript(
        METROPOLIS, "all.map((w) => [matrix(w), shares(w), acceptedOnlyLimit(w)])", all=settings
    )
    for weights, (matrix, target, limit) in zip(settings, results, strict=True):
        chain = metropolis_chain(TRIANGLE, weights)
        jumps = MarkovChain(chain.matrix * (1 - np.eye(3, dtype=int)), normalize=True)
        assert matrix == pytest.approx(chain.matrix.astype(float))
        assert target == pytest.approx(np.asarray(chain.stationary()))
        assert limit == pytest.approx(np.asarray(jumps.stationary()))


@pytest.mark.parametrize("weights", [[3, 2, 1], [1, 9, 4]])
def test_metropolis_run_follows_the_chain_and_keeps_both_records(javascript, weights):
    steps, visits, arrivals = javascript(
        METROPOLIS,
        """((run) => {
            while (run.t < 5000) run.step();
            return [run.latest.map(({from, to}) => [from, to]), run.visits, run.arrivals];
        })(new Run(weights, seeded(1), 5000))""",
        weights=weights,
    )
    assert_follows(steps, metropolis_chain(TRIANGLE, weights))
    assert visits == np.bincount([j for _, j in steps]).tolist()
    assert arrivals == np.bincount([j for i, j in steps if i != j]).tolist()


@pytest.mark.parametrize("name", GRAPHS)
def test_recoloring_graphs_starts_counts_and_moves(javascript, name):
    graph = GRAPHS[name]
    neighbors = javascript(COLORINGS, "GRAPHS[name].neighbors", name=name)
    assert list(map(set, neighbors)) == [set(graph[v]) for v in graph]
    for q in range(3, 8):
        chain = ColoringChain(graph, q)
        xs = some_colorings(chain)
        facts, outcomes = javascript(
            COLORINGS,
            """((g) => [
                [maxDegree(g), greedy(g), count(g, q)],
                xs.map((x) => [eachMove(g, q, (v, c) => recolor(g, x, v, c)), exits(g, q, x)]),
            ])(GRAPHS[name])""",
            name=name,
            q=q,
            xs=xs,
        )
        assert facts == [chain.max_degree, list(chain.greedy()), chain.count()]
        for x, (after, exits) in zip(xs, outcomes, strict=True):
            expected = [[list(chain.step(x, v, c)) for c in range(q)] for v in graph]
            assert after == expected
            assert exits == sum(y != x for row in expected for y in row)


def test_random_moves_are_uniform(javascript):
    moves = javascript(
        COLORINGS,
        "((r) => Array.from({length: 4000}, () => randomMove(GRAPHS.Path, 5, r)))(seeded(1))",
    )
    assert_drawn_from(np.bincount([5 * v + c for v, c in moves]), np.full(15, 1 / 15))


@pytest.mark.parametrize("name", PAIRED)
def test_coupling_moves_and_what_the_proof_promises(javascript, name):
    start = javascript(COLORINGS, "STARTS[name]", name=name)
    for q in range(3, 11):
        chain = ColoringChain(GRAPHS[name], q)
        assert all(map(chain.is_proper, start))
        pairs = [start, *map(list, itertools.pairwise(some_colorings(chain)))]
        factor, results = javascript(
            COLORINGS,
            """((g) => [
                contraction(g, q),
                pairs.map((p) => [changes(g, q, p), distance(p), provedCounts(g, q, distance(p))]),
            ])(GRAPHS[name])""",
            name=name,
            q=q,
            pairs=pairs,
        )
        n, margin = len(chain.vertices), q - 4 * chain.max_degree
        assert factor == (pytest.approx(1 - margin / (n * q)) if margin > 0 else None)
        for (x, y), (grid, d, proved) in zip(pairs, results, strict=True):
            moves = list(chain.moves(x, y).values())
            assert np.ravel(grid).tolist() == moves
            assert d == np.not_equal(x, y).sum()
            assert moves.count(-1) >= proved["good"]
            assert moves.count(1) <= proved["bad"]
            assert factor is None or d + chain.drift(x, y) <= d * factor + 1e-12


@pytest.mark.slow
@pytest.mark.parametrize("name", PAIRED)
@pytest.mark.parametrize("q", [3, 4])
def test_copies_that_can_meet_are_sure_to(javascript, name, q):
    """With more colors there is always a good move. So no run goes on forever unexplained."""
    start, can_meet = javascript(
        COLORINGS, "[STARTS[name], canMeet(GRAPHS[name], q, STARTS[name])]", name=name, q=q
    )
    chain = ColoringChain(GRAPHS[name], q)
    states = list(chain.colorings())
    number = {x: i for i, x in enumerate(states)}
    moves = list(itertools.product(chain.vertices, range(q)))
    after = np.array([[number[chain.step(x, *move)] for move in moves] for x in states])
    hopeful = np.eye(len(states), dtype=bool)
    while (more := hopeful[after[:, None], after[None]].any(axis=2) & ~hopeful).any():
        hopeful |= more
    reached = np.zeros_like(hopeful)
    reached[number[tuple(start[0])], number[tuple(start[1])]] = True
    size = 0
    while size < (size := reached.sum()):
        xs, ys = reached.nonzero()
        reached[after[xs], after[ys]] = True
    assert set(hopeful[reached].tolist()) == {can_meet}


@pytest.mark.slow
def test_metropolis_takes_the_same_path_in_half_steps(javascript):
    whole, halves = javascript(
        METROPOLIS,
        """[() => "step", (k) => (k % 5 ? "halfStep" : "step")].map((how) => {
            const run = new Run([3, 2, 1], seeded(1), 200);
            for (let k = 0; run.t < 200; k++) run[how(k)]();
            return run.latest;
        })""",
    )
    assert halves == whole


def test_coupling_mean_distance_is_near_the_exact_one(javascript):
    (x, y), means = javascript(
        COLORINGS,
        """[STARTS.Path,
            meanDistances(GRAPHS.Path, 3, STARTS.Path, {steps: 30, runs: 10000}, seeded(0))]""",
    )
    chain = ColoringChain(GRAPHS["Path"], 3)
    pairs = list(itertools.product(chain.colorings(), repeat=2))
    counts = np.zeros((len(pairs), len(pairs)))
    for (i, pair), v, c in itertools.product(enumerate(pairs), range(3), range(3)):
        counts[i, pairs.index(tuple(chain.step(copy, v, c) for copy in pair))] += 1
    coupled = MarkovChain(counts, normalize=True)
    start, distances = pairs.index((tuple(x), tuple(y))), [np.not_equal(*p).sum() for p in pairs]
    exact = [np.asarray(coupled.distribution(t, start)) @ distances for t in range(31)]
    assert means == pytest.approx(exact, abs=0.04)


@pytest.mark.parametrize("p", [0.3, 0.4, 0.49, 0.5, 0.51, 0.7])
@pytest.mark.parametrize("t", [0, 1, 7, 400])
def test_walk_distribution(javascript, p, t):
    row, mean, quantiles = javascript(
        WALK,
        """((row) => [row, mean(row), [0.05, 0.25, 0.95].map((u) => quantile(row, u))])
            (distributions(p, t)[t])""",
        p=p,
        t=t,
    )
    distribution = ReflectingWalk(p).distribution(t, 0)
    exact = np.array([distribution.get(i, 0) for i in range(t + 1)])
    assert row == pytest.approx(exact, abs=1e-12)
    assert mean == pytest.approx(exact @ np.arange(t + 1))
    assert quantiles == np.searchsorted(exact.cumsum(), [0.05, 0.25, 0.95]).tolist()


def test_walk_has_a_stationary_distribution_just_when_the_package_says_so(javascript):
    for p in (Fraction(k, 100) for k in range(30, 71)):
        walk, limit = ReflectingWalk(p), javascript(WALK, "stationary(p, 9)", p=float(p))
        if walk.classify() == "positive recurrent":
            assert limit == pytest.approx(
                [float(walk.stationary_probability(i)) for i in range(10)]
            )
        else:
            assert limit is None


def test_walk_paths_have_the_exact_distribution(javascript):
    ends = javascript(
        WALK, "((r) => Array.from({length: 4000}, () => samplePath(0.6, 6, r)[6]))(seeded(1))"
    )
    exact = ReflectingWalk("0.6").distribution(6, 0)
    assert_drawn_from(np.bincount(ends, minlength=7), [exact[i] for i in range(7)])


@pytest.mark.parametrize("side", [4, 24])
def test_hardcore_grid_wraps_around_and_has_two_checkerboards(javascript, side):
    grid = nx.grid_2d_graph(side, side, periodic=True)
    neighbors, parities = javascript(
        HARD_CORE, "[torus(side), torus(side).map((_, v) => parity(side, v))]", side=side
    )
    assert [{divmod(w, side) for w in near} for near in neighbors] == [set(grid[v]) for v in grid]
    assert parities == [sum(v) % 2 for v in grid]


@pytest.mark.parametrize("fugacity", [0.5, 1, 10])
def test_hardcore_updates_follow_the_heat_bath(javascript, fugacity):
    graph = nx.cycle_graph(4)
    chain = hard_core(graph, fugacity).markov_chain()
    path = javascript(
        HARD_CORE,
        """((x, random) => Array.from({length: 8000}, () => {
            update(neighbors, x, fugacity, random);
            return [...x];
        }))([0, 0, 0, 0], seeded(1))""",
        neighbors=[list(graph[v]) for v in graph],
        fugacity=fugacity,
    )
    number = {x: i for i, x in enumerate(chain.states)}
    assert_follows(list(itertools.pairwise(number[tuple(x)] for x in path)), chain)


def test_hardcore_sweep_is_an_update_for_each_site_and_keeps_the_latest_shares(javascript):
    swept, updated, latest = javascript(
        HARD_CORE,
        """((run, x, random) => {
            const states = [1, 2, 3, 4, 5].map(() => (run.sweep(3), [...run.occupied]));
            for (let k = 0; k < 5 * 576; k++) update(run.neighbors, x, 3, random);
            return [states, x, run.latest];
        })(new Run(24, seeded(1), 2), Array(576).fill(0), seeded(1))""",
    )
    gas = hard_core(nx.grid_2d_graph(24, 24, periodic=True), 3)
    odd = np.sum(gas.vertices, axis=1) % 2 == 1
    assert swept[-1] == updated
    assert gas.weight(tuple(updated)) == 3 ** sum(updated)
    assert np.allclose(latest, [[x[~odd].mean(), x[odd].mean()] for x in np.array(swept[-3:])])


def test_hardcore_locks_into_one_checkerboard_at_a_high_fugacity_only(javascript):
    """Over the last 200 of 1,200 sweeps, which take the figure about seven seconds."""
    low, *high = javascript(
        HARD_CORE,
        """[1, 6, 8, 10].map((fugacity) => {
            const run = new Run(24, seeded(1), 200);
            while (run.sweeps < 1200) run.sweep(fugacity);
            return run.latest.map(([even, odd]) => even - odd);
        })""",
    )
    assert min(low) < 0 < max(low)
    assert np.abs(low).max() < 0.3
    assert np.abs(high).min() > 0.5


def test_hardcore_orders_too_early_on_a_small_grid_only(javascript):
    """The share of sweeps at which one checkerboard dominates, at a fugacity under 3.8."""
    small, large = javascript(
        HARD_CORE,
        """[24, 48].map((side) => {
            const run = new Run(side, seeded(1), 3000);
            while (run.sweeps < 3000) run.sweep(3);
            return run.latest.map(([even, odd]) => even > 4 * odd || odd > 4 * even);
        })""",
    )
    assert np.mean(large) < 0.1 < 0.25 < np.mean(small)
