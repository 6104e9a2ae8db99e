"""The recoloring chain on the proper colorings of a graph.

Start with `_chain`, which has the class `ColoringChain` and the rule of one step.

- On any graph: `_coupling` (the bounds), `_perfect` (coupling from the past) and `_estimating`.
- Exactly, on small graphs: `_counting` and `_mixing`.
- Graph files: `_dimacs`.
"""

# What the other parts of the package build on.
from lecturelib.coloring._chain import ColoringChain

__all__ = ["ColoringChain"]
