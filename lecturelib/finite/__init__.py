"""Markov chains on finitely many states.

Start with `_chain`, whose class `MarkovChain` hands each job to one of these modules.

- Input: `_reading` (matrices), `_checking` (row sums), `_graphs`, `_distributions`, `_weights`.
- Data: `_states` (labels), `_moves` (nonzero entries), `_numbers`, `_vector`, `_display`.
- Theory: `_structure` (classes), `_stationary`, `_balance`, `_hitting`, `_powers`, `_mixing`,
  `_spectrum`.
- Linear equations: `_solving` chooses `_exact`, `_dense` or `_sparse`, whose loops are in
  `_elimination`.
- Random paths: `_simulating` runs the loops of `_alias`, or their copies in `_compiled`.
"""

from lecturelib.finite._chain import MarkovChain
from lecturelib.finite._distributions import total_variation
from lecturelib.finite._graphs import random_walk
from lecturelib.finite._vector import StateVector

__all__ = ["MarkovChain", "StateVector", "random_walk", "total_variation"]
