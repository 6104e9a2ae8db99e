"""The recoloring chain on the proper colorings of a graph."""

from lecturelib.coloring._chain import ColoringChain
from lecturelib.coloring._dimacs import read_dimacs

__all__ = ["ColoringChain", "read_dimacs"]
