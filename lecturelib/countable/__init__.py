"""Chains given by a rule, their couplings, and the infinite families with a theorem.

Start with `_reflecting`, the walk on 0, 1, 2, ... of the lecture. `_birth_death` lets its
probabilities vary, `_lattice` is the walk of Pólya's theorem, and `_chain` takes any rule.
`_update` makes a rule from random moves, and `_coupling` runs two copies of a chain together.
`_path_coupling` turns a coupling into a bound. `_vertices` is what the colorings and the spin
systems share.
"""

# What the other parts of the package build on.
from lecturelib.countable._update import UpdateChain
from lecturelib.countable._vertices import VertexChain

__all__ = ["UpdateChain", "VertexChain"]
