"""The reference page states every size limit."""

import pkgutil
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

from lecturelib._limits import Limit

import lecturelib

PAGE = Path(__file__).parents[1] / "docs/reference/limits.md"
SCALES = {"": 1, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def declared():
    """Each limit once, however many modules import it."""
    names = (module.name for module in pkgutil.walk_packages(lecturelib.__path__, "lecturelib."))
    modules = [import_module(name) for name in names if "._docs" not in name]
    values = (value for module in modules for value in vars(module).values())
    return list({id(value): value for value in values if isinstance(value, Limit)}.values())


def stated():
    """How often each number appears in the table's middle column."""
    rows = [line.split("|") for line in PAGE.read_text("utf-8").splitlines() if "|" in line]
    assert {len(row) for row in rows} == {5}
    numbers = re.findall(r"(\d+(?:,\d{3})*) ?(\w+illion)?", " | ".join(row[2] for row in rows))
    return Counter(int(digits.replace(",", "")) * SCALES[scale] for digits, scale in numbers)


def test_every_limit_is_on_the_page():
    limits = declared()
    missing = Counter(limit.most for limit in limits) - stated()
    assert limits
    assert [limit for limit in limits if limit.most in missing] == []
