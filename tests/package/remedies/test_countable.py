"""Advice from chains on infinitely many states."""

import math
from fractions import Fraction as F

import numpy as np

from lecturelib import BirthDeathChain, CountableChain, LatticeWalk, MarkovChain, ReflectingWalk
from tests.package.remedies.support import PI_01, ROWS, Case, binomial, each, has_pi, near


def walk(half):
    return CountableChain(lambda x: {x - 1: half, x + 1: 1 - half})


Z, LINE, PLANE, ORIGIN = walk(F(1, 2)), LatticeWalk(1), LatticeWalk(2), (0, 0)
TWO_STEPS = {-2: F(1, 4), 0: F(1, 2), 2: F(1, 4)}
TO_TWO = [0, 0, F(1, 4), 0, F(1, 8)]  # By the ballot theorem.
TO_EITHER = [0, 0, F(1, 2), 0, F(1, 4)]
QUEUE, FLOAT_QUEUE = BirthDeathChain(["1/4"], ["1/2"]), BirthDeathChain([0.25], [0.5])
SPLIT = BirthDeathChain(["1/2", 0, "1/4"], [0, "1/4", 0, "1/2"])  # Closed: {0, 1} and {2, 3, ...}.
DRAIN = BirthDeathChain([0, "2/3"], ["1/3"])  # Gambler's ruin against an endless bank.
FAN = CountableChain(lambda x: {(x, k): 1 / 512 for k in range(512)})
ESTIMATE = "Take fewer steps, or estimate with .simulate or .passage_times"


def coin(p):
    return CountableChain(lambda x: {0: p, 1: 1 - p})


def rule(words, bad, good=lambda x: {x - 1: 0.5, x + 1: 0.5}):
    return Case(
        words,
        lambda: CountableChain(bad).distribution(2, 0),
        lambda m: CountableChain(good).distribution(2, 0) == TWO_STEPS,
    )


def soon_back(chain, start, chance, horizon=2):
    times = chain.passage_times(start, start, runs=2000, horizon=horizon, rng=0)
    return near((times == 2).mean(), chance, margin=0.04)


def lattice(d, t):
    origin = (0,) * d
    return Case(
        ESTIMATE,
        lambda: LatticeWalk(d).distribution(t, origin),
        lambda m: LatticeWalk(d).distribution(2, origin)[origin] == F(1, 2 * d),
        lambda m: soon_back(LatticeWalk(d), origin, 1 / (2 * d)),
        lambda m: (
            np.abs(np.diff(LatticeWalk(d).simulate(t, origin, rng=0).tolist(), axis=0)).sum() == t
        ),
    )


def rates(words, bad, *mended):
    """Each mended pair has π(0) = 1/2."""
    follows = [
        lambda m, new=new: near(BirthDeathChain(*new).stationary_probability(0), 0.5)
        for new in mended
    ]
    return Case(words, lambda: BirthDeathChain(*bad), *follows)


def long_list(p):
    return BirthDeathChain([p] * 50_000, [3 * p])


RULES = [
    Case("For a table, use MarkovChain", lambda: CountableChain(ROWS),
         lambda m: has_pi(MarkovChain(ROWS), PI_01),
         lambda m: near(CountableChain(lambda x: dict(enumerate(ROWS[x]))).distribution(99, 0),
                        PI_01)),
    rule("Give a dict from state to probability", lambda x: [x - 1, x + 1]),
    rule("divide by their sum", lambda x: {x - 1: 1, x + 1: 1}),
    rule("A repeated key", lambda x: {x + 1: 0.25, x - 1: 0.5, 1 + x: 0.25},
         lambda x: [(x + 1, 0.25), (x - 1, 0.5), (1 + x, 0.25)]),
    Case("a random start is a dict", lambda: Z.distribution(1, [-1, 1]),
         lambda m: Z.distribution(1, {-1: "1/2", 1: "1/2"}) == TWO_STEPS),
    Case("Give something hashable", lambda: FAN.distribution(0, [0]),
         lambda m: FAN.distribution(0, (0,)) == {(0,): 1}),
    *(
        Case("For several", lambda both=both: Z.first_passage(0, both, 4),
             lambda m, both=both: near(Z.first_passage(0, set(both), 4), TO_EITHER))
        for both in ((-2, 2), (-2, np.int64(2)))
    ),
    Case("For several, give a set",
         lambda: ReflectingWalk("1/2").first_passage(2, (0, 4), 4),
         lambda m: near(ReflectingWalk("1/2").first_passage(2, {0, 4}, 4), TO_EITHER)),
    Case("For several, give a set", lambda: LINE.first_passage(0, ((-2,), (2,)), 4),
         lambda m: near(LINE.first_passage(0, {(-2,), (2,)}, 4), TO_EITHER)),
    Case("must return True or False", lambda: Z.first_passage(0, lambda x: None, 4),
         lambda m: near(Z.first_passage(0, lambda x: x == 2, 4), TO_TWO)),
    *(
        Case("Give a function", lambda chain=chain: chain.first_passage(0, range(2, 10**30), 4),
             lambda m,
             chain=chain: near(chain.first_passage(0, m.run(m[m.index("lambda") : -1]), 4),
                                         TO_TWO))
        for chain in (Z, LINE)
    ),
    Case(ESTIMATE, lambda: Z.distribution(5 * 10**6, 0),
         lambda m: Z.distribution(10, 0)[2] == binomial(10, 6),
         lambda m: set(np.diff(Z.simulate(5000, 0, rng=0))) == {-1, 1},
         lambda m: soon_back(Z, 0, 0.5, 100)),
    Case(ESTIMATE, lambda: FAN.distribution(3, 0),
         lambda m: FAN.distribution(1, 0)[0, 7] == 1 / 512,
         lambda m: FAN.simulate(3, 0, rng=0)[3][0][0][0] == 0, slow=True),
    Case("Take fewer steps, or give the probabilities as floats",
         lambda: coin(F(1, 3) + F(1, 10**99)).first_passage(0, 0, 10**4),
         lambda m: near(coin(F(1, 3) + F(1, 10**99)).first_passage(0, 0, 2), [0, 1 / 3, 2 / 9]),
         lambda m: near(coin(1 / 3).first_passage(0, 0, 10**4)[50], (2 / 3) ** 49 / 3)),
    Case("bytes, past the limit", lambda: coin(F(1, 3)).first_passage(0, 0, 10**5),
         lambda m: near(coin(1 / 3).first_passage(0, 0, 10**5)[50], (2 / 3) ** 49 / 3), slow=True),
    Case("operations, past the limit",
         lambda: walk(F(1, 2) + F(1, 10**30)).distribution(4000, 0),
         lambda m: near(walk(0.5).distribution(4000, 0)[0], binomial(4000, 2000)), slow=True),
    Case("fewer states with every=", lambda: Z.simulate(10**9, 0),
         lambda m: set(Z.simulate(2000, 0, record=lambda x: x % 2, every=2, rng=0)) == {0}),
    Case("Take fewer steps", lambda: Z.simulate(10**12, 0, every=10**9)),
    Case("Take fewer.", lambda: Z.passage_times(0, 0, runs=10**8, horizon=2),
         lambda m: soon_back(Z, 0, 0.5)),
    Case("Take fewer runs or a shorter horizon",
         lambda: LatticeWalk(3).passage_times((0,) * 3, (0,) * 3, runs=10**6, horizon=10**5, rng=0),
         lambda m: soon_back(LatticeWalk(3), (0,) * 3, 1 / 6, 1000)),
]  # fmt: skip

BIRTH_DEATH = [
    rates("Give a list of probabilities", (lambda i: 0.25, [0.5]), ([0.25], [0.5])),
    rates("Give at least one probability", ([], [0.5]), ([0.25], [0.5])),
    rates("Give a probability, from 0 to 1", ([25], [0.5]), ([0.25], [0.5])),
    rates("Lower one: down[0] may always be 0", ([0.25], [0.8]), ([0.25], [0, 0.5])),
    rates("put a 0 in front", ([0.25], [0.125, 0.5]), ([0.25], [0, 0.5])),
    rates("If these are rates", ([3], [6]), ([3 / 9], [6 / 9])),
    rates("Lower one.", ([0.25], [0, 0.8]), ([0.25], [0, 0.5])),
    rates("List fewer", ([0.25] * 200_000, [0.5]), ([0.25], [0.5])),
    Case("For a formula in the state, use CountableChain",
         lambda: BirthDeathChain(lambda i: 1 / (i + 1), [0]),
         lambda m: CountableChain(lambda i: {i + 1: F(1, i + 1), i: F(i, i + 1)})
         .distribution(5, 0)[5] == F(1, 120)),
    Case("only one way, use BirthDeathChain", lambda: ReflectingWalk(1),
         lambda m: BirthDeathChain([1], [0]).mean_hitting_time(0, 7) == 7,
         lambda m: ReflectingWalk("1/3").mean_hitting_time(7, 0) == 21),
    Case(".hitting_probability(i, i) and .mean_hitting_time(i, i), or keep", DRAIN.classify,
         lambda m: [DRAIN.hitting_probability(i, i) for i in (0, 1)] == [1, F(1, 3)],
         lambda m: [DRAIN.mean_hitting_time(i, i) for i in (0, 1)] == [1, math.inf],
         lambda m: [c.is_recurrent for c in DRAIN.truncate(5).classes()] == [True, False]),
    Case("use 1 / .mean_hitting_time(i, i)", lambda: SPLIT.stationary_probability(0),
         lambda m: near([1 / SPLIT.mean_hitting_time(i, i) for i in range(4)],
                        [1 / 3, 2 / 3, 1 / 2, 1 / 4])),
    *(
        Case("For a given time t, use .distribution", lambda c=c: c.stationary_probability(0),
             lambda m, c=c: c.distribution(4, 0)[4] == F(2, 3) ** 4)
        for c in (ReflectingWalk("2/3"), BirthDeathChain(["2/3"], ["1/3"]))
    ),
    Case("own methods need no truncation", lambda: QUEUE.truncate(10**7),
         lambda m: QUEUE.stationary_probability(3) == F(1, 16)),
    Case("Give the probabilities as floats",
         lambda: BirthDeathChain(["1/2"], ["499999/1000000"]).hitting_probability(10**6, 0),
         lambda m: near(BirthDeathChain([0.5], [0.499999]).hitting_probability(10**6, 0),
                        0.999998**10**6)),
    # From 0, the queue takes 2^(j + 3) - 4j - 8 steps to reach j. As a fraction that is refused.
    Case("appears as inf. It is about 10^", lambda: FLOAT_QUEUE.mean_hitting_time(0, 10**6),
         lambda m: near(float(m.split("^")[1][:-1]), (10**6 + 3) * math.log10(2), 1e-8)),
    Case("The exact sum", lambda: long_list(F(1, 5)).mean_hitting_time(0, 49_000),
         lambda m: near(long_list(0.2).mean_hitting_time(0, 3), 5 + 20 + 65), slow=True),
    Case("Choose a smaller one", lambda: ReflectingWalk(0.75).hitting_probability(10**2000, 0),
         lambda m: near(ReflectingWalk(0.75).hitting_probability(100, 0), 3.0**-100)),
]  # fmt: skip

LATTICE = [
    Case("the return chance is near 1/(2d)", lambda: LatticeWalk(1001),
         lambda m: near(LatticeWalk(1000).return_probability(), 1 / 2000, 0.002), slow=True),
    *(
        Case("such as the origin", lambda bad=bad: PLANE.distribution(2, bad),
             lambda m: PLANE.distribution(2, m.run("(0,) * 2"))[ORIGIN] == F(1, 4))
        for bad in (0, (0.5, 0), "origin", None)
    ),
    lattice(3, 200),
    lattice(1, 30_000),
    Case(ESTIMATE, lambda: LatticeWalk(700).distribution(2, (0,) * 700),
         lambda m: set(LatticeWalk(700).distribution(1, (0,) * 700).values()) == {F(1, 1400)}),
    Case("Take a shorter horizon, or estimate with .passage_times",
         lambda: PLANE.first_passage(ORIGIN, ORIGIN, 20_000),
         lambda m: PLANE.first_passage(ORIGIN, ORIGIN, 2)[2] == F(1, 4),
         lambda m: soon_back(PLANE, ORIGIN, 1 / 4, 20_000)),
]  # fmt: skip

CASES = RULES + BIRTH_DEATH + LATTICE


@each(CASES)
def test_the_remedy_works(case):
    case.check()
