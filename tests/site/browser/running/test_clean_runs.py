"""Nothing that one run does reaches the next, and a mistake is shown as an error."""

import pytest

from tests.site.browser.running.support import parts, press, run_code, type_code
from tests.site.course import slow_except

IMPORTS = "import json, math, random, sys\nfrom fractions import Fraction\n"
PLOT = "import matplotlib.pyplot as plt\n"
# Each slip, the right code, and what that shows.
SLIPS = {
    "seed": ("random.seed = 42", "random.seed(42)\nprint('seeded')", "seeded"),
    "constant": ("math.pi = 3\n1 / 0", "print(round(math.pi, 2))", "3.14"),
    "class": ("Fraction.__str__ = None", "print(Fraction(1, 2))", "1/2"),
    "deleted": ("del math.e\nsetattr(math, 'tau', 0)", "print(math.tau > math.e)", "True"),
    "the runner's own": ("json.dumps = sys.stdout = None", "print(json.dumps(1))", "1"),
    "label": (f"{PLOT}plt.xlabel = 'step'", f"{PLOT}plt.xlabel('step')", "figure"),
    "close": (f"{PLOT}plt.plot([1])\nplt.close = 'all'", f"{PLOT}plt.plot([1])", "figure"),
    "late module": (
        "import numpy as np\nnp.random.seed = 1",
        "import numpy as np\nprint(np.random.seed(1))",
        "None",
    ),
}


def pythons(page):
    return [worker for worker in page.workers if worker.url.endswith("run/worker.js")]


@pytest.mark.parametrize("name", slow_except(SLIPS, "seed"))
def test_a_slip_is_undone_in_the_same_python(block, name):
    slip, right, shown = SLIPS[name]
    run_code(block, IMPORTS + slip)
    before = pythons(block.page)
    assert run_code(block, IMPORTS + right) == [shown]
    assert pythons(block.page) == before != []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        (PLOT + r"plt.title(r'$\frac{1}$')", "ValueError"),
        ("class A:\n    def __str__(self): return self.name\nA()", "Line 2"),
        ("class Odd(Exception):\n    def __str__(self): return 1\nraise Odd", "Odd"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("def f(): f()\nf()", "RecursionError"),
        ("import matplotlib\nmatplotlib.rcParams = {'font.size': 9}", "Error"),
    ],
)
def test_a_mistake_gives_its_error(block, code, words):
    type_code(block, code)
    assert press(block, "Run") == "The code stopped with an error."
    assert words in parts(block)[-1]
    assert run_code(block, PLOT + "plt.plot([1])") == ["figure"]


@pytest.mark.slow
def test_a_python_that_ran_out_of_memory_is_replaced(block):
    # The pages that are asked for are never written to, so the test's machine need not have them.
    fill = "import sys\nsys.path_hooks.append(all := [])\nwhile True: all.append(bytes(10**8))"
    assert "MemoryError" in run_code(block, fill)[-1]
    assert run_code(block, "print(len(bytes(2 * 10**8)))") == ["200000000"]


@pytest.mark.slow
@pytest.mark.parametrize("end", ["", "1 / 0"])
def test_a_run_gives_its_memory_back(block, end):
    # A function and its globals hold each other.
    keep = "import gc\ngc.collect()\ndef f(): pass\nf.__name__ = 'left over'\n"
    run_code(block, keep + end)
    look = """import gc, types
print(any(type(x) is types.FunctionType and x.__name__ == 'left over' for x in gc.get_objects()))"""
    assert run_code(block, look) == ["False"]
