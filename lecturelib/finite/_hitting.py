r"""Hitting probabilities, hitting times and expected visits.

$T$ is the first time $t \ge 1$ at which the chain is at a target. The graph decides which answers
are 0, 1 or infinite. Conditioning on the first step gives equations for the rest.
"""

import math

import numpy as np

from lecturelib._core.data import OPERATIONS, TINY, Array, Matrix, Numbers
from lecturelib._core.linalg.elimination import solve
from lecturelib._core.linalg.powers import STEP_COST, spread
from lecturelib.finite._structure import Structure, can_reach


def _possible_and_sure(P: Matrix, goal: Array, stop: Array) -> tuple[Array, Array]:
    """The starts from which reaching the goal is possible, and those from which it is sure."""
    possible = can_reach(P, goal, stop)
    lost = ~goal & (stop | ~possible)
    return possible, ~can_reach(P, lost, stop)


def hitting_probabilities(P: Matrix, goal: Array, avoided: Array, from_time: int) -> Array:
    """h(x) = P(x, goal) + the sum of P(x, y) h(y) over the states y where the run goes on."""
    stop = goal | avoided
    possible, sure = _possible_and_sure(P, goal, stop)
    won = goal | (sure & ~stop)
    h = solve(P, P.only(won[P.targets]).row_sums(), on=possible & ~sure, stop=stop)
    h = h.where(~sure & (h.entries() < 1), 1)  # Rounding must not pass 1.
    return (h if from_time else h.where(~stop, goal)).answers()


def mean_hitting_times(P: Matrix, goal: Array, from_time: int) -> Array:
    """m(x) = 1 + the sum of P(x, y) m(y) over the states y outside the goal."""
    _, sure = _possible_and_sure(P, goal, goal)
    at_once = goal & (from_time == 0)
    m = solve(P, np.ones(P.n, int), on=sure & ~at_once, stop=goal)
    return np.where(sure | at_once, m.answers(), math.inf)


def first_passage(P: Matrix, start: Numbers, goal: Array, horizon: int) -> Array:
    """Pr[T = t] is the mass that lands on the goal at time t, if it goes no further from there."""
    exact = P.is_exact and start.is_exact
    remedy = "Take a shorter horizon." + " With .to_float(), it can be longer." * exact
    if not exact:
        OPERATIONS.check(horizon * (STEP_COST + len(P.values)), "This first passage", remedy)
        law, step, mu, places = np.zeros(horizon + 1), P.stepper(), start.floats(), goal.nonzero()
        for t in range(1, horizon + 1):
            mu = step(mu)
            law[t], mu[places] = mu[places].sum(), 0
            mu = mu if t % 64 else mu * (mu > TINY)  # Subnormal floats are slow, and never decay.
        return law
    ends = np.where(goal[P.targets], P.n, P.targets)  # An extra state, from which no move leads.
    masses = spread(P.sources, ends, P.values, start.followed_by(0), horizon, remedy, all_kept=True)
    return np.concatenate([mass.numbers(np.array([P.n])).answers() for mass in masses])


def expected_visits(structure: Structure, goal: Array) -> Array:
    """g(x) = (1 if x is in the goal, else 0) + the sum of P(x, y) g(y) over all states y."""
    P, nowhere = structure.P, np.zeros_like(goal)
    possible = goal | can_reach(P, goal, nowhere)
    forever = goal & structure.recurrent
    infinite = forever | can_reach(P, forever, nowhere)
    g = solve(P, goal, on=possible & ~infinite, stop=nowhere)
    return np.where(infinite, math.inf, g.answers())


def stopped(P: Matrix, stop: Array) -> Matrix:
    """The chain that stays for good at the first of these states that it is in."""
    return P.only(~stop[P.sources]) + Matrix.diagonal(P.values.like(stop))
