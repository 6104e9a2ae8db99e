r"""A chain as the lecture writes it: $X_{t+1} = \text{update}(X_t, M_t)$, for random moves $M_t$.

So $P(x, y)$ is the total probability of the moves that lead from $x$ to $y$.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any

from lecturelib._core.data import Matrix, States
from lecturelib._core.listing.reach import reachable
from lecturelib._core.reading import NOWHERE, Row, Run, watched
from lecturelib._core.sampling.moves import Moves
from lecturelib._core.sampling.walks import Walk
from lecturelib.countable._chain import CountableChain
from lecturelib.countable._coupling import Coupling
from lecturelib.inputs import Real, State


class UpdateChain(CountableChain):
    """A chain whose step is a function of the state and of a random move.

    Moves that lead to the same state add up. A simulation calls `update` once a step,
    so the moves may be far too many to try at each state.

    Args:
        update: `update(x, move)` is the state after `x`. It must draw nothing at random itself.
        moves: The moves, which are equally likely, so that one listed twice counts twice. Or a
            mapping from move to probability.

    Raises:
        TypeError: If `update` is not a function, or `moves` not a collection.
        ValueError: If there is no move or over a million, if the probabilities do not sum to 1, or
            if the moves are pairs that could also be moves with their probabilities.

    Examples:
        Move a random card to the top of the deck:

        >>> def to_top(deck, card):
        ...     return card + deck.replace(card, "")
        >>> shuffle = UpdateChain(to_top, "abc")
        >>> shuffle.distribution(2, "abc")["cba"]
        Fraction(1, 9)
        >>> shuffle.markov_chain("abc").mixing_time(0.01)
        5
    """

    def __init__(
        self, update: Callable[[Any, Any], State], moves: Iterable[Any] | Mapping[Any, Real]
    ) -> None:
        if not callable(update):
            raise TypeError("update must be a function of a state and a move. Give it first.")
        self._update, self._moves = update, Moves(moves)

    def __repr__(self) -> str:
        name = getattr(self._update, "__name__", self._update)
        return f"UpdateChain({name}, {len(self._moves.each):,} moves)"

    def coupling(self, partner: Callable[[Any, Any, Any], Any] | None = None) -> Coupling:
        """Two copies, where the first takes a random move and the second its partner.

        Args:
            partner: `partner(x, y, move)` is the move of the copy at `y` when that at `x` takes
                `move`. By default it is the same move. A partner that does not leave the second
                copy a copy of the chain is refused when a call meets it.

        Examples:
            >>> bit = UpdateChain(lambda x, move: x if move == "stay" else move, ["stay", 0, 1])
            >>> print(*bit.coupling().first_passage((0, 1), lambda p: p[0] == p[1], 3))
            0 2/3 2/9 2/27
        """
        return _MoveCoupling(self, self._update, self._moves, partner)

    def _row(self, x: Any) -> Row:
        update, moves = self._update, self._moves
        return moves.law_of([update(x, move) for move in moves.each], x)

    def _listed(self, starts: list[Any], stop: Any) -> tuple[States, Matrix]:
        rule = watched(self._row, stop or NOWHERE, merged=starts)
        return reachable(rule, starts, stop or (), self._update, self._moves)

    def _walk(self, run: Run) -> Walk:
        moves = self._moves.draw(run)
        return lambda x: accumulate(moves, self._update, initial=x)


class _MoveCoupling(Coupling):
    """If the partner only pairs off equally likely moves, the marginals are right unchecked."""

    def __init__(self, chain: UpdateChain, update: Any, moves: Moves, partner: Any) -> None:
        self._chain, self._update, self._moves, self._partner = chain, update, moves, partner

    def _partners(self, x: Any, y: Any) -> list[Any]:
        moves, partner = self._moves.each, self._partner
        return moves if partner is None else [partner(x, y, move) for move in moves]

    def _row(self, pair: Any) -> Row:
        (x, y), partners, update = pair, self._partners(*pair), self._update
        both = zip(self._moves.each, partners, strict=True)
        row = self._moves.law_of([(update(x, own), update(y, other)) for own, other in both], pair)
        # The chain's own rows name an update that returns nothing.
        is_sound = self._moves.are_as_likely(partners) and not any(None in after for after in row)
        return row if is_sound else self._checked(pair, row)

    def _walk(self, run: Run) -> Walk:
        moves, partner, update = self._moves.draw(run), self._partner, self._update

        @lru_cache(maxsize=4096)
        def check(pair: Any) -> None:
            if not self._moves.are_as_likely(self._partners(*pair)):
                self._row(pair)

        def step(pair: Any, move: Any) -> tuple[Any, Any]:
            x, y = pair
            if partner is None:
                return update(x, move), update(y, move)
            check(pair)
            return update(x, move), update(y, partner(x, y, move))

        return lambda pair: accumulate(moves, step, initial=pair)
