"""Long loops: compiled by Numba where it exists, and run in batches so that Ctrl-C is seen."""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np

from lecturelib._core.data.budgets import warn

Function = Callable[..., Any]

# Python gets through this many turns of a loop before Numba has loaded.
_SHORT = 300_000


class Loop:
    """A function on arrays that gives the same result compiled or as it stands.

    It draws no random number itself. `helpers` are the functions that it calls.
    """

    _compiled: Function | None = None

    def __init__(self, function: Function, *helpers: Function) -> None:
        self.function, self.helpers, self.turns = function, helpers, 0.0

    @staticmethod
    def calling(*helpers: Function) -> Callable[[Function], "Loop"]:
        return lambda function: Loop(function, *helpers)

    def prepared(self, turns: float) -> Function:
        """The form that is quickest for so many more turns."""
        self.turns += turns
        return self.compiled if self.turns > _SHORT else self.interpreted

    def interpreted(self, *arguments: Any) -> Any:
        # A memoryview hands out Python's own numbers, which are far quicker than NumPy's. It takes
        # no type that spells out its byte order, as one read from a file may.
        def view(a: Any) -> Any:
            is_real = isinstance(a, np.ndarray) and a.dtype != complex
            return a.view(a.dtype.type).data if is_real else a

        return self.function(*map(view, arguments))

    def compiled(self, *arguments: Any) -> Any:
        try:
            self._compiled = self._compiled or self._compile(cache=True)
            return self._compiled(*arguments)
        except ArithmeticError:  # The function's own.
            raise
        except Exception:  # Numba's cache is damaged or cannot be written, so nothing has run yet.
            self._compiled = self._compile(cache=False)
            return self._compiled(*arguments)

    def _compile(self, *, cache: bool) -> Function:
        try:
            from numba import extending, njit
        except ImportError:
            return self.interpreted
        for helper in self.helpers:
            extending.register_jitable(helper)
        return njit(cache=cache)(self.function)


class ArrayLoop(Loop):
    """For a function that works on whole rows, which needs NumPy's arrays even in Python."""

    def interpreted(self, *arguments: Any) -> Any:
        return self.function(*arguments)


def slowness() -> int:
    """About how many times as long a loop takes here as it would if compiled."""
    return 1 if find_spec("numba") else 50


def batches(total: int, progress: bool, size: int = 65_536, unit: str = "step") -> Iterator[range]:
    """Split `range(total)` into consecutive ranges, with a bar on standard error if asked."""
    ranges = (range(first, min(first + size, total)) for first in range(0, total, size))
    if not progress:
        yield from ranges
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, unit_scale=True) as bar:
        for batch in ranges:
            yield batch
            bar.update(len(batch))


def from_the_past(attempt: Function, rng: np.random.Generator, progress: bool, doubt: str) -> Any:
    """Coupling from the past: go twice as far back until `attempt` finds one state at time 0.

    It gets a generator for each era, the oldest first. An era's draws are the same every time.
    `doubt` says why the wait may be long, if it may.
    """
    if doubt:
        wait = "The sample is still exact, but the wait may be very long."
        bias = "Stopping slow runs and trying again would bias it."
        warn(f"Perfect sampling is proved fast only {doubt} {wait} {bias}")
    past, eras = rng.integers(2**63, size=2).tolist(), 1
    while True:
        ago = (eras - batch.stop for batch in batches(eras, progress, size=1, unit="batch"))
        seeds = (np.random.SeedSequence(past, spawn_key=(k,)) for k in ago)
        if (x := attempt(map(np.random.default_rng, seeds))) is not None:
            return x
        eras *= 2
