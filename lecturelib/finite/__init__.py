"""Markov chains on finitely many states.

Start with `_chain`, which has the class `MarkovChain`. Its theory is in `_structure` (classes and
periods), `_stationary`, `_balance`, `_hitting` and `_mixing`. Its answers are in a `_vector`.
"""

from lecturelib.finite._chain import MarkovChain, random_walk
from lecturelib.finite._mixing import total_variation
from lecturelib.finite._vector import StateVector

__all__ = ["MarkovChain", "StateVector", "random_walk", "total_variation"]
