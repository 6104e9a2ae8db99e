"""The random moves of an update rule: reading them, drawing them, and adding up where they lead."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import accumulate, chain, islice
from typing import Any

import numpy as np

from lecturelib._core.data import LISTED, native, objects
from lecturelib._core.data.labels import spelling
from lecturelib._core.reading import Row, Run, is_mapping, read_law, read_number

_SPLIT = "Split a step into several small ones, as a shuffle is into swaps."


class Moves:
    """`each` has the moves, and `chances` their probabilities unless those are equal."""

    def __init__(self, given: Any, remedy: str = _SPLIT) -> None:
        if not isinstance(given, Iterable):
            raise TypeError(f"moves is {reprlib.repr(given)}. List the moves, as range(n) does.")
        law = read_law(given, "moves") if is_mapping(given) else None
        moves = sorted(given, key=spelling) if isinstance(given, Set) else law or given
        self.each = [native(move) for move in islice(moves, LISTED.most + 1)]
        LISTED.per(1, "moves").check(len(self.each), "So far, this rule", remedy)
        if not self.each:
            raise ValueError("There is no move. Give at least one, and not a used-up iterator.")
        if not law and _look_weighted(self.each):
            first, n = self.each[0], len(self.each)
            raise ValueError(
                "moves can be read in two ways. If each pair is a move and its probability, give "
                f"the dict {{{first[0]!r}: {first[1]!r}, ...}}, which is dict(moves). If the pairs "
                f"are equally likely moves, give {{{tuple(first)!r}: '1/{n}', ...}}, which is "
                f"dict.fromkeys(map(tuple, moves), '1/{n}')."
            )
        self.chances = law and list(law.values())
        self.share = cache(partial(Fraction, denominator=len(self.each)))
        self.shares = self.chances or [self.share(1)] * len(self.each)

    def law_of(self, outcomes: list[Any], x: Any) -> Row:
        """The distribution of the state after x, given where each move leads."""
        try:
            law: dict[Any, Any] = dict.fromkeys(outcomes, 0 if self.chances else self.shares[0])
        except TypeError:
            law = {}
        if not law or (None in law and x is not None):
            fault = f"From {reprlib.repr(x)}, update does not always return a state."
            raise TypeError(f"{fault} Return something hashable: for a list, return tuple(...).")
        if self.chances:
            for y, p in zip(outcomes, self.chances, strict=True):
                law[y] += p
        elif len(law) < len(outcomes):
            law |= {y: self.share(count) for y, count in Counter(outcomes).items() if count > 1}
        return law

    def are_as_likely(self, partners: list[Any]) -> bool:
        """Whether each move is the partner of one that is as likely, which makes a coupling."""
        with suppress(TypeError, ValueError):  # A move need not be hashable, or even comparable.
            return partners == self.each or self._tally(partners).items() == self._own_tally.items()
        return False

    def _tally(self, moves: list[Any]) -> Counter[Any]:
        return Counter(zip(moves, self.chances, strict=True) if self.chances else moves)

    @cached_property
    def _own_tally(self) -> Counter[Any]:
        return self._tally(self.each)

    def draw(self, run: Run) -> Iterator[Any]:
        def some(batch: range) -> Any:
            u = run.rng.random(len(batch))
            places = np.searchsorted(cuts, u, "right") if self.chances else u * len(moves)
            return moves[places.astype(np.intp)].tolist()

        moves, cuts = objects(self.each), list(accumulate(map(float, self.chances or ())))[:-1]
        return chain.from_iterable(map(some, run.batches()))


def _look_weighted(moves: list[Any]) -> bool:
    """Whether they are pairs whose second items are proper fractions that sum to 1."""
    with suppress(TypeError, ValueError):
        if all(isinstance(move, tuple | list) for move in moves):
            chances: list[Any] = [read_number(p, "") for _, p in moves]
            return all(0 <= p < 1 for p in chances) and abs(sum(chances) - 1) < 1e-6
    return False
