"""From data to a chain.

If the paths step $n_{xy}$ times from $x$ to $y$, and $n_x$ times from $x$ in all, then the chain
under which they are likeliest has $P(x, y) = n_{xy} / n_x$.
"""

from collections.abc import Iterable

import numpy as np

from lecturelib._core.data import Matrix, Numbers
from lecturelib._core.reading.observations import count_steps
from lecturelib.finite._chain import MarkovChain, chain_of
from lecturelib.inputs import Real, State


def fit_chain(
    *paths: Iterable[State], states: Iterable[State] | None = None, pseudocount: Real = 0
) -> MarkovChain:
    """The chain under which the observed paths are likeliest, given their first states.

    Args:
        *paths: One or more sequences of states. No step is counted from the end of one to the
            start of the next. A string is a path of letters, spaces included; for a path of
            words, pass `text.split()`.
        states: The states, in the order of the rows. The default is those in the paths, sorted if
            they can be, or in the order of an ordered categorical.
        pseudocount: A number to add to the count of every move, so that a move which was never
            seen stays possible.

    Returns:
        An exact chain.

    Raises:
        ValueError: If some state is never left and there is no pseudocount, or if a path is empty,
            has a missing value or leaves `states`. Labels that look like one state, such as `1` and
            `"1"`, or like a missing value, such as `"nan"`, must be listed in `states`.
        TypeError: If there is no path, or a path is a list of lists or a table of several columns.

    Examples:
        >>> fit_chain("aaababbaa")
             a    b
        a  3/5  2/5
        b  2/3  1/3
        >>> fit_chain(["dry", "dry", "wet"], ["dry", "dry"], pseudocount=1)
             dry  wet
        dry  3/5  2/5
        wet  1/2  1/2
    """
    labels, x, y, n_xy = count_steps(paths, states, pseudocount)  # Each move x -> y, and how often.
    n_x = np.zeros_like(n_xy, shape=len(labels))
    np.add.at(n_x, x, n_xy)
    return chain_of(labels, Matrix.in_order(len(labels), x, y, Numbers.ratios(n_xy, n_x[x])))
