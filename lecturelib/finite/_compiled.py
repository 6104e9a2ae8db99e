"""The loops of the alias method, compiled."""

from numba import njit

from lecturelib.finite import _alias

fill_cells = njit(cache=True)(_alias.fill_cells)
walk = njit(cache=True)(_alias.walk)
