"""Two copies of the chain that share their moves, and the bounds on mixing that follow.

Their *distance* is Hamming's: the number of vertices at which they differ.
"""

from fractions import Fraction

import numpy as np

from lecturelib._core.data import MEMORY, OBJECT, Array
from lecturelib._core.data.numbers import ceil_of_log
from lecturelib._core.reading import Graph
from lecturelib.coloring._colorings import Coloring
from lecturelib.coloring._recoloring import require_colors

# Each proof needs q to exceed this many times Δ.
_MULTIPLES = {"basic": 4, "refined": 3, "path": 2}
_MOVES = MEMORY.per(OBJECT, "moves")


def changes(graph: Graph, q: int, x: Coloring, y: Coloring, swap: bool = False) -> Array:
    """The n × q grid of the change in distance that each move (v, c) makes."""
    _MOVES.check(graph.n * q, "Trying every move", "Use .couple, which draws them at random.")
    differ = np.not_equal(x, y)
    to_x, to_y = np.tile(np.arange(q), (2, graph.n, 1))  # The color that each move proposes.
    if swap and (count := differ.sum()) != 1:
        hypothesis = "The swap coupling is for colorings that differ at exactly one vertex"
        raise ValueError(f"{hypothesis}, and these differ at {count}. Use swap=False.")
    if swap:
        w = int(differ.argmax())
        to_y[graph.neighbors[w], x[w]] = y[w]
        to_y[graph.neighbors[w], y[w]] = x[w]
    differ_after = _outcomes(graph, np.array(x), to_x) != _outcomes(graph, np.array(y), to_y)
    return np.asarray(differ_after.astype(np.int64) - differ[:, None])


def _outcomes(graph: Graph, x: Array, proposed: Array) -> Array:
    """The color that v holds after each of the proposals in row v."""
    blocked = np.zeros(proposed.shape, bool)
    blocked[graph.sources, x[graph.targets]] = True  # At each vertex, its neighbors' colors.
    return np.where(np.take_along_axis(blocked, proposed, axis=1), x[:, None], proposed)


def mixing_bound(graph: Graph, q: int, eps: Fraction, proof: str) -> int:
    """A step multiplies the mean distance by at most 1 - margin/(nq). It starts at n or less."""
    if proof not in tuple(_MULTIPLES):
        raise ValueError(f'proof is {proof!r}. Choose "basic", "refined" or "path".')
    n, delta, k = graph.n, graph.max_degree, _MULTIPLES[proof]
    remedy = "On a small graph, .mixing_time gives the exact value for any q."
    remedy = 'Or use proof="path".' if q > 2 * delta else remedy
    require_colors(graph, q, k, f'The "{proof}" bound', remedy)
    margin = 1 if proof == "basic" else q - k * delta  # The basic proof keeps only q − 4Δ ≥ 1.
    return ceil_of_log(Fraction(n * q, margin), n / eps)  # ⌈nq/margin · ln(n/eps)⌉
