"""What one call may spend, and how the package refuses or warns."""

import math
import os
import sys
import warnings
from pathlib import Path
from typing import NamedTuple

_PACKAGE = str(Path(__file__).parents[2]) + os.sep


class TooLarge(ValueError):
    """Work past a limit."""


class Limit(NamedTuple):
    """The largest size that the package takes on, and what that size counts."""

    most: int
    unit: str

    def per(self, cost: int, unit: str) -> "Limit":
        """The same limit, counted in things that each cost so much."""
        return Limit(self.most // cost, unit)

    def check(self, size: float, work: str, remedy: str) -> None:
        """Refuse `work` if its size is past the limit, and point to what does work."""
        if size <= self.most:
            return
        amount = f"{math.ceil(size):,}" if size < 10**15 else "too many"
        if 10**15 <= size < math.inf:
            amount = f"about 10^{math.log10(size):.0f}"
        fault = f"{work} needs {amount} {self.unit}, past the limit of {self.most:,}."
        raise TooLarge(f"{fault} {remedy}")


MEMORY = Limit(4_000_000_000, "bytes")
# One operation is about one multiplication in a sparse product of floats.
OPERATIONS = Limit(200_000_000_000, "operations")
# Things that are found or read one at a time, so that reaching this limit takes only seconds.
LISTED = Limit(1_000_000, "items")
DIGITS = Limit(200_000_000, "digits in all")
FRACTION = Limit(200_000, "digits in one fraction")

# Bytes, working copies included: an entry of a matrix, and a labeled thing in Python's own tables.
ENTRY, OBJECT = 40, 400
DENSE = Limit(math.isqrt(MEMORY.most // ENTRY), "states")

TO_FLOAT = "Use .to_float() first."


def warn(message: str, category: type[Warning] = RuntimeWarning) -> None:
    """Warn at the line that called the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
