import networkx as nx
import numpy as np
import pytest

from lecturelib import ColoringChain, MarkovChain, plots, random_walk
from tests.package.plots.artists import places, texts, triangle


def test_entries_stand_in_their_row_and_column():
    chain = triangle()
    ax = plots.matrix(chain)
    written = {(i, j): text for (j, i), text in zip(places(ax), texts(ax), strict=True)}
    assert written == {(i, j): str(chain.matrix[i, j]) for i, j in np.ndindex(3, 3)}
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b", "c"]
    assert ax.yaxis_inverted()


def test_tints_grow_with_the_entries_and_only_a_zero_is_blank():
    (squares,) = plots.matrix(MarkovChain([[1.0, 1e-17], [1, 0]])).collections
    centers = [path.vertices[:4].mean(axis=0) for path in squares.get_paths()]
    assert np.array(centers) == pytest.approx(np.array([(0, 0), (1, 0), (0, 1)]))
    one, tiny, other_one = squares.get_facecolors()[:, 3]
    assert 0.05 < tiny < one == other_one


def test_a_large_matrix_is_an_image_with_a_scale():
    P = np.random.default_rng(1).dirichlet(np.ones(50), 50)
    ax = plots.matrix(MarkovChain(P))
    assert texts(ax) == []
    assert ax.images[0].get_array().data == pytest.approx(P)
    assert ax.child_axes[0].get_ylim() == pytest.approx((0, P.max()))


def test_hundreds_of_states_are_named_at_round_steps():
    ax = plots.matrix(random_walk(nx.cycle_graph(range(1000, 1600))))
    for axis in (ax.xaxis, ax.yaxis):
        assert list(axis.get_ticklocs()) == list(range(0, 600, 100))
        assert [int(label.get_text()) for label in axis.get_ticklabels()] == list(
            range(1000, 1600, 100)
        )


def test_moves_on_a_path_whose_middle_differs():
    ax = plots.move_grid(ColoringChain(nx.path_graph("uvw"), 3), (0, 1, 0), (0, 2, 0))
    good, bad, neutral = ({("uvw"[int(v)], c) for c, v in marks.get_xydata()} for marks in ax.lines)
    assert good == {("v", 1), ("v", 2)}
    assert bad == {("u", 1), ("u", 2), ("w", 1), ("w", 2)}
    assert neutral == {("u", 0), ("v", 0), ("w", 0)}
    assert len({marks.get_marker() for marks in ax.lines}) == 3


def test_the_key_counts_kinds_that_do_not_occur():
    ax = plots.move_grid(ColoringChain(nx.cycle_graph(4), 9), (0, 1, 0, 1), (0, 1, 0, 1))
    assert [text.get_text() for text in ax.get_legend().texts] == ["0 good", "0 bad", "36 neutral"]


def test_too_large_a_table_is_refused():
    with pytest.raises(ValueError, match="2,001 states, past the limit"):
        plots.matrix(random_walk(nx.cycle_graph(2001)))
    with pytest.raises(ValueError, match="41 colors, past the limit"):
        plots.move_grid(ColoringChain(nx.path_graph(2), 41), (0, 1), (1, 0))
