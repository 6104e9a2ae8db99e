"""Chains on infinitely many states: those given by a rule, and the families with a theorem.

- Any rule: `_chain` has the class, `_rows` checks the rule, `_spreading` finds distributions and
  `_sampling` simulates. `_recurrence` names the kinds of chain.
- Birth and death: `_birth_death` and `_reflecting` have the classes, `_rates` their input and
  `_hitting` their formulas.
- The lattice: `_lattice` has the class, and `_polya` counts its paths.
"""

from lecturelib.countable._birth_death import BirthDeathChain
from lecturelib.countable._chain import CountableChain
from lecturelib.countable._lattice import LatticeWalk
from lecturelib.countable._recurrence import Recurrence
from lecturelib.countable._reflecting import ReflectingWalk

__all__ = ["BirthDeathChain", "CountableChain", "LatticeWalk", "Recurrence", "ReflectingWalk"]
