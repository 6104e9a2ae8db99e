"""Spin systems, such as the hard-core and Ising models.

Start with `_system`, which has the class `SpinSystem`. `_moves` has its rows, `_heat_bath` runs it,
`_influence` bounds its mixing time, `_perfect` samples it exactly, and `_partition` sums its
weights. `_model` holds what the user gave.
"""

# What the other parts of the package build on.
from lecturelib.spins._system import SpinSystem, model_of

__all__ = ["SpinSystem", "model_of"]
