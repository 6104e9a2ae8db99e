"""Markov chains on finitely many states.

Start with `_chain`, which has the class `MarkovChain`. Its theory is in `_structure` (classes and
periods), `_stationary`, `_balance`, `_hitting`, `_mixing`, `_bottlenecks`, `_congestion` and
`_variance`. `_fitting` makes a chain from data.
"""

from lecturelib.finite._balance import BalanceViolation
from lecturelib.finite._chain import MarkovChain, chain_of, parts_of, random_walk
from lecturelib.finite._congestion import Congestion
from lecturelib.finite._fitting import fit_chain
from lecturelib.finite._structure import CommunicatingClass

__all__ = [
    "BalanceViolation",
    "CommunicatingClass",
    "Congestion",
    "MarkovChain",
    "chain_of",
    "fit_chain",
    "parts_of",
    "random_walk",
]
