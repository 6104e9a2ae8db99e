"""Coupling from the past, with Huber's bounding chain.

A heat-bath update gives v the first color of a random permutation that no neighbor has. That color
is among the first deg(v) + 1, so only those are drawn. The bounding chain keeps, for each vertex,
a set that holds its color whatever the coloring was at the start.
"""

import warnings

import numpy as np
from numpy.typing import NDArray

from lecturelib._limits import Limit
from lecturelib._progress import batches
from lecturelib.coloring._rule import Coloring, Rule

SHUFFLED = Limit(1_000_000, "colors to shuffle")


def perfect_sample(rule: Rule, rng: np.random.Generator, progress: bool) -> Coloring:
    degree = rule.max_degree
    rule.require_colors(
        degree + 2, "q ≥ Δ + 2", "Perfect sampling", "With fewer, the chain may be reducible."
    )
    SHUFFLED.check(rule.q, "Perfect sampling", "Use .sample.")
    if rule.q <= degree * (degree + 2):
        warnings.warn(
            f"Perfect sampling is proved fast only for q > Δ(Δ + 2) = {degree * (degree + 2)}. "
            f"At q = {rule.q} the sample is still exact, but the wait may be very long. "
            "Stopping slow runs and trying again would bias it.",
            RuntimeWarning,
            stacklevel=3,
        )
    past = rng.integers(2**63, size=2).tolist()
    eras = 1
    while (x := _from_the_past(rule, past, eras, progress)) is None:
        eras *= 2
    return x


def _from_the_past(rule: Rule, past: list[int], eras: int, progress: bool) -> Coloring | None:
    """The coloring at time 0, if the last `eras` stretches of updates leave only one possible."""
    from lecturelib.coloring import _loops

    sets = np.zeros(len(rule.adjacent) + rule.n, np.int64)
    sizes = np.zeros(rule.n, np.int64)
    for batch in batches(eras, progress, size=1, unit="batch"):
        # An era's seed depends only on how long ago it is, so its draws are the same every time.
        seed = np.random.SeedSequence(past, spawn_key=(eras - batch.stop,))
        vertices, picks = _draw_era(rule, np.random.default_rng(seed))
        deck, marks = np.arange(rule.q), np.full((2, rule.q), -1)
        _loops.bound(rule.first, rule.adjacent, sets, sizes, vertices, picks, deck, *marks)
    if (sizes != 1).any():
        return None
    return tuple(sets[rule.first[:-1] + np.arange(rule.n)].tolist())


def _draw_era(rule: Rule, rng: np.random.Generator) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Vertices to update, and for each the first deg(v) + 1 picks of a Fisher–Yates shuffle."""
    # An update takes about this many operations at worst, and an era must end soon for Ctrl-C.
    cost = np.square(rule.degrees + 1).mean()
    vertices = rng.integers(rule.n, size=min(16 * rule.n, 1 + int(2**22 / cost)))
    lengths = rule.degrees[vertices] + 1
    places = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return vertices, rng.integers(places, rule.q)
