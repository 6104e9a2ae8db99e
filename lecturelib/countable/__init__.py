"""Chains on infinitely many states: those given by a rule, and the families with a theorem.

Start with `_reflecting`, the walk on 0, 1, 2, ... of the lecture. `_birth_death` lets its
probabilities vary, `_lattice` is the walk of Pólya's theorem, and `_chain` takes any rule.
"""

from lecturelib.countable._birth_death import BirthDeathChain
from lecturelib.countable._chain import CountableChain, Recurrence
from lecturelib.countable._lattice import LatticeWalk
from lecturelib.countable._reflecting import ReflectingWalk

__all__ = ["BirthDeathChain", "CountableChain", "LatticeWalk", "Recurrence", "ReflectingWalk"]
