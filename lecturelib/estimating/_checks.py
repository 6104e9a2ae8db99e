"""Signs that some runs support no error bar. `tau` is their autocorrelation time."""

import math
import sys
from statistics import NormalDist

import numpy as np

from lecturelib._core.data import Array


def rank_r_hat(pieces: Array) -> float:
    """The larger R-hat of the values' ranks, and of the ranks of their distances from the median.

    The first shows pieces that lie apart, and the second unequal spreads.
    """
    (count, n), values = pieces.shape, np.sort(pieces).ravel()
    piece, found = np.arange(count, dtype=np.int32).repeat(n), 0.0
    for _ in range(2):
        order = values.argsort(kind="stable")  # This merges what is in order already.
        values, piece = values[order], piece[order]
        scores = _normal_scores(values)
        means = np.bincount(piece, scores) / n
        W, B = np.square(scores - means[piece]).sum() / (count * (n - 1)), means.var(ddof=1)
        # The spread of all the pieces together, over the spread within one.
        r_hat = math.sqrt((n - 1) / n + B / W) if W > 1e-20 else math.inf if B > 1e-20 else 0
        found = max(found, r_hat)
        values = abs(values - (values[len(values) // 2 - 1] + values[len(values) // 2]) / 2)
    return found


def _normal_scores(values: Array) -> Array:
    """The normal quantile of each sorted value's rank. Ties share their mean rank."""
    ends = np.flatnonzero(np.r_[True, values[1:] != values[:-1], True])
    shares = (ends[:-1] + ends[1:] + 1 / 4) / (2 * len(values) + 1 / 2)
    if len(shares) <= 200_000 and "scipy.special" not in sys.modules:  # Done before it would load.
        shares[:] = list(map(NormalDist().inv_cdf, shares.tolist()))
    else:
        from scipy.special import ndtri

        ndtri(shares, out=shares)
    return shares if len(shares) == len(values) else shares.repeat(np.diff(ends))


def move_together(runs: Array) -> bool:
    """Whether the runs rise and fall at the same times, by more than chance would make them.

    At each frequency, independent runs have unrelated phases. A period that they share, as those of
    a periodic chain do, shows at only a few frequencies.
    """
    runs = runs[np.ptp(runs[:, -4096:], axis=1) > 0, -4096:]
    if (m := len(runs)) < 2:
        return False
    tapered = (runs - runs.mean(axis=1, keepdims=True)) * np.hanning(runs.shape[1])
    phases, noise = np.sign(np.fft.rfft(tapered)[:, 1:]), math.sqrt(2 / (runs.shape[1] // 2))
    # Copies agree with their neighbors. A common seed or cause shows in the sum of all the runs.
    adjacent = (phases[:-1] * phases[1:].conj()).real.mean()
    overall = np.median(abs(phases.sum(axis=0)) ** 2) / m
    return bool(adjacent > max(0.05, 4 * noise / math.sqrt(m - 1)) or overall > 1.2 + 6 * noise)


def r_hat_by_chance(pieces: Array, tau: float) -> float:
    """How high R-hat gets for healthy pieces this short. `tau` is measured within each piece.

    It is 1 unless the runs start at typical values, since a burn-in is no chance.
    """
    (count, n), first = pieces.shape, pieces[: len(pieces) // 2, 0]
    if abs(first.mean() - pieces.mean()) > 3.5 * pieces.std() / math.sqrt(len(first)):
        return 1
    return min(math.sqrt(1 + (2 + 8 / math.sqrt(count - 1)) * tau / n), 1.25)


def is_frozen(runs: Array) -> bool:
    """Whether some run keeps one value for a tenth of its length, and far longer than is usual."""
    m, t = runs.shape
    changes = np.diff(runs, prepend=np.nan) != 0
    stays = np.sort(np.diff(np.flatnonzero(changes), append=runs.size))
    usual = stays[max(len(stays) - m - 1, 0)]  # Each run may have frozen once.
    return bool(stays[-1] > max(t / 10, 20, 8 * usual))


def has_heavy_tail(runs: Array, tau: float) -> bool:
    """Whether a few values make up the variance, and a tail falls like 1/x² or more slowly."""
    values, squares = runs.ravel(), runs.ravel() ** 2
    if squares.sum() ** 2 > 20 * max(tau, 1) * (squares @ squares):
        return False
    length = int(min(len(values) / 5, 3 * math.sqrt(len(values) * max(tau, 1))))
    for side in values, -values:
        cut, *tail = np.sort(np.partition(side, -length - 1)[-length - 1 :])
        excess = np.array([x - cut for x in tail if x > cut])
        if len(np.unique(excess)) >= 10 and _pareto_shape(excess) > 1 / 2:
            return True
    return False


def _pareto_shape(excess: Array) -> float:
    """The k of a tail like x^(-1/k), from sorted excesses, by Zhang and Stephens' estimator."""
    n, grid = len(excess), np.arange(0.5, 30 + math.isqrt(len(excess)))
    rates = 1 / excess[-1] + (1 - np.sqrt(len(grid) / grid)) / (3 * excess[n // 4])
    shapes = np.log1p(-rates[:, None] * excess).mean(axis=1)
    likelihoods = n * (np.log(-rates / shapes) - shapes - 1)
    rate = np.average(rates, weights=np.exp(likelihoods - likelihoods.max()))
    return float(np.log1p(-rate * excess).mean())
