"""Hitting probabilities, mean hitting times and expected visits.

The graph decides which answers are 0, 1 or infinite. First-step equations give the rest.
"""

import math
from typing import Any

import numpy as np

from lecturelib._limits import warn_of_overflow
from lecturelib.finite._moves import Moves
from lecturelib.finite._numbers import ONE, Array, Numbers, is_exact, plain, whole
from lecturelib.finite._solving import solve
from lecturelib.finite._states import States, one_or_more
from lecturelib.finite._structure import Structure, can_reach


def read_targets(states: States, targets: tuple[Any, ...], avoid: Any = ()) -> tuple[Array, Array]:
    """Which states are targets, and which end the run, as a target or as one to avoid."""
    if not targets:
        raise TypeError("Give at least one target state.")
    if len(targets) == 1 and isinstance(targets[0], list | set | range | np.ndarray):
        raise TypeError("Give each target as an argument of its own, or unpack them: *targets.")
    goal, avoided = states.mask(targets), states.mask(one_or_more(avoid, states))
    if (goal & avoided).any():
        x = states.labels[(goal & avoided).argmax()]
        raise ValueError(f"The state {x!r} is both a target and one to avoid. Choose one.")
    return goal, goal | avoided


def _outlook(moves: Moves, goal: Array, stop: Array) -> tuple[Array, Array]:
    """The starts from which reaching the goal is possible, and those from which it is sure."""
    possible = can_reach(moves, goal, stop)
    lost = ~goal & (stop | ~possible)
    return possible, ~can_reach(moves, lost, stop)


def probabilities(moves: Moves, goal: Array, stop: Array) -> Array:
    possible, sure = _outlook(moves, goal, stop)
    won = goal | (sure & ~stop)
    answer = plain(solve(moves, possible & ~sure, stop, moves.row_sums(won[moves.targets])))
    one = ONE if moves.is_exact else 1.0
    answer[sure | (answer > one)] = one
    return answer


def mean_times(moves: Moves, goal: Array) -> Array:
    _, sure = _outlook(moves, goal, goal)
    answer = _finite(solve(moves, sure, goal, whole(sure, moves.is_exact)))
    answer[~sure] = math.inf
    return answer


def expected_visits(structure: Structure, goal: Array) -> Array:
    moves, nowhere = structure.moves, np.zeros_like(goal)
    possible = can_reach(moves, goal, nowhere) | goal
    if structure.recurrent[goal].all():
        answer = plain(whole(nowhere, moves.is_exact))
        answer[possible] = math.inf
        return answer
    return _finite(solve(moves, possible, nowhere, whole(goal, moves.is_exact)))


def _finite(means: Numbers) -> Array:
    answer = plain(means)
    if not is_exact(answer) and np.isinf(answer).any():
        warn_of_overflow(stacklevel=4)
    return answer
