"""Markov chains on finitely many states.

Start with `_chain`, which has the class `MarkovChain`. Its theory is in `_structure` (classes and
periods), `_stationary`, `_balance`, `_hitting`, `_mixing`, `_bottlenecks`, `_congestion` and
`_variance`. `_fitting` makes a chain from data.
"""

# What the other parts of the package build on.
from lecturelib.finite._chain import MarkovChain, chain_of, parts_of

__all__ = ["MarkovChain", "chain_of", "parts_of"]
