"""The figures' pages and graphs, and a reader's handle on one figure."""

import networkx as nx
import pytest

PAGES = {
    "cycle": "lecture/reversibility/",
    "metropolis": "lecture/metropolis/",
    "recoloring": "lecture/colorings/",
    "coupling": "lecture/coupling/",
    "walk": "lecture/countable/",
    "hardcore": "own/spin-systems/",
    "network": "own/networks/",
}
GRAPHS = {
    "Path": nx.path_graph(3),
    "Triangle": nx.complete_graph(3),
    "4-cycle": nx.cycle_graph(4),
    "5-cycle": nx.cycle_graph(5),
    "Petersen": nx.petersen_graph(),
}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def only_quick(*names):
    """Run a test on every figure, and mark it slow on all but these."""
    marked = [pytest.param(n, marks=() if n in names else pytest.mark.slow) for n in PAGES]
    return pytest.mark.parametrize("name", marked)


class Figure:
    """A mounted figure, on a page whose clock moves only when the test says so."""

    def __init__(self, page, name):
        self.page = page
        self.box = page.locator(f'.explore[data-figure="{name}"]')
        self.root = self.box.locator(".figure")
        self.status = self.root.locator(".status")
        self.voice = self.root.get_by_role("status")
        self.panels = self.root.locator(".panels")
        self.root.wait_for()
        # Each frame would otherwise lay out the whole lesson. Its paragraphs leave room to scroll.
        page.add_style_tag(
            content="article > :not(.explore, p, h1, h2) { display: none !important }"
        )
        page.clock.pause_at("2100-01-01")
        self.root.scroll_into_view_if_needed()

    def control(self, role, name):
        return self.root.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.control("button", name)

    def press(self, name):
        self.button(name).press("Enter")

    def slide(self, name, value):
        self.control("slider", name).fill(str(value))

    def choose(self, graph, q):
        self.control("combobox", "Graph").select_option(graph)
        self.slide("Colors", q)

    def wait(self, seconds):
        self.page.clock.run_for(round(1000 * seconds))

    def run(self, seconds):
        self.press("Run")
        self.wait(seconds)

    def drawing(self):
        return self.panels.inner_html()

    def description(self):
        return self.root.get_by_role("img").first.get_attribute("aria-label")
