"""Chains on infinitely many states: those given by a rule, and the families with a theorem."""

from lecturelib.countable._birth_death import BirthDeathChain, ReflectingWalk
from lecturelib.countable._chain import CountableChain
from lecturelib.countable._lattice import LatticeWalk
from lecturelib.countable._recurrence import Recurrence

__all__ = ["BirthDeathChain", "CountableChain", "LatticeWalk", "Recurrence", "ReflectingWalk"]
