"""Chains given by a rule, their couplings, and the infinite families with a theorem.

Start with `_reflecting`, the walk on 0, 1, 2, ... of the lecture. `_birth_death` lets its
probabilities vary, `_lattice` is the walk of Pólya's theorem, and `_chain` takes any rule.
`_update` makes a rule from random moves, and `_coupling` runs two copies of a chain together.
`_path_coupling` turns a coupling into a bound. `_vertices` is what the colorings and the spin
systems share.
"""

from lecturelib.countable._birth_death import BirthDeathChain
from lecturelib.countable._chain import CountableChain, Recurrence
from lecturelib.countable._coupling import Contraction, Coupling, hamming
from lecturelib.countable._lattice import LatticeWalk
from lecturelib.countable._reflecting import ReflectingWalk
from lecturelib.countable._update import UpdateChain
from lecturelib.countable._vertices import VertexChain

__all__ = [
    "BirthDeathChain",
    "Contraction",
    "CountableChain",
    "Coupling",
    "LatticeWalk",
    "Recurrence",
    "ReflectingWalk",
    "UpdateChain",
    "VertexChain",
    "hamming",
]
