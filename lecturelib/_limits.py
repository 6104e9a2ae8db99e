"""Size limits, checked before the work starts."""

import math
import warnings
from typing import NamedTuple


class Limit(NamedTuple):
    """The largest size that a method takes on, and what that size counts."""

    most: int
    unit: str

    def check(self, size: float, work: str, remedy: str) -> None:
        """Refuse `work` if its size is past the limit, and point to what does work."""
        if size > self.most:
            raise ValueError(
                f"{work} needs {_amount(size)} {self.unit}, past the limit of {self.most:,}. "
                f"{remedy}"
            )


def warn_of_overflow(stacklevel: int) -> None:
    """Say that an inf in the answer stands for a finite number."""
    warnings.warn(
        "A mean is finite but too large for a float, and appears as inf. "
        'To see it, give the probabilities as fractions, such as "1/3".',
        RuntimeWarning,
        stacklevel=stacklevel + 1,
    )


def _amount(size: float) -> str:
    if size == math.inf:
        return "too many"
    return f"{math.ceil(size):,}" if size < 10**15 else f"about 10^{math.log10(size):.0f}"
