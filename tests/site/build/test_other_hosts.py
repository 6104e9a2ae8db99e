"""What a teacher's own data and own host ask of the Python in the page."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.site.browser.running.support import parts, press, type_code
from tests.site.pyodide_copy import FOLDER as PYODIDE

pytestmark = pytest.mark.slow

NOON = {
    "zoneinfo": "import datetime, zoneinfo\n"
    "print(datetime.datetime(2020, 7, 1, 12, tzinfo=zoneinfo.ZoneInfo('Europe/Paris')))",
    "pandas": "import pandas as pd\nprint(pd.Timestamp('2020-07-01 12:00', tz='Europe/Paris'))",
}


@pytest.mark.parametrize("code", NOON.values(), ids=NOON)
def test_the_page_knows_time_zones(needs_pyodide, visit, code):
    type_code(block := visit("").locator(".block").last, code)
    press(block, "Run")
    assert parts(block) == ["2020-07-01 12:00:00+02:00"]


def test_a_host_without_cors_is_not_taken_for_a_bad_connection(needs_pyodide, new_page, site):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=PYODIDE)
    listing = site.folder / "assets/python/packages.json"
    text = listing.read_text()
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host, new_page() as page:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        own = f"{site.url.removesuffix('course/')}pyodide/"
        listing.write_text(text.replace(own, f"http://127.0.0.1:{host.server_port}/"))
        try:
            page.goto(site.url)
            said = press(page.locator(".block").last, "Run")
        finally:
            listing.write_text(text)
            host.shutdown()
    assert "CORS" in said
    assert "connection" not in said
