"""Formulas that one engine or another would draw wrongly from math-core's own MathML."""

import io
from functools import partial

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from lecturelib._docs.pages.typesetting import mathml
from tests.site.browser import engines

pytestmark = pytest.mark.slow

SHOW = """async (math) => {
    for (const part of document.body.children) part.style.display = "none";
    const style = "height: 500px; padding: 60px; font-size: 40px";
    const formula = `<div class="formula">${math}</div>`;
    const page = `<div class="md-typeset" style="${style}">${formula}</div>`;
    document.body.insertAdjacentHTML("afterbegin", page);
    await document.fonts.load("1em 'Course Math'");
    for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
}"""


@pytest.fixture(params=["chromium", "webkit", "firefox"])
def ink(request, site):
    """A function from TeX to its picture, cropped, as an array that is true where it is dark."""
    if request.param == "chromium":
        page = request.getfixturevalue("visit")("reference/notation/")
        call, picture = page.evaluate, page.screenshot
    else:
        browser = request.getfixturevalue(request.param)
        browser.navigate(f"{site.url}reference/notation/")
        call, picture = partial(engines.evaluate, browser), partial(engines.screenshot, browser)

    def ink(tex):
        call(SHOW, mathml(tex, display=True))
        dark = np.array(Image.open(io.BytesIO(picture())).convert("L"))[20:400, 20:-40] < 150
        rows, columns = np.nonzero(dark)
        return dark[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]

    return ink


def test_a_big_bracket_keeps_its_size_under_a_script(ink):
    for size in ("big", "Big", "bigg"):
        alone = ink(rf"\{size}r)")
        for script in ("^", "_"):
            assert len(ink(rf"\{size}r){script}{{\phantom2}}")) == pytest.approx(len(alone), abs=2)


def test_a_hat_stands_just_above_its_letter(ink):
    for letter in (r"\pi", "P"):
        for hat in ("hat", "widehat"):
            picture = ink(rf"\{hat} {letter}")
            assert len(picture) > len(ink(letter)) + 4
            assert 0 < (~picture.any(axis=1)).sum() < 12  # Blank rows, of 42 to the em.


def test_marks_are_drawn(ink):
    blank = r"{\phantom{xyz}}"
    box = ink(rf"\boxed{blank}")
    assert all(side.mean() > 0.9 for side in (box[0], box[-1], box[:, 0], box[:, -1]))
    for command, slope in [("cancel", -1), ("bcancel", 1)]:
        correlation = np.corrcoef(*np.nonzero(ink(rf"\{command}{blank}")))[0, 1]
        assert correlation == pytest.approx(slope, abs=0.05)
    for command in ("overline", "underline"):
        height, width = ink(rf"\{command}{blank}").shape
        assert height < 4
        assert width == pytest.approx(ink("xyz").shape[1], rel=0.2)


def test_a_cancellation_is_printed_though_backgrounds_are_not(visit):
    page = visit("reference/notation/")
    page.evaluate(SHOW, mathml(r"\cancel{x}", display=True))
    [sheet] = PdfReader(io.BytesIO(page.pdf(print_background=False))).pages
    assert "/Pattern" in sheet["/Resources"] or "/XObject" in sheet["/Resources"]
