"""One number for each state, and the distance between two distributions."""

import math
import sys
from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import Any, NoReturn

import numpy as np

from lecturelib._core.data import Array, Number, Numbers, States, answer, display, objects, rounded
from lecturelib._core.data.labels import has_floats, is_miswritten, split_by_rounding
from lecturelib._core.reading import read_number
from lecturelib._core.reading.distributions import read_two_distributions
from lecturelib.inputs import Distribution, Real, State


class StateVector(dict[Any, Number]):
    """A read-only dict from state to number, such as a distribution or mean hitting times.

    The numbers are Fractions if all were given exactly, and floats otherwise. Infinity is
    `math.inf` in both cases. `np.asarray` gives floats in state order, and pandas matches the
    numbers to its labels. To draw one, use `plots.distribution`, or give Matplotlib `.array`.

    Args:
        mapping: The number for each state.

    Raises:
        TypeError: If `mapping` is not a mapping, or a value is not a real number.
        ValueError: If a value is NaN, or a string that is not a number.

    Examples:
        >>> import numpy as np
        >>> pi = StateVector({"sun": "3/4", "rain": "1/4"})
        >>> pi
        sun   3/4
        rain  1/4
        >>> pi["rain"]
        Fraction(1, 4)
        >>> np.asarray(pi)
        array([0.75, 0.25])
    """

    __slots__ = ("_states", "_values")

    def __init__(self, mapping: Mapping[Any, Real]) -> None:
        if not hasattr(mapping, "items"):
            raise TypeError("A StateVector is made from a mapping, such as {'a': 0.5, 'b': 0.5}.")
        self._states = States(state for state, _ in mapping.items())
        self._values = objects(starmap(_read_value, mapping.items()))
        if any(isinstance(x, float) and x < math.inf for x in self._values):
            self._values = Numbers(self._values).floats()
        super().__init__(zip(self._states.labels, self._values.tolist(), strict=True))

    @property
    def array(self) -> Array:
        """The numbers in state order, read-only, and as Fractions when exact.

        Examples:
            >>> StateVector({"a": "1/3", "b": "2/3"}).array
            array([Fraction(1, 3), Fraction(2, 3)], dtype=object)
        """
        return np.broadcast_to(self._states.stamped(self._values), self._values.shape)

    def to_latex(self) -> str:
        r"""The labeled numbers in LaTeX, for use inside math. Past 20 states, dots stand for most.

        Examples:
            >>> print(StateVector({0: "1/3", 1: "2/3"}).to_latex())
            \begin{array}{cc} 0 & 1 \\ \hline \frac{1}{3} & \frac{2}{3} \end{array}
        """
        return display.portable(self._repr_latex_())

    def get(self, state: State, default: Any = None, /) -> Any:
        """The number of a state, or `default` if the state is not listed.

        Raises:
            TypeError: If it is written unlike the states, as `0` is among `(0,)` and `(2,)`.
            ValueError: If it differs from a state only by rounding.

        Examples:
            >>> StateVector({0: "1/2", 2: "1/2"}).get(1, 0)
            0
        """
        if state not in self and has_floats([state]):
            for x in filter(lambda x: rounded(x) == rounded(state), self):
                raise split_by_rounding(x, state)
        if state not in self and self and all(is_miswritten(state, x) for x in self):
            raise TypeError(f"{state!r} is never a state. Write it like {next(iter(self))!r}.")
        return super().get(state, default)

    def __iter__(self) -> Iterator[Any]:
        # Matplotlib has no hook for mappings, and would draw the labels as the heights of bars.
        if sys._getframe(1).f_globals.get("__name__", "").startswith("matplotlib."):
            raise TypeError("Give Matplotlib the numbers, pi.array, or the states, list(pi).")
        return super().__iter__()

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A StateVector is read-only. For a copy to change, use dict(vector).")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return vector_of, (self._states, self._values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("A StateVector gives only copies. For a read-only view, use .array.")
        return self._states.stamped(np.array(Numbers(self._values).floats(), dtype=dtype))

    def __repr__(self) -> str:
        return display.vector_text(self._states.labels, self._values) or "StateVector({})"

    def _repr_latex_(self) -> str:
        return display.vector_tex(self._states.labels, self._values)


def _read_value(state: Any, x: Any) -> Number:
    is_plain = isinstance(x, float) and x > -math.inf  # Infinity will do, but not NaN.
    return float(x) if is_plain else read_number(x, f"The value of {state!r}")


def vector_of(states: States, values: Array) -> StateVector:
    """From parts that need no checking."""
    vector = StateVector.__new__(StateVector)
    vector._states, vector._values = states, values
    dict.update(vector, zip(states.labels, values.tolist(), strict=True))
    return vector


def total_variation(mu: Distribution, nu: Distribution) -> Number:
    r"""The total variation distance $\frac12 \sum_x |\mu(x) - \nu(x)|$.

    Args:
        mu: A mapping from state to probability, in which a missing state has probability 0,
            or a list of probabilities.
        nu: Another of the same kind. A list may also stand beside a `StateVector`, in its order.

    Returns:
        A Fraction if both are exact, and otherwise a float.

    Raises:
        ValueError: If either is not a distribution, or their states cannot be matched.

    Examples:
        >>> total_variation({"a": "1/2", "b": "1/2"}, {"b": "1/3", "c": "2/3"})
        Fraction(2, 3)
        >>> total_variation([0.5, 0.5], [0.25, 0.75])
        0.25
    """
    order = next((law._states for law in (mu, nu) if isinstance(law, StateVector)), None)
    p, q = read_two_distributions(mu, nu, order)
    distance = np.abs(p - q).sum() / 2
    return answer(distance) if distance <= 1 else 1.0  # Rounding must not pass 1.
