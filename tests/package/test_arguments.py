import math
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

from lecturelib._core.data.budgets import Limit
from lecturelib._core.data.loops import batches
from lecturelib._core.reading.arguments import read_count, read_eps, read_number


@pytest.mark.parametrize(
    "value", ["-1/4", " -1 / 4 ", "−0.25", "-2.5e-1", Decimal("-0.25"), F(-1, 4), np.str_("-.25")]
)
def test_written_numbers_are_exact(value):
    assert repr(read_number(value, "p")) == "Fraction(-1, 4)"


@pytest.mark.parametrize("value", [1, True, np.True_, np.uint8(1), np.array(1), F(np.int8(1))])
def test_integers_become_fractions_that_cannot_overflow(value):
    assert read_number(value, "p") * 2**70 == 2**70


@pytest.mark.parametrize("value", [0.5, np.float64(0.5), np.float16(0.5), np.array(0.5)])
def test_floats_become_plain_floats(value):
    assert repr(read_number(value, "p")) == "0.5"


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        (math.nan, ValueError, "p is nan"),
        (-math.inf, ValueError, "finite"),
        ("1/0", ValueError, "not a number"),
        ("0,5", ValueError, "not a number"),
        ("", ValueError, "not a number"),
        ("1e-999999999", ValueError, "past the limit"),
        (None, TypeError, "p is None"),
        (1j, TypeError, "real number"),
        ([1], TypeError, "real number"),
    ],
)
def test_what_is_not_a_number_is_named(value, error, message):
    with pytest.raises(error, match=message):
        read_number(value, "p")


def test_whole_numbers():
    assert [repr(read_count(x, "t")) for x in (1e6, "12", np.int8(0))] == ["1000000", "12", "0"]
    for value in (0, 1.5):
        with pytest.raises(ValueError, match=f"q is {value}. Give a whole number, 1 or more"):
            read_count(value, "q", least=1)


@pytest.mark.parametrize("eps", [0.01, "1/100", np.float64(0.01), np.float32(0.01)])
def test_a_tolerance_means_the_decimal_that_was_typed(eps):
    assert read_eps(eps) == F(1, 100)


@pytest.mark.parametrize(
    ("size", "text"),
    [(1001, "1,001"), (10**5000, r"about 10\^5000"), (math.inf, "too many")],
    ids=["small", "huge", "infinite"],
)
def test_a_limit_names_the_size_and_the_remedy(size, text):
    limit = Limit(1000, "states")
    limit.check(1000, "This", "Do that.")
    with pytest.raises(ValueError, match=f"This needs {text} states, .* 1,000. Do that."):
        limit.check(size, "This", "Do that.")


@pytest.mark.parametrize("total", [0, 1, 8, 9])
def test_batches_cover_the_range_once(total):
    found = list(batches(total, False, size=4))
    assert [t for batch in found for t in batch] == list(range(total))
    assert all(1 <= len(batch) <= 4 for batch in found)
