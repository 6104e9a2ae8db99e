"""Print the tables of docs/reference/performance.md.

uv run --group peers python -m tests.benchmarks

With words after it, it prints only the waits whose names have one of them.
"""

import os
import subprocess
import sys
import timeit
from importlib.metadata import version
from itertools import groupby

WORKED_EXAMPLE = """
import sys
import networkx as nx
from lecturelib import metropolis_chain
chain = metropolis_chain(nx.complete_graph("abc"), ["1/2", "1/3", "1/6"])
assert str(chain["a", "b"]) == "2/9" and str(chain.stationary()["c"]) == "1/6"
assert "numba" not in sys.modules
"""


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def head(*cells):
    print()
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))


def first_answer():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", WORKED_EXAMPLE]
    return min(timeit.repeat(lambda: subprocess.run(command, check=True), number=1, repeat=7))


def duration(seconds):
    scale, unit = (10**6, "µs") if seconds < 0.001 else (1000, "ms")
    return f"{float(f'{scale * seconds:.3g}'):,g} {unit}"


def show(races):
    head("Work", "lecturelib", "Peer", "Ratio")
    for race in races:
        times = race.times()
        ours, theirs = map(duration, times)
        row(race.work, ours, f"{race.peer}, {theirs}", f"{times[1] / times[0]:.1f}×")


def main():
    # The libraries read these once, as they load.
    for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    from tests.benchmarks import larger, waits

    words = sys.argv[1:] or [""]
    chosen = [(work, job) for work, job in waits.jobs().items() if any(w in work for w in words)]
    for _, topic in groupby(chosen, key=lambda item: item[1][1].__module__):
        head("Work", "lecturelib", "Peer", "Ratio", "Memory")
        for work, (peer, *_) in topic:
            ours, theirs, peak = waits.measure(work)
            times = duration(ours), f"{peer}, {duration(theirs)}", f"{theirs / ours:.1f}×"
            row(work, *times, f"{peak / 1e9:.1f} GB")
    if sys.argv[1:]:
        return

    print(
        *(
            f"{name} {version(name)}"
            for name in ("numpy", "numba", "quantecon", "sympy", "arviz-stats", "dwave-samplers")
        )
    )
    print(f"From a new interpreter to the worked example's answer: {first_answer():.2f} s")
    # Before the races: on Linux a child's peak memory starts from its parent's.
    head("Work", "Time", "Memory")
    for work in larger.CASES:
        row(work, *larger.measure(work))

    from tests.benchmarks import everyday, races

    for module in races, everyday:
        show(module.races())

    from tests.benchmarks import methods

    head("Work", "Time", "The other method", "Its time")
    for cells in methods.rows():
        row(*cells)


if __name__ == "__main__":
    main()
