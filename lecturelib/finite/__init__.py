"""Markov chains on finitely many states."""

from lecturelib.finite._chain import MarkovChain
from lecturelib.finite._distributions import total_variation
from lecturelib.finite._graphs import random_walk
from lecturelib.finite._vector import StateVector

__all__ = ["MarkovChain", "StateVector", "random_walk", "total_variation"]
