"""How often each three characters occur together in a sample of English.

A character is one of 27: the space, which has the number 0, or a letter, from 1 for a to 26 for z.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_CHARACTERS = "_abcdefghijklmnopqrstuvwxyz"  # The file writes a space as _.


def english_triple_counts() -> NDArray[np.int64]:
    r"""How often each triple of consecutive characters occurs in Jane Austen's six novels.

    The text was put in lowercase, and each stretch of anything but the letters a to z became one
    space. The novels are in the public domain. They were taken from Julia Silge's R package
    `janeaustenr` 1.0.0, as Debian 12 ships it in `r-cran-janeaustenr` 1.0.0-1.

    Returns:
        A new $27 \times 27 \times 27$ array, whose entry `[a, b, c]` counts `a` followed by `b`
            and then `c`. The space is 0, and the letters are 1 to 26. Sum over the last axis to
            count pairs, or over the last two to count single characters.

    Examples:
        >>> counts = english_triple_counts()
        >>> t, h, e = (" abcdefghijklmnopqrstuvwxyz".index(letter) for letter in "the")
        >>> print(counts[t, h, e], "of", counts[t, h].sum())
        44890 of 78466
    """
    counts = np.zeros((27, 27, 27), np.int64)
    for line in Path(__file__).with_name("english_triples.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            triple, count = line.split()
            counts[tuple(map(_CHARACTERS.index, triple))] = int(count)
    return counts
