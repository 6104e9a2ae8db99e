"""The recoloring chain on the proper colorings of a graph.

Start with `_chain`, whose class `ColoringChain` hands each job to one of these modules.

- The graph and one step: `_rule`. Graph files: `_dimacs`.
- At random: `_running`, `_perfect` (coupling from the past) and `_estimating` (the count), whose
  compiled loops are in `_loops`.
- Exactly, on small graphs: `_listing` (and counting), `_states` (the matrix), `_mixing`.
- Proved bounds, on any graph: `_coupling`.
"""

from lecturelib.coloring._chain import ColoringChain
from lecturelib.coloring._dimacs import read_dimacs

__all__ = ["ColoringChain", "read_dimacs"]
