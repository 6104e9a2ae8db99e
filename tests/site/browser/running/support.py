"""Using a block in the page, as a reader does."""

import re

from playwright.sync_api import expect

# The text of each part of an output. Typesetters differ in spaces, and figures in fonts.
PARTS = """(block) => [...block.querySelector(".output").children].map((part) =>
    part.matches("figure") ? "figure"
    : part.matches(".formula") ? part.textContent.replace(/\\s/g, "")
    : part.textContent)"""


def unfold(page):
    """Open the solutions and the still figures, whose blocks run too."""
    expect(page.locator(".explore:not(.live)")).to_have_count(0)
    page.eval_on_selector_all("article details:not(.code)", "all => all.map(d => d.open = true)")


def without_python(page):
    """Edit starts Python. A test that runs nothing should need no copy of it."""
    page.context.route("**/pyodide/**", lambda route: route.abort())
    return page


def button(block, name):
    return block.get_by_role("button", name=name, exact=True)


def status(block):
    return block.get_by_role("status")


def parts(block):
    return block.evaluate(PARTS)


def finished(block):
    """What the block says once its run has ended."""
    # Playwright's own waiting looks less and less often, which adds up over hundreds of blocks.
    stop = block.locator("button.stop").element_handle()
    block.page.wait_for_function("stop => stop.hidden", arg=stop, polling=20)
    return status(block).inner_text()


def press(block, name):
    button(block, name).click()
    return finished(block)


def type_code(block, code):
    button(block, "Edit").click()
    block.locator(".cm-content").press("ControlOrMeta+a")
    block.page.keyboard.insert_text(code)


def run_code(block, code):
    type_code(block, code)
    press(block, "Run")
    return parts(block)


def says(block, words):
    expect(status(block)).to_contain_text(re.compile(words))
