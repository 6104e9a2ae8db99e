"""Running, editing and checking a block in WebKit and in Firefox."""

import pytest

from tests.site.browser.engines import evaluate, wait_until
from tests.site.browser.running.support import PARTS

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("needs_pyodide")]

CSS = "css selector"
CONTROL, RETURN = "\ue009", "\ue006"  # As WebDriver spells these keys.


class Block:
    def __init__(self, browser, element):
        self.browser, self.element = browser, element

    def find(self, selector):
        return self.element.find_element(CSS, selector)

    def parts(self):
        return evaluate(self.browser, PARTS, self.element)

    def click(self, selector):
        button = self.find(selector)
        evaluate(self.browser, "(part) => part.scrollIntoView({ block: 'center' })", button)
        button.click()

    def says(self, words):
        wait_until(lambda: self.find(".status").text.startswith(words))

    def type(self, code):
        if not self.element.find_elements(CSS, ".cm-content"):
            self.click(".edit")
            wait_until(lambda: self.element.find_elements(CSS, ".cm-content"))
        self.find(".cm-content").send_keys(CONTROL, "a")
        self.find(".cm-content").send_keys(code)

    def run(self, code):
        self.type(code)
        self.find(".cm-content").send_keys(CONTROL, RETURN)


def blocks(browser, address, selector):
    browser.navigate(address)
    wait_until(lambda: browser.find_elements(CSS, f"{selector} .run"))
    return [Block(browser, element) for element in browser.find_elements(CSS, selector)]


def test_blocks_run_and_can_be_edited_and_stopped(engine, site):
    seen = []
    for block in blocks(engine, f"{site.url}lecture/metropolis/", ".block")[:4]:
        built = block.parts()
        block.click(".run")
        block.says("Finished")
        assert block.parts() == built
        seen += built
    assert "figure" in seen

    block.run("while True: pass")
    block.says("Running")
    block.click(".stop")
    block.run("print(6 * 7)")
    block.says("Finished")
    assert block.parts() == ["42"]


def test_an_answer_is_checked(engine, site):
    [block] = blocks(engine, f"{site.url}lecture/reversibility/", "#block-exercise-1-1")
    binomial = "import math; pi = lambda n, i: math.comb(n, i) / 2**n"
    for converges, verdict in [(True, ".status.bad"), (False, ".status.good")]:
        block.type(f"{binomial}; converges = {converges}")
        block.click(".check")
        wait_until(lambda verdict=verdict: block.element.find_elements(CSS, verdict))
