"""Markov chains for a course whose examples run. Pictures are in `lecturelib.plots`."""

from lecturelib.chain import Chain
from lecturelib.coloring._chain import ColoringChain
from lecturelib.coloring._dimacs import read_dimacs
from lecturelib.coloring._estimating import CountEstimate
from lecturelib.countable._birth_death import BirthDeathChain
from lecturelib.countable._chain import CountableChain, Recurrence
from lecturelib.countable._coupling import Contraction, Coupling, hamming
from lecturelib.countable._lattice import LatticeWalk
from lecturelib.countable._reflecting import ReflectingWalk
from lecturelib.countable._update import UpdateChain
from lecturelib.english import english_triple_counts
from lecturelib.estimating._estimate import Estimate, estimate
from lecturelib.finite._balance import BalanceViolation
from lecturelib.finite._chain import MarkovChain, random_walk
from lecturelib.finite._congestion import Congestion
from lecturelib.finite._fitting import fit_chain
from lecturelib.finite._structure import CommunicatingClass
from lecturelib.metropolis import (
    MetropolisSample,
    hastings_chain,
    metropolis_chain,
    metropolis_sample,
)
from lecturelib.spins._system import SpinSystem, hard_core, ising
from lecturelib.vector import StateVector, total_variation

__all__ = [
    "BalanceViolation",
    "BirthDeathChain",
    "Chain",
    "ColoringChain",
    "CommunicatingClass",
    "Congestion",
    "Contraction",
    "CountEstimate",
    "CountableChain",
    "Coupling",
    "Estimate",
    "LatticeWalk",
    "MarkovChain",
    "MetropolisSample",
    "Recurrence",
    "ReflectingWalk",
    "SpinSystem",
    "StateVector",
    "UpdateChain",
    "english_triple_counts",
    "estimate",
    "fit_chain",
    "hamming",
    "hard_core",
    "hastings_chain",
    "ising",
    "metropolis_chain",
    "metropolis_sample",
    "random_walk",
    "read_dimacs",
    "total_variation",
]
