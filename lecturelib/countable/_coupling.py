r"""Two copies of a chain that move together.

A *coupling* gives, for each pair $(x, y)$, a distribution of the next pair $(X', Y')$ in which $X'$
has row $x$ of $P$, and $Y'$ row $y$. Those two conditions are its *marginals*.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from lecturelib._core.data import Number, States, number_text
from lecturelib._core.linalg.transport import cheapest_plan
from lecturelib._core.reading import Row, read_eps, read_number, read_row, watched
from lecturelib.chain import Chain, known_states, rule_of
from lecturelib.countable import _path_coupling
from lecturelib.countable._chain import CountableChain
from lecturelib.inputs import NextStates, Real, State

Distance = Callable[[Any, Any], Real]


@dataclass(frozen=True, repr=False)
class Contraction:
    """What `Coupling.contraction` found.

    Attributes:
        factor: The largest mean distance after a step, divided by the distance before it.
        pair: The first pair that has this factor.
    """

    factor: Number
    pair: tuple[Any, Any]

    def __repr__(self) -> str:
        return f"factor {number_text(self.factor)}, at {self.pair[0]!r} and {self.pair[1]!r}"


class Coupling(CountableChain):
    """A chain on pairs `(x, y)`, each of whose halves is a copy of `chain`.

    The time at which the copies meet is a first passage of this chain.
    Every call checks both marginals of each row that it reads, so a false coupling yields
    no number. For a coupling of moves, see `UpdateChain.coupling`.

    Args:
        chain: Any chain.
        joint: `joint(x, y)` is a dict from the next pair to its probability, or a list of such
            pairs and probabilities, which add up.

    Raises:
        TypeError: If `chain` is not a chain, or `joint` not a function.

    Examples:
        >>> from lecturelib import MarkovChain
        >>> P = MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]])
        >>> def apart(x, y):
        ...     return {(a, b): P[x, a] * P[y, b] for a in (0, 1) for b in (0, 1)}
        >>> print(*Coupling(P, apart).first_passage((0, 1), lambda p: p[0] == p[1], 3))
        0 1/2 1/4 1/8
    """

    def __init__(self, chain: Chain, joint: Callable[[Any, Any], NextStates]) -> None:
        if not (isinstance(chain, Chain) and callable(joint)):
            raise TypeError("Give a chain, and then a function joint(x, y).")
        self._chain, self._transitions = chain, lambda pair: joint(*pair)

    def __repr__(self) -> str:
        return f"<coupling of a {type(self._chain).__name__}>"

    @classmethod
    def best(cls, chain: Chain, distance: Distance) -> "Coupling":
        """The coupling with the least mean distance after each step. It is exact if `chain` is.

        If this one does not contract, then no coupling of single steps does, for that distance.
        Among equally good ones, it takes one under which the copies are likeliest to meet.

        Examples:
            >>> from lecturelib import MarkovChain
            >>> P = MarkovChain([["3/4", "1/4"], ["1/2", "1/2"]])
            >>> Coupling.best(P, lambda x, y: x != y).distribution(1, (0, 1))
            (0, 0)  1/2
            (0, 1)  1/4
            (1, 1)  1/4
        """

        row, cost = rule_of(chain), partial(_length, distance)
        plan = lru_cache(16)(lambda mu, nu: cheapest_plan(dict(mu), dict(nu), cost))
        return cls(chain, lambda x, y: plan(tuple(row(x).items()), tuple(row(y).items())))

    def contraction(self, distance: Distance, pairs: Iterable[tuple[State, State]]) -> Contraction:
        r"""The largest $\mathbb{E}[d(X', Y')] / d(x, y)$ over the `pairs`, and where it occurs.

        A pair of equal states is passed over. For path coupling, give the pairs of neighbors.

        Raises:
            ValueError: If a marginal is wrong at one of the pairs, a distance is negative or is 0
                between different states, or there is no pair.

        Examples:
            >>> from lecturelib import UpdateChain, hamming
            >>> def update(x, move):
            ...     k, bit = move
            ...     return x[:k] + bit + x[k + 1 :]
            >>> cube = UpdateChain(update, [(k, bit) for k in range(3) for bit in "01"])
            >>> cube.coupling().contraction(hamming, [("000", "001"), ("000", "111")])
            factor 2/3, at '000' and '001'
        """
        step, edges = watched(self._row), self._edges(distance, map(self.read_state, pairs))
        d = lru_cache(4096)(lambda pair: _length(distance, *pair))  # Many steps lead to one pair.
        return Contraction(*_path_coupling.largest_factor(edges, step, d))

    def mixing_bound(
        self, distance: Distance, pairs: Iterable[tuple[State, State]], eps: Real = 0.25
    ) -> int:
        r"""A proved upper bound on the mixing time, by path coupling, on the states of the `pairs`.

        The pairs are the edges of a graph, and `distance` gives only their lengths. Let
        $1 - \alpha$ be the largest factor by which a step from an edge changes the mean shortest
        path between the copies. The bound is $\lceil \ln(L / \varepsilon) / \alpha \rceil$, where
        $L$ is the graph's diameter over its least length.

        Raises:
            ValueError: If a hypothesis fails: a marginal is wrong, a length is not positive, the
                graph is not connected, a step leaves it, it lacks a state that the chain knows of,
                or $\alpha$ is not positive beyond rounding. The message says where.

        Examples:
            >>> from lecturelib import UpdateChain, hamming
            >>> def update(x, move):
            ...     k, bit = move
            ...     return x[:k] + bit + x[k + 1 :]
            >>> square = UpdateChain(update, [(k, bit) for k in range(2) for bit in "01"])
            >>> sides = [("00", "01"), ("01", "11"), ("11", "10"), ("10", "00")]
            >>> square.coupling().mixing_bound(hamming, sides)
            5
        """
        pairs = list(map(self.read_state, pairs))
        edges, states = self._edges(distance, pairs), States({x: 0 for pair in pairs for x in pair})
        for x in (x for x in known_states(self._chain) if x not in states):
            raise ValueError(f"The chain has the state {x!r}, which is in no pair. Add one.")
        return _path_coupling.mixing_bound(states, edges, watched(self._row), read_eps(eps))

    def _edges(self, distance: Distance, pairs: Iterable[Any]) -> dict[Any, Any]:
        """The pairs of different states, with their distances."""
        edges = {(x, y): _length(distance, x, y) for x, y in pairs if x != y}
        for x, y in (pair for pair in edges if not edges[pair]):
            raise ValueError(f"distance({x!r}, {y!r}) is 0. Make it positive, as they differ.")
        if not edges:
            raise ValueError("There is no pair of different states. Give at least one.")
        return edges

    def read_state(self, x: object) -> tuple[Any, Any]:
        if not (isinstance(x, tuple | list) and len(x) == 2):
            raise TypeError(f"{x!r} is no state of a coupling. Give a pair of states, (x, y).")
        return self._chain.read_state(x[0]), self._chain.read_state(x[1])

    def _row(self, pair: tuple[Any, Any]) -> Row:
        row = read_row(self._transitions(pair), "joint{!r}", pair)
        if not all(isinstance(after, tuple) and len(after) == 2 for after in row):
            raise TypeError(f"joint{pair!r} must give the probability of each next pair, (x, y).")
        return self._checked(pair, row)

    def _checked(self, pair: tuple[Any, Any], row: Row) -> Row:
        """The row, if each copy follows the chain."""
        for k, copy in enumerate(("first", "second")):
            marginal, own = defaultdict[Any, Any](int), rule_of(self._chain)(pair[k])
            for after, p in row.items():
                marginal[after[k]] += p
            for z in {**own, **marginal}:
                p, q = marginal[z], own.get(z, 0)
                is_rounded = float in (type(p), type(q))
                if not (math.isclose(p, q, abs_tol=1e-15) if is_rounded else p == q):
                    raise ValueError(
                        f"This is no coupling. From the pair {pair!r}, the {copy} copy moves to "
                        f"{z!r} with probability {p}, but the chain does with {q}. Each copy must "
                        "follow the chain, so a partner must pair off equally likely moves."
                    )
        return row


def _length(distance: Distance, x: Any, y: Any) -> Any:
    length: Any = distance(x, y)
    if (length := length if type(length) is int else read_number(length, "A distance")) < 0:
        raise ValueError(f"distance({x!r}, {y!r}) is {length}. It cannot be negative: use abs.")
    return length


def hamming(x: Collection[Any], y: Collection[Any]) -> int:
    """The number of places at which two sequences differ, or of items in just one of two sets.

    Raises:
        ValueError: If the sequences differ in length, or the dicts in their keys.

    Examples:
        >>> hamming((0, 1, 1), (1, 1, 0)), hamming("ab", "ab"), hamming({1, 2}, {2, 3})
        (2, 0, 2)
    """
    if isinstance(x, Set) and isinstance(y, Set):
        return len(x ^ y)
    if isinstance(x, Mapping) and isinstance(y, Mapping) and x.keys() == y.keys():
        return hamming(list(x.values()), [y[key] for key in x])
    if len(x) != len(y) or any(isinstance(z, Set | Mapping) for z in (x, y)):
        raise ValueError(f"{x!r} and {y!r} do not match. Give two sequences of one length.")
    return sum(bool(a != b) for a, b in zip(x, y, strict=True))
