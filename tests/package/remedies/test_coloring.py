"""Advice from the recoloring chain and the DIMACS reader."""

import math
import tempfile
from collections import Counter
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np

from lecturelib import ColoringChain, read_dimacs
from tests.package.remedies.support import Case, each, near

EDGE, TRIANGLE = nx.path_graph("ab"), nx.complete_graph(3)
PAIR = ColoringChain(EDGE, 3)
CROSSED = nx.Graph()  # A path, in an order that makes the greedy coloring use three colors.
CROSSED.add_nodes_from("adbc")
nx.add_path(CROSSED, "abcd")
LOOPED = nx.Graph([("a", "b"), ("a", "a")])


def complete(n, q):
    return ColoringChain(nx.complete_graph(n), q)


def cycle(n, q):
    return ColoringChain(nx.cycle_graph(n), q)


def is_proper(graph, x):
    color = dict(zip(graph, x, strict=True))
    return all(color[v] != color[w] for v, w in graph.edges)


def uniform_on_an_edge(draw, q):
    seen = Counter(draw(ColoringChain(EDGE, q), seed) for seed in range(300))
    return near({x: n / 300 for x, n in seen.items()},
                {x: 1 / q / (q - 1) for x in product(range(q), repeat=2) if x[0] != x[1]},
                margin=0.07)  # fmt: skip


def estimates(chain, count, eps=0.1, **options):
    return near(chain.estimate_count(eps, rng=0, **options).value / count, 1, 3 * eps)


def meet(chain, x, y, steps=5000):
    distances = chain.couple(x, y, steps, rng=0)
    return distances[0] == np.not_equal(x, y).sum() and distances[-1] == 0


def without_loops(message):
    graph = LOOPED.copy()
    message.run("graph.remove_edges_from(list(nx.selfloop_edges(graph)))", graph=graph, nx=nx)
    return ColoringChain(graph, 3).count() == 6


def coloring(words, bad, *mended):
    follows = [lambda m, new=new: PAIR.step(new, "a", 2) == (2, 1) for new in mended]
    return Case(words, lambda: PAIR.step(bad, "a", 2), *follows)


def path_bound(n, q, delta, eps=0.25):
    return math.ceil(n * q / (q - 2 * delta) * (math.log(n) - math.log(eps)))


def listing(graph, q, count, **options):
    """A sample must be proper, and the count must be the known one."""
    draw = "sample" if q > 2 * max(d for _, d in graph.degree) else "run"
    arguments = (1000,) * (draw == "run")
    return Case(
        f"Use .{draw} to draw some, or .count to count them",
        lambda: ColoringChain(graph, q).colorings(),
        lambda m: is_proper(graph, getattr(ColoringChain(graph, q), draw)(*arguments, rng=0)),
        lambda m: ColoringChain(graph, q).count() == count,
        **options,
    )


def pinned(n, free):
    """With two colors a path has two colorings, and each free vertex doubles them."""
    return nx.disjoint_union(nx.path_graph(n), nx.empty_graph(free))


def star(leaves, q):
    return ColoringChain(nx.star_graph(leaves), q)


CHAINS = [
    Case("has a loop", lambda: ColoringChain(LOOPED, 3), without_loops),
    Case("Give a smaller q", lambda: ColoringChain(EDGE, 10**10),
         lambda m: ColoringChain(EDGE, 10**9).count() == 10**9 * (10**9 - 1)),
    coloring("the whole numbers 0 to 2", (0, 3), (0, 1)),
    coloring("Give one to every vertex", {"a": 0}, {"a": 0, "b": 1}),
    coloring("The vertices are 'a', 'b'", {0: 0, 1: 1}, {"a": 0, "b": 1}),
    coloring("a tuple or list of colors", "01", (0, 1), [0, 1], {"b": 1, "a": 0}),
    coloring("one color for each of the 2 vertices", (0,), (0, 1)),
    Case("such as .greedy()", lambda: PAIR.run(9, (0, 0)),
         lambda m: uniform_on_an_edge(lambda c, seed: c.run(30, c.greedy(), rng=seed), 3)),
    Case("Use q > Δ = 2, or find a coloring and pass it as start",
         lambda: ColoringChain(CROSSED, 2).run(9),
         lambda m: is_proper(CROSSED, ColoringChain(CROSSED, 3).run(9, rng=0)),
         lambda m: ColoringChain(CROSSED, 2).run(9, (0, 1, 1, 0), rng=0) == (0, 1, 1, 0)),
    Case("Any q > Δ = 2 has one", complete(3, 2).markov_chain,
         lambda m: len(complete(3, 3).markov_chain()) == 6),
    Case("Use q ≥ 3. With fewer, .run(steps)", ColoringChain(EDGE, 2).sample,
         lambda m: uniform_on_an_edge(lambda c, seed: c.sample(rng=seed), 3),
         lambda m: is_proper(EDGE, ColoringChain(EDGE, 2).run(9, rng=0))),
    Case("Use q ≥ 3. With fewer, the chain may be reducible", ColoringChain(EDGE, 2).perfect_sample,
         lambda m: uniform_on_an_edge(lambda c, seed: c.perfect_sample(rng=seed), 4)),
    Case("The sample is still exact", PAIR.perfect_sample),
    Case("Use .sample", ColoringChain(EDGE, 10**7).perfect_sample,
         lambda m: near(np.mean([ColoringChain(EDGE, 10**7).sample(rng=k) for k in range(200)]),
                        5e6, 0.1)),
    Case("Use q ≥ 5. On a small or thin graph, use .count", complete(3, 4).estimate_count,
         lambda m: estimates(complete(3, 5), 60), lambda m: complete(3, 4).count() == 24),
    Case('Use q ≥ 5. Or use proof="path"', lambda: PAIR.mixing_bound(proof="basic"),
         lambda m: ColoringChain(EDGE,
                                 5).mixing_bound(proof="basic") == math.ceil(10 * math.log(8)),
         lambda m: PAIR.mixing_bound(proof="path") == path_bound(2, 3, 1)),
    Case(".mixing_time gives the exact value", lambda: complete(3, 3).mixing_bound(proof="path"),
         lambda m: complete(3, 3).mixing_time() == math.inf),  # No vertex has a free color.
    Case('Choose "basic", "refined" or "path"', lambda: PAIR.mixing_bound(proof="best"),
         lambda m: PAIR.mixing_bound(proof="path") == path_bound(2, 3, 1)),
    Case('Use .mixing_bound(eps, proof="path") for less', lambda: PAIR.mixing_time(1e-300),
         lambda m: PAIR.mixing_bound(1e-300, proof="path") == path_bound(2, 3, 1, 1e-300),
         # The colorings form a hexagon, whose second eigenvalue is 5/6.
         lambda m: PAIR.mixing_time(1e-290) == math.ceil(math.log(1.5e-290, 5 / 6))),
    Case("Use swap=False", lambda: PAIR.drift((0, 1), (1, 0), swap=True),
         lambda m: PAIR.drift((0, 1), (1, 0), swap=False) == F(-2, 6)),  # Color 2, at either end.
    Case("Use .couple, which draws them", lambda: ColoringChain(EDGE, 10**8).moves((0, 1), (1, 0)),
         lambda m: meet(ColoringChain(EDGE, 10**8), (0, 1), (1, 0))),
    Case("Take fewer steps", lambda: PAIR.couple((0, 1), (1, 0), 10**9),
         lambda m: meet(PAIR, (0, 1), (1, 0))),
    Case("Use .run, which keeps one", lambda: cycle(10**4, 3).simulate(10**5),
         lambda m: is_proper(nx.cycle_graph(10**4), cycle(10**4, 3).run(10**5, rng=0))),
    Case("Use .run with fewer steps", lambda: PAIR.run(10**12),
         lambda m: uniform_on_an_edge(lambda c, seed: c.run(30, rng=seed), 3)),
    Case("Give a larger eps or a smaller graph", lambda: complete(3, 5).estimate_count(1e-7),
         lambda m: estimates(complete(3, 5), 60), lambda m: PAIR.estimate_count(1e-7).value == 6),
    Case("Pass progress=True to watch it, or stop it and give a larger eps",
         lambda: complete(3, 5).estimate_count(1e-5),
         lambda m: estimates(complete(3, 5), 60, progress=True)),
    # Here and in the next, eps hardly counts.
    Case("Give fewer colors or a smaller graph", lambda: complete(3, 10**9).estimate_count(0.9),
         lambda m: estimates(complete(3, 100), 100 * 99 * 98),
         lambda m: ColoringChain(EDGE, 10**9).estimate_count().value == 10**9 * (10**9 - 1)),
    Case("give more colors or a smaller graph", lambda: star(20_000, 40_001).sample(),
         lambda m: is_proper(nx.star_graph(20_000), star(20_000, 80_000).sample(rng=0)),
         lambda m: is_proper(nx.star_graph(20), star(20, 40_001).sample(rng=0))),
    listing(EDGE, 2000, 2000 * 1999),
    listing(nx.cycle_graph(30), 4, 3**30 + 3),
    listing(nx.star_graph(2), 101, 101 * 100**2),
    listing(nx.complete_bipartite_graph(2, 19), 3, 3 * 2**19 + 6),
    *(
        Case("or .count to count them", lambda n=n: ColoringChain(nx.empty_graph(n), 1).colorings(),
             lambda m, n=n: ColoringChain(nx.empty_graph(n), 1).count() == 1, slow=True)
        for n in (100_000, 100_001)
    ),
    listing(pinned(1000, 18), 2, 2**19, slow=True),
    Case('Use .mixing_bound(proof="path") for a bound, or .sample',
         ColoringChain(EDGE, 500).mixing_time,
         lambda m: ColoringChain(EDGE, 500).mixing_bound(proof="path") == path_bound(2, 500, 1),
         lambda m: is_proper(EDGE, ColoringChain(EDGE, 500).sample(rng=0))),
    Case("Use .couple to watch the chain mix", cycle(30, 4).mixing_time,
         lambda m: meet(cycle(30, 4), (0, 1) * 15, (2, 3) * 15, 10**5)),
    Case("Use .mixing_time or .tv_distances", complete(1, 4000).markov_chain,
         lambda m: complete(1, 4000).mixing_time() == 1,
         lambda m: near(complete(1, 4000).tv_distances(1), [3999 / 4000, 0], margin=1e-12)),
    Case("Use .tv_distances with one start and fewer steps", lambda: PAIR.tv_distances(10**7),
         lambda m: near(PAIR.tv_distances(1, (0, 1)), [5 / 6, 1 / 2])),
    Case("Use .estimate_count", ColoringChain(nx.complete_bipartite_graph(14, 14), 29).count,
         lambda m: estimates(ColoringChain(nx.complete_bipartite_graph(14, 14), 29), sum(
             # One side uses exactly k colors, and the other side avoids them.
             math.comb(29, k) * (29 - k) ** 14
             * sum((-1) ** j * math.comb(k, j) * (k - j) ** 14 for j in range(k + 1))
             for k in range(15))), slow=True),
    Case("Count a smaller graph", ColoringChain(nx.grid_2d_graph(30, 30), 8).count,
         lambda m: ColoringChain(nx.grid_2d_graph(2, 30), 8).count() == 8 * 7 * 43**29, slow=True),
]  # fmt: skip


def read(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.col")
        path.write_text(text)
        return read_dimacs(path)


def dimacs(words, bad, mended="p edge 3 2\ne 1 2\ne 2 3"):
    return Case(words, lambda: read(bad), lambda m: list(read(mended).edges) == [(1, 2), (2, 3)])


FILES = [
    dimacs('Add the line "p edge VERTICES EDGES"', "c nothing"),
    dimacs('expected the header "p edge VERTICES EDGES"', "e 1 2\ne 2 3"),
    dimacs('an edge such as "e 1 2"', "p edge 3 2\n1 2\ne 2 3"),
    dimacs("The vertices are 1..3", "p edge 3 2\ne 0 1\ne 1 2"),
    dimacs('delete the "f" lines', "p edge 3 2\nf 1 1\ne 1 2\ne 2 3"),
    dimacs("Check that it is complete", "p edge 3 2\ne 1 2"),
    dimacs("Correct it, or read a smaller graph", "p edge 30000000 2\ne 1 2\ne 2 3"),
    dimacs("Correct it, or read a smaller graph", "p edge 3 20000000\ne 1 2\ne 2 3"),
    Case("Dropped the loop", lambda: read("p edge 1 1\ne 1 1")),
]

CASES = CHAINS + FILES


@each(CASES)
def test_the_remedy_works(case):
    case.check()
