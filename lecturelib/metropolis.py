r"""The Metropolis algorithm: a chain with a stationary distribution in proportion to weights.

From $x$ the chain proposes $y$ with probability $Q(x, y)$, and accepts with probability
$\min\{1, \pi(y) Q(y, x) / (\pi(x) Q(x, y))\}$. Otherwise it stays at $x$.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeVar

import numpy as np

from lecturelib._core.data import Array, Matrix, Numbers, native, stacked
from lecturelib._core.data.numbers import minimum
from lecturelib._core.reading import Run, read_edges, read_weights
from lecturelib._core.reading.proposals import Sampler
from lecturelib.finite import MarkovChain, chain_of, parts_of
from lecturelib.inputs import Record, Seed, Values

if TYPE_CHECKING:
    import networkx as nx

AnyState = TypeVar("AnyState")  # It need not be hashable.


def metropolis_chain(
    graph: "nx.Graph[Any]", weights: Values | None = None, *, log_weights: Values | None = None
) -> MarkovChain:
    r"""The Metropolis chain on a graph, for $\pi$ proportional to the weights.

    For a neighbor $y$ of $x$, $P(x, y) = \min\{1, \pi(y)/\pi(x)\} / (\Delta + 1)$, and the diagonal
    takes the rest. $\Delta$ is the largest number of neighbors: loops do not count, and parallel
    edges count once. From a vertex of weight zero every proposal is accepted. The chain is
    irreducible if the graph is connected and every weight is positive.

    Args:
        graph: An undirected NetworkX graph.
        weights: The weight of each vertex: a mapping, a function, or a sequence in the graph's
            order. They need not sum to 1.
        log_weights: Their natural logarithms instead, with `-math.inf` for a weight of zero.

    Returns:
        A chain on the vertices, exact if the weights are.

    Raises:
        TypeError: Unless exactly one of `weights` and `log_weights` is given.
        ValueError: If the graph is directed or empty, a weight is missing or negative, or all
            weights are zero.

    Examples:
        >>> import networkx as nx
        >>> metropolis_chain(nx.complete_graph("abc"), {"a": 3, "b": 2, "c": 1})
             a    b    c
        a  2/3  2/9  1/9
        b  1/3  1/2  1/6
        c  1/3  1/3  1/3
    """
    states, x, y = read_edges(graph)  # Each edge both ways, and no loops.
    pi = read_weights(states, weights, log_weights)
    max_degree = np.bincount(x, minlength=len(states)).max()

    # Propose each neighbor with probability 1 / (Δ + 1), and x itself with the rest.
    Q = Matrix.equally_likely(len(states), x, y, max_degree + 1, exact=pi.is_exact)
    x, y = Q.sources, Q.targets

    accept = minimum(1, pi[y] / pi[x])
    return chain_of(states, _accepted(Q, accept))


def hastings_chain(
    proposal: MarkovChain, weights: Values | None = None, *, log_weights: Values | None = None
) -> MarkovChain:
    r"""The Metropolis-Hastings chain, which corrects any proposal $Q$ to make $\pi$ stationary.

    A move from $x$ to $y$ is accepted with probability
    $\min\{1, \pi(y) Q(y, x) / (\pi(x) Q(x, y))\}$. So a move that $Q$ cannot undo is refused,
    unless $x$ has weight zero.

    Args:
        proposal: The chain $Q$.
        weights: The weight of each state: a mapping, a function, or a sequence in state order.
        log_weights: Their natural logarithms instead, with `-math.inf` for a weight of zero.

    Returns:
        A chain on the same states, exact if the proposal and the weights are.

    Raises:
        TypeError: If `proposal` is not a `MarkovChain`, or unless exactly one of `weights` and
            `log_weights` is given.
        ValueError: If a weight is missing or negative, or all weights are zero.

    Examples:
        >>> import networkx as nx
        >>> from lecturelib import random_walk
        >>> hastings_chain(random_walk(nx.star_graph(3)), [1, 2, 3, 4]).stationary()
        0  1/10
        1   1/5
        2  3/10
        3   2/5
    """
    if not isinstance(proposal, MarkovChain):
        remedy = "Give a chain, such as MarkovChain(Q) or random_walk(graph)."
        raise TypeError(f"The proposal has type {type(proposal).__name__}. {remedy}")
    states, Q = parts_of(proposal)
    pi = read_weights(states, weights, log_weights)
    x, y = Q.sources, Q.targets  # Every move that Q can propose.
    Q_xy, Q_yx = Q.values, Q.back
    accept = minimum(1, (pi[y] * Q_yx) / (pi[x] * Q_xy))
    return chain_of(states, _accepted(Q, accept))


def _accepted(Q: Matrix, accept: Numbers) -> Matrix:
    """Each proposal is made with its chance of acceptance. A refusal stays put."""
    refused = (Q.values * (1 - accept)).sum_by(Q.sources, Q.n)
    return Q * accept + Matrix.diagonal(refused)


@dataclass(frozen=True, eq=False, repr=False)
class MetropolisSample:
    """A run of `metropolis_sample`.

    Attributes:
        path: The states or their records, as a read-only 1-d array. A refusal repeats the state.
        acceptance_rate: The share of the proposals that were accepted, or 0 if none was made.
        steps: The number of proposals.
        last: The last state, from which a further run can go on.
    """

    path: Array
    acceptance_rate: float
    steps: int
    last: Any

    @cached_property
    def array(self) -> Array:
        """The path as one numeric array with a row for each step, if the states are numeric."""
        rows = stacked(self.path)
        rows.flags.writeable = False
        return rows

    def __repr__(self) -> str:
        last = native(self.last)
        return f"{self.steps:,} steps, {self.acceptance_rate:.1%} accepted, ending at {last!r}"


def metropolis_sample(
    start: AnyState,
    propose: Callable[[Any, np.random.Generator], AnyState],
    log_weight: Callable[[Any], SupportsFloat],
    steps: int,
    *,
    log_proposal: Callable[[Any, Any], SupportsFloat] | None = None,
    record: Record | None = None,
    every: int = 1,
    rng: Seed = None,
    progress: bool = False,
) -> MetropolisSample:
    r"""Run the Metropolis algorithm on a space that need not be listed.

    Args:
        start: The first state, of positive weight. States can be anything.
        propose: `propose(x, rng)` returns a random candidate for the state after `x`. It gets a
            copy, which it may change. Before the run it is tried on copies of the start, with a
            generator of its own, to see what it changes and whether integers can hold that.
        log_weight: `log_weight(x)` is $\ln \pi(x)$ up to a constant, or `-math.inf`.
        steps: The number of proposals.
        log_proposal: `log_proposal(x, y)` is $\ln Q(x, y)$, for proposing `y` from `x`. Leave it
            out only if the proposal is symmetric.
        record: A function of the state, such as its energy. The path then holds its values.
        every: Keep only the times 0, `every`, 2 `every`, ... Neither option changes the run.
        rng: A seed or a generator, as for `numpy.random.default_rng`.
        progress: Whether to show a progress bar.

    Raises:
        ValueError: If `start` has weight zero, a logarithm is NaN or `math.inf`, `log_proposal`
            calls a proposed move impossible, `propose` stores a fraction in an array of integers,
            or the path would not fit in memory.

    Examples:
        >>> def propose(x, rng):
        ...     return x + rng.choice([-1, 1])
        >>> run = metropolis_sample(0, propose, lambda x: -abs(x), 5_000, rng=1)
        >>> len(run.path), bool(abs(run.path.mean()) < 0.5)
        (5001, True)
        >>> options = {"record": abs, "every": 10, "rng": 1}
        >>> far = metropolis_sample(0, propose, lambda x: -abs(x), 5_000, **options)
        >>> far.path.tolist() == abs(run.path[::10]).tolist()
        True
    """
    run = Run(steps, rng, progress, every, record)
    own, random = Sampler(start, propose, log_weight, log_proposal, run), run.rng.random
    x, accepted = own.keep(start), 0

    def states() -> Iterator[Any]:
        nonlocal x, accepted
        here = own.first_log_weight
        yield x
        for _ in chain.from_iterable(run.batches(1024)):
            y, there, correction = own.propose(x, here)  # y, ln π(y), and ln(Q(y, x) / Q(x, y))
            gain = there - here + correction
            # Accept with the chance min{1, exp(gain)} = min{1, π(y) Q(y, x) / (π(x) Q(x, y))}.
            if gain >= 0 or random() < math.exp(gain):
                x, here, accepted = own.keep(y), there, accepted + 1
            yield x

    path = run.path(states())
    path.flags.writeable = False
    return MetropolisSample(path, accepted / max(run.steps, 1), run.steps, x)
