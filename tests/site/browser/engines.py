"""WebKit, which is Safari's engine, and Firefox. Playwright drives only its own builds of them.

Their drivers speak WebDriver, and so have nearly the same methods.
"""

import contextlib
import os
import shutil
import subprocess
import time
from urllib.parse import urljoin

import pytest

from tests.site.course import PATIENCE


@contextlib.contextmanager
def screen():
    """An unseen screen, by its name. WebKit cannot do without one."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def webkit(home):
    if not (driver := shutil.which("WebKitWebDriver")) or not shutil.which("Xvfb"):
        pytest.skip("WebKit is not installed. On Debian: apt-get install webkit2gtk-driver xvfb")
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    options = WebKitGTKOptions()
    options.timeouts = dict.fromkeys(("script", "pageLoad"), PATIENCE * 1000)
    with screen() as display:
        own = {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(home)}
        service = WebKitGTKService(driver, env=os.environ | own)
        with WebKitGTK(options, service) as browser:
            browser.set_window_rect(0, 0, 1400, 1100)
            browser.navigate = browser.get
            yield browser


@contextlib.contextmanager
def firefox(home):
    driver = pytest.importorskip("marionette_driver")
    if not (executable := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed. On Debian: apt-get install firefox-esr")
    # As root, Firefox refuses a home that belongs to someone else, as in a container on GitHub.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        browser = driver.marionette.Marionette(
            bin=executable, port=0, headless=True, workspace=str(home), gecko_log=str(home / "log")
        )
    try:
        browser.start_session()
        browser.timeout.script = browser.timeout.page_load = PATIENCE
        browser.set_window_rect(0, 0, 1100, 1400)
        yield browser
    finally:
        browser.cleanup()


def is_marionette(browser):
    return hasattr(browser, "using_context")


def screenshot(browser):
    if is_marionette(browser):
        return browser.screenshot(format="binary", full=False)
    return browser.get_screenshot_as_png()


def evaluate(browser, function, *arguments):
    """Call a JavaScript function, which may be async, in the open page."""
    script = f"""const [done, ...values] = [...arguments].reverse();
        (async () => ({function})(...values.reverse()))()
            .then((value) => done({{ value }}), (error) => done({{ error: String(error) }}));"""
    values = [arguments] if is_marionette(browser) else arguments
    result = browser.execute_async_script(script, *values)
    assert "error" not in result, result["error"]
    return result.get("value")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


class Frame:
    """A page in a frame, because these browsers' windows cannot be as narrow as a phone."""

    def __init__(self, browser, address, width, height):
        self.browser = browser
        browser.navigate(urljoin(address, "/"))  # The host's list of its folders.
        opening = """(src, width, height) => new Promise((done) => {
            const frame = Object.assign(document.createElement("iframe"), { src, width, height });
            frame.style.border = 0;
            frame.onload = () => done();
            document.body.replaceChildren(frame);
        })"""
        evaluate(browser, opening, address, width, height)

    def evaluate(self, function):
        return evaluate(self.browser, "(code) => frames[0].eval(code)", f"({function})()")

    def wait_for(self, selector, present=True):
        found = f"() => Boolean(document.querySelector({selector!r}))"
        wait_until(lambda: self.evaluate(found) == present)

    def narrow(self, width):
        evaluate(self.browser, "(w) => { document.querySelector('iframe').width = w }", width)
        wait_until(lambda: self.evaluate("() => innerWidth") == width)
