"""Chains on infinitely many states: those given by a rule, and the families with a theorem."""

from lecturelib.countable._birth_death import BirthDeathChain
from lecturelib.countable._chain import CountableChain
from lecturelib.countable._lattice import LatticeWalk
from lecturelib.countable._recurrence import Recurrence
from lecturelib.countable._reflecting import ReflectingWalk

__all__ = ["BirthDeathChain", "CountableChain", "LatticeWalk", "Recurrence", "ReflectingWalk"]
