"""Markov chains for a course whose examples run. Pictures are in `lecturelib.plots`."""

from lecturelib.chain import Chain
from lecturelib.coloring import ColoringChain, CountEstimate, read_dimacs
from lecturelib.countable import (
    BirthDeathChain,
    Contraction,
    CountableChain,
    Coupling,
    LatticeWalk,
    Recurrence,
    ReflectingWalk,
    UpdateChain,
    hamming,
)
from lecturelib.english import english_triple_counts
from lecturelib.estimating import Estimate, estimate
from lecturelib.finite import (
    BalanceViolation,
    CommunicatingClass,
    Congestion,
    MarkovChain,
    fit_chain,
    random_walk,
)
from lecturelib.metropolis import (
    MetropolisSample,
    hastings_chain,
    metropolis_chain,
    metropolis_sample,
)
from lecturelib.spins import SpinSystem, hard_core, ising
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
