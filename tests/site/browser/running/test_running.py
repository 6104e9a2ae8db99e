"""Run, Stop and Check, with real Python in the page."""

import pytest
from playwright.sync_api import expect

from tests.site.browser.accessibility import violations
from tests.site.browser.running.support import (
    button,
    finished,
    parts,
    press,
    run_code,
    says,
    type_code,
)

pytestmark = pytest.mark.usefixtures("needs_pyodide")


def test_a_run_shows_what_the_build_showed(block):
    def sizes():
        boxes = (table.bounding_box() for table in block.locator(".output math").all())
        return [box[side] for box in boxes for side in ("width", "height")]

    built, built_sizes = parts(block), sizes()
    block.locator(".output").evaluate("output => output.id = 'built'")
    assert press(block, "Run") == "Finished."
    expect(block.locator("#built")).to_have_count(0)
    assert parts(block) == built
    assert sizes() == pytest.approx(built_sizes, abs=3)


@pytest.mark.slow
def test_an_edit_makes_the_output_stale_until_it_is_run(block):
    built, stale = parts(block), block.get_by_text("Stale output")
    type_code(block, "print(6 * 7)")
    expect(stale).to_be_visible()
    press(block, "Run")
    assert parts(block) == ["42"]
    expect(stale).to_be_hidden()
    button(block, "Reset").click()
    assert parts(block) == built


@pytest.mark.slow
def test_the_result_of_an_edit_comes_into_view_under_folded_code(block):
    folded = block.page.locator(".block").first
    type_code(folded, "print('seen')" + "\n" * 60)
    folded.get_by_role("textbox").press("ControlOrMeta+Home")
    expect(folded.locator(".cm-line").first).to_be_in_viewport()  # The editor scrolls a frame late.
    folded.page.evaluate("() => new Promise(requestAnimationFrame)")
    folded.get_by_role("textbox").press("Control+Enter")
    says(folded, "Finished")
    expect(folded.locator(".printed")).to_be_in_viewport(ratio=1)
    button(folded, "Reset").click()


@pytest.mark.slow
def test_an_error_shows_the_readers_lines_and_none_of_ours(block):
    code = """from lecturelib import LatticeWalk
def far(t):
    return LatticeWalk(3).distribution(t, (0, 0, 0))
print("before")
far(1000)"""
    before, error = run_code(block, code)
    outer, inner, message = error.split("\n")
    assert (before, outer) == ("before", "Line 5: far(1000)")
    assert inner == "Line 3: return LatticeWalk(3).distribution(t, (0, 0, 0))"
    assert message.startswith("ValueError: This distribution needs")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("x = 1\nif x\n    pass", ["Line 2: if x\nSyntaxError: expected ':'"]),
        ("import nope", ["Line 1: import nope\nModuleNotFoundError: No module named 'nope'"]),
        ("input()", ["Line 1: input()\nEOFError: EOF when reading a line"]),
        ("print(1)\nraise SystemExit\nprint(2)", ["1"]),
        ("    for k in (1, 2):\n    \xa0\xa0\xa0\xa0print(k)", ["1\n2"]),
        ("print('10%', end='')\nprint('\\r100%')", ["100%"]),
        ("import warnings\nwarnings.warn('careful')", ["UserWarning: careful"]),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_what_a_reader_may_type(block, code, shown):
    assert run_code(block, code) == shown


@pytest.mark.slow
def test_text_stays_text(block):
    tag = "<script>alert(1)</script><img src=x>"
    code = f"""from lecturelib import StateVector
print({tag!r})
print(StateVector({{{tag!r}: 1}}))
raise ValueError({tag!r})"""
    assert [tag.replace(" ", "") in part.replace(" ", "") for part in run_code(block, code)] == [
        True
    ] * 3
    assert block.locator(".output :is(script, img)").count() == 0


@pytest.mark.slow
def test_output_comes_as_it_is_printed_and_stop_ends_an_endless_loop(block):
    type_code(block, "print('first')\nwhile True:\n    pass")
    button(block, "Run").click()
    expect(block.locator(".printed")).to_have_text("first")
    assert not block.page.evaluate("crossOriginIsolated")
    # Another example waits its turn, and can be taken out of the line.
    other = block.page.locator(".block").first
    button(other, "Run").click()
    says(other, "Waiting")
    assert (press(other, "Stop"), press(block, "Stop")) == ("Stopped.", "Stopped.")
    assert parts(block) == ["first"]
    assert run_code(block, "print('next')") == ["next"]


@pytest.mark.slow
def test_endless_output_is_cut_off(block):
    type_code(block, "while True:\n    print('again')")
    button(block, "Run").click()
    expect(block.locator(".output .notice")).to_contain_text("cut off")
    press(block, "Stop")
    assert parts(block)[0] == ("again\n" * 10_000)[:50_000]


@pytest.mark.slow
def test_a_figure_follows_the_theme_and_keeps_its_ids_to_itself(block):
    code = "import matplotlib.pyplot as plt\nfor _ in range(30):\n    plt.figure(figsize=(1, 1))"
    shown = run_code(block, code + ".text(0, 0, '--><b>', color='C1')\n    plt.show()")
    assert (shown[:-1], "cut off" in shown[-1]) == (["figure"] * 20, True)
    assert "fill: var(--c1)" in block.locator("figure").first.inner_html()
    assert block.locator("figure b").count() == 0
    ids = block.page.eval_on_selector_all("[id]", "all => all.map((element) => element.id)")
    assert len(ids) == len(set(ids))


@pytest.mark.slow
def test_the_rest_of_flint_and_other_libraries_load_when_asked_for(block):
    code = """import flint, lecturelib, pandas, sympy
print(flint.arb(4).sqrt(), sympy.factor(sympy.Symbol("p") ** 2 - 1), flint.fmpq(2, 6))
print(lecturelib.MarkovChain(pandas.DataFrame([[0, 1], [1, 0]])).stationary()[0])"""
    assert run_code(block, code) == ["2.00000000000000 (p - 1)*(p + 1) 1/3\n1/2"]


@pytest.mark.slow
def test_a_progress_bar_runs_without_a_thread(block):
    code = "from lecturelib import MarkovChain\nMarkovChain([[1]]).simulate(9, 0, progress=True);"
    [bar] = run_code(block, code)
    assert bar.startswith("100%")
    assert "\n" not in bar


@pytest.mark.slow
def test_the_page_outlives_a_crash(block):
    type_code(block, "import os\nos.abort()")
    assert "Python has crashed" in press(block, "Run")
    assert run_code(block, "print('next')") == ["next"]


@pytest.mark.slow
@pytest.mark.parametrize("width", [375, 1280])
def test_edit_run_stop_and_reset_by_keyboard(visit, width):
    scheme = "light" if width == 375 else "dark"
    page = visit("", viewport={"width": width, "height": 700}, color_scheme=scheme)
    block, keys = page.locator(".block").last, page.keyboard
    built = parts(block)
    button(block, "Edit").focus()
    keys.press("Enter")
    expect(block.get_by_role("textbox")).to_be_focused()
    keys.press("ControlOrMeta+a")
    keys.type("while not print('x' * 200):\nwhile 1: pass")  # The editor indents.
    keys.press("Control+Enter")
    expect(block.locator(".printed")).to_be_visible()
    keys.press("Escape")
    for name in ("Edit", "Run", "Stop"):
        keys.press("Tab")
        expect(button(block, name)).to_be_focused()
    keys.press("Enter")
    assert finished(block) == "Stopped."
    expect(button(block, "Run")).to_be_focused()

    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(page) == ""

    keys.press("Tab")
    keys.press("Enter")
    expect(button(block, "Edit")).to_be_focused()
    assert parts(block) == built
