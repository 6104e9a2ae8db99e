r"""The Metropolis algorithm: a chain with a stationary distribution in proportion to weights.

From $x$ the chain proposes $y$ with probability $Q(x, y)$, and accepts with probability
$\min\{1, \pi(y) Q(y, x) / (\pi(x) Q(x, y))\}$. Otherwise it stays at $x$.
"""

import math
from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturelib._arguments import Seed, whole_number
from lecturelib._limits import Limit
from lecturelib._progress import batches
from lecturelib.finite import MarkovChain
from lecturelib.finite._graphs import read_graph
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import Array, is_exact, joined, whole
from lecturelib.finite._states import label_array
from lecturelib.finite._weights import accepted, logarithm, read_weights

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["hastings_chain", "metropolis_chain", "metropolis_sample"]

_STEPS = Limit(100_000_000, "steps")


def metropolis_chain(
    graph: "nx.Graph[Any]", weights: Any = None, *, log_weights: Any = None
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
    states, sources, targets = read_graph(graph)
    if graph.is_directed():
        raise ValueError(
            "The graph is directed, but the Metropolis chain must be able to undo each move. "
            "Use graph.to_undirected(), or hastings_chain(random_walk(graph), weights)."
        )
    target = read_weights(states, weights, log_weights)
    n, edges = len(states), sources != targets
    sources, targets, each = sources[edges], targets[edges], np.arange(n)
    degrees = np.bincount(sources, minlength=n)
    draws = joined(np.ones_like(sources), degrees.max() + 1 - degrees)
    exact = is_exact(target)
    chances = whole(draws, exact) / whole(degrees.max(keepdims=True) + 1, exact)
    proposal = Moves.of(n, joined(sources, each), joined(targets, each), chances)
    return MarkovChain._of(states, accepted(proposal, target))


def hastings_chain(
    proposal: MarkovChain, weights: Any = None, *, log_weights: Any = None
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
        raise TypeError(
            f"The proposal has type {type(proposal).__name__}. "
            "Give a chain, such as MarkovChain(Q) or random_walk(graph)."
        )
    target = read_weights(proposal._states, weights, log_weights)
    return MarkovChain._of(proposal._states, accepted(proposal._moves, target))


@dataclass(frozen=True, eq=False, repr=False)
class _Sample:
    path: Array
    acceptance_rate: float

    def __repr__(self) -> str:
        steps, last = len(self.path) - 1, self.path.item(-1)
        return f"{steps:,} steps, {self.acceptance_rate:.1%} accepted, ending at {last!r}"


def metropolis_sample(
    start: Any,
    propose: Callable[[Any, np.random.Generator], Any],
    log_weight: Callable[[Any], Any],
    steps: int,
    *,
    log_proposal: Callable[[Any, Any], Any] | None = None,
    rng: Seed = None,
    progress: bool = False,
) -> _Sample:
    r"""Run the Metropolis algorithm on a space that need not be listed.

    Args:
        start: The first state, of positive weight. States can be anything. Of a list, an array or
            a graph, `propose` gets a copy. It must not change an object of your own class.
        propose: `propose(x, rng)` returns a random candidate for the state after `x`.
        log_weight: `log_weight(x)` is $\ln \pi(x)$ up to a constant, or `-math.inf`.
        steps: The number of proposals.
        log_proposal: `log_proposal(x, y)` is $\ln Q(x, y)$, for proposing `y` from `x`. Leave it
            out only if the proposal is symmetric.
        rng: A seed or a generator, as for `numpy.random.default_rng`.
        progress: Whether to show a progress bar.

    Returns:
        A record with `.path`, a read-only 1-d array of `steps + 1` states in which a refusal
            repeats the state, and `.acceptance_rate`, the share of proposals accepted (0 if none
            was made).

    Raises:
        ValueError: If `start` has weight zero, a logarithm is NaN or `math.inf`, or `log_proposal`
            calls a proposed move impossible.

    Examples:
        >>> def propose(x, rng):
        ...     return x + rng.choice([-1, 1])
        >>> run = metropolis_sample(0, propose, lambda x: -abs(x), 5_000, rng=1)
        >>> len(run.path), bool(abs(run.path.mean()) < 0.5)
        (5001, True)
    """
    steps, generator = whole_number(steps, "steps"), np.random.default_rng(rng)
    _STEPS.check(steps, "This path", "Run it in pieces, each from the end of the last.")
    x, moved = _own(start), 0
    path, here = [x], logarithm(log_weight(x), "log_weight", x)
    if here == -math.inf:
        raise ValueError(f"The start {start!r} has weight zero. Start where log_weight is finite.")
    for batch in batches(steps, progress, size=1024):
        for _ in batch:
            y = propose(_own(x), generator)
            if y is None and x is not None and not isinstance(x, Hashable):
                raise TypeError("propose returned None. It must return the proposed state.")
            there = logarithm(log_weight(y), "log_weight", y)
            if y is x and there != here and hash(x) == object.__hash__(x):  # Hashed by identity.
                raise ValueError(f"propose changed {x!r} in place. Let it change a copy.")
            gain = there - here
            if log_proposal is not None and there > -math.inf:
                gain += _correction(log_proposal, x, y)
            if gain >= 0 or generator.random() < math.exp(gain):
                x, here, moved = _own(y), there, moved + 1
            path.append(x)
    if type(start) is int and isinstance(x, float):  # A walk on the reals, started from, say, 0.
        path = [float(y) if y is start else y for y in path]
    states = label_array(path)
    states.flags.writeable = False
    return _Sample(states, moved / max(steps, 1))


def _own(state: Any) -> Any:
    """A copy of a state that can change, so that a refused proposal leaves no trace."""
    try:
        hash(state)
    except TypeError:
        return deepcopy(state)
    return deepcopy(state) if hasattr(state, "add_edge") else state  # A graph has a hash too.


def _correction(log_proposal: Callable[[Any, Any], Any], x: Any, y: Any) -> float:
    forward = logarithm(log_proposal(x, y), "log_proposal", x, y)
    if forward == -math.inf:
        raise ValueError(
            f"propose went from {x!r} to {y!r}, but log_proposal(x, y) is -inf there. "
            "It must be the log probability of proposing y from x."
        )
    return logarithm(log_proposal(y, x), "log_proposal", y, x) - forward
