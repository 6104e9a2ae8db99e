r"""An error bar for the mean of a run.

Successive values are correlated. With autocorrelation $\rho_k$ at lag $k$, the mean of $t$ of them
is as good as that of $t / \tau$ independent ones, where $\tau = 1 + 2\rho_1 + 2\rho_2 + \cdots$.
That number is the effective sample size. Each run is cut in half, so that one which is still
drifting shows up as two that disagree. R-hat measures that on the values' ranks.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lecturelib._core.data import Array, warn
from lecturelib._core.reading.observations import read_runs
from lecturelib.estimating import _checks as checks
from lecturelib.inputs import Real, Table

_FEWEST_STEPS = 4  # Each half needs a variance.
_FEWEST_EFFECTIVE = 35  # With fewer, two standard errors cover the truth under 9 times in 10.
_FEWEST_OCCURRENCES = 10
_LARGEST_R_HAT = 1.05


@dataclass(frozen=True, repr=False)
class Estimate:
    """What `estimate` found.

    Attributes:
        mean: The mean of all the values.
        standard_error: Its standard error, or `math.inf` if the runs support no error bar.
        effective_size: How many independent values would give as good a mean.
        r_hat: Near 1 if the runs, and the two halves of each, agree.
        doubt: Why there is no error bar, or else empty. A number that cannot be computed is then
            `math.nan`.
    """

    mean: float
    standard_error: float = math.inf
    effective_size: float = math.nan
    r_hat: float = math.nan
    doubt: str = ""

    def __repr__(self) -> str:
        if self.doubt:
            return f"{self.mean:.4g}, with no error bar. {self.doubt}"
        places = 1 - math.floor(math.log10(self.standard_error))  # Two digits of the error.
        style = f".{max(places, 0)}f" if abs(places) < 10 else ".6g"
        bar = f"{self.mean:{style}} ± {self.standard_error:{style}} (standard error)"
        return f"{bar}, effective size {self.effective_size:,.0f}, R-hat {self.r_hat:.2f}"


def estimate(values: Iterable[Real] | Iterable[Iterable[Real]] | Table) -> Estimate:
    """The mean of a run, with a standard error that allows for autocorrelation.

    About 95 times in 100, the true mean is within two standard errors. That assumes that the runs
    have seen every part of the distribution, which no calculation on them can show. Drop the
    burn-in first. The effective size is ArviZ's `ess(method="mean")`, and R-hat is the
    rank-normalized one that is the default of ArviZ and Stan. Of one run, it compares the halves.

    Args:
        values: A number for each step of one run, or a row of them for each of several runs.

    Raises:
        TypeError: If a value is not a real number.
        ValueError: If the runs differ in length, or are over ten times as many as their steps.

    Warns:
        RuntimeWarning: If there is no error bar: the values are constant or not all finite, R-hat
            is over 1.05 and over what chance gives runs so short, the values are correlated or few
            and their effective size is under 35, a run is frozen, the runs move together,
            an event has under 10 effective occurrences, or the tails are too heavy for a variance.

    Examples:
        >>> from lecturelib import MarkovChain
        >>> sticky = MarkovChain([["9/10", "1/10"], ["1/5", "4/5"]])
        >>> found = estimate(sticky.simulate(100_000, 0, rng=1))
        >>> round(found.mean, 2), round(found.standard_error, 3)
        (0.33, 0.004)
    """
    found = _estimate(read_runs(values))
    if found.doubt:
        warn(f"No error bar. {found.doubt}")
    return found


def _estimate(runs: Array) -> Estimate:
    if not np.isfinite(runs).all():
        run, step = np.argwhere(~np.isfinite(runs))[0]
        place = f"Step {step:,} of run {run} is {runs[run, step]}."
        return Estimate(math.nan, doubt=f"{place} Find what made it, and run again.")
    steps = runs.shape[1]
    mean = float(runs.mean()) if runs.size else math.nan
    if steps < _FEWEST_STEPS:
        return Estimate(mean, doubt=f"A run of length {steps} is too short. Run for longer.")
    halves = np.concatenate([runs[:, : steps // 2], runs[:, -(steps // 2) :]])
    if np.ptp(halves) == 0:
        stuck = "The chain may be stuck, or an event too rare to have happened yet."
        return Estimate(mean, doubt=f"The values are constant. {stuck} Run for longer.")

    scale = float(np.ptp(runs))  # In this unit, no square overflows or underflows.
    scaled, pieces = (runs - mean) / scale, (halves - mean) / scale
    rho = _autocorrelations(pieces)
    tau = max(_autocorrelation_time(rho), 1 / math.log10(halves.size))
    size = halves.size / tau
    r_hat = checks.rank_r_hat(halves)
    # There are enough values, and chance explains the correlation of successive ones.
    look_independent = halves.size >= _FEWEST_EFFECTIVE and rho[1] < 2 / math.sqrt(halves.size)

    longer = "Drop a burn-in, run for longer, or change the proposal."
    if checks.move_together(scaled):
        doubt = "The runs move together, so they are not independent. Give each run its own seed. "
        doubt += "If the runs are columns, pass values.T. Of a state's coordinates, take one."
    elif r_hat > _LARGEST_R_HAT and r_hat > checks.r_hat_by_chance(pieces, _within(pieces)):
        doubt = f"The runs or their halves disagree, with R-hat {r_hat:.2f}: too short, or stuck."
        doubt += f" {longer}"
    elif size < _FEWEST_EFFECTIVE and not look_independent:
        doubt = f"The run is too short: its effective size is only {size:.1f}. {longer}"
    elif checks.is_frozen(runs):
        doubt = f"A run is frozen: it stays at one value far longer than is usual for it. {longer}"
    # A value that most steps have is the median, so of an indicator this counts the rarer value.
    elif (occurrences := size * np.mean(runs != np.median(runs))) < _FEWEST_OCCURRENCES:
        doubt = f"The event is too rare: {occurrences:.1f} effective occurrences. Run for longer."
    elif checks.has_heavy_tail(scaled, tau):
        doubt = "The tails are so heavy that the variance may be infinite. Estimate a bounded "
        doubt += "function, such as the chance that a value is above a threshold. If the extreme "
        doubt += "values are all at the start, drop a longer burn-in."
    else:
        return Estimate(mean, scale * float(scaled.std(ddof=1)) / math.sqrt(size), size, r_hat)
    return Estimate(mean, math.inf, size, r_hat, doubt)


def _within(pieces: Array) -> float:
    """The autocorrelation time that the pieces show, each around its own mean."""
    if not np.ptp(pieces, axis=1).any():
        return 1
    return max(_autocorrelation_time(_autocorrelations(pieces - pieces.mean(axis=1)[:, None])), 1)


def _autocorrelations(runs: Array) -> Array:
    """They are measured against the variance of all the runs together."""
    t, means = runs.shape[1], runs.mean(axis=1)
    # The Fourier transform gives every lag at once. Zeros keep the end from wrapping to the start.
    padded = min(k << ((2 * t - 1) // k).bit_length() for k in (1, 3, 5))
    power = sum(
        np.square(np.abs(np.fft.rfft(some - some.mean(axis=1)[:, None], padded))).sum(axis=0)
        for some in np.array_split(runs, min(len(runs), runs.size // 10**5 + 1))
    )
    autocovariance = np.fft.irfft(power, padded)[:t] / runs.size

    within = autocovariance[0] * t / (t - 1)
    rho: Array = 1 - (within - autocovariance) / (autocovariance[0] + means.var(ddof=1))
    rho[0] = 1
    return rho


def _autocorrelation_time(rho: Array) -> float:
    """1 + 2 (ρ₁ + ρ₂ + ...), cut off by Geyer's rule.

    For a reversible chain the sums ρ₀ + ρ₁, ρ₂ + ρ₃, ... are positive and falling. So once an
    estimate is not positive, the rest is noise, and one that rises is lowered.
    """
    pairs = rho[: 2 * max(1, (len(rho) - 1) // 2)].reshape(-1, 2).sum(axis=1)
    k = int(np.argmax(np.append(pairs[:-1], 0) <= 0))
    rest = rho[2 * k] if pairs[k] >= 0 else max(rho[2 * k], 0)
    return float(-1 + 2 * np.minimum.accumulate(pairs[:k]).sum() + rest)
