"""Walker's alias method: one uniform draw and one look-up for each step.

A state with d moves has d cells, equally likely. A cell gives its own move with probability `cut`,
and otherwise its alias. Both are always moves of that state, so no step has probability zero.
These loops run as they stand for a short simulation, and compiled for a long one.
"""

import numpy as np

from lecturelib.finite._numbers import Array

CELL = np.dtype([("cut", np.float64), ("own", np.uint32), ("alias", np.uint32)])


def fill_cells(starts: Array, targets: Array, values: Array, cells: Array) -> None:
    for i in range(len(starts) - 1):
        first, last = starts[i], starts[i + 1]
        for k in range(first, last):
            cells[k]["cut"] = values[k] * (last - first)
            cells[k]["own"] = cells[k]["alias"] = targets[k]
        # Top up each short cell from a tall one, which may then be short itself.
        tall = first
        for k in range(first, last):
            short = k
            while short <= k and cells[short]["cut"] < 1:
                while tall < last and cells[tall]["cut"] < 1:
                    tall += 1
                if tall == last:
                    break
                cells[short]["alias"] = targets[tall]
                cells[tall]["cut"] -= 1 - cells[short]["cut"]
                short = tall


def walk(starts: Array, cells: Array, ahead: Array, state: int, draws: Array, path: Array) -> None:
    """Leave each state by the move drawn `ahead` for it, and draw the move for its next visit.

    No step then waits for its own look-up, so in a large table many look-ups overlap.
    """
    for t in range(len(draws)):
        i = np.uint32(state)
        first = starts[i]
        spot = draws[t] * (starts[i + 1] - first)
        k = int(spot)
        cell = cells[np.uint32(first + k)]
        own, alias, stays = cell["own"], cell["alias"], spot - k < cell["cut"]
        path[t] = state = ahead[i]
        ahead[i] = alias ^ ((own ^ alias) * np.uint32(stays))  # A branch would be mispredicted.
