"""A search for an idea's standard name finds the page that teaches it."""

import json
import re

import pytest
from playwright.sync_api import expect

from lecturelib._docs.pages.page import page_url
from tests.site.course import LESSONS, html, markdown

ITEM = ".md-search-result__item"
BOX = re.compile(r"^/// \w+ \| (\w+ [\d.]+) \(([^$\n]*)\)\n.*id: ([\w-]+)", re.MULTILINE)
TAUGHT_IN = {
    "lecture/background/": [
        "stochastic matrix",
        "Chapman-Kolmogorov",
        "Chapman–Kolmogorov equations",
        "invariant distribution",
        "marginal",
    ],
    "lecture/reversibility/": ["detailed balance", "global balance", "Kolmogorov's criterion"],
    "lecture/metropolis/": ["MCMC", "Markov chain Monte Carlo", "Metropolis-Hastings"],
    "lecture/colorings/": ["Glauber", "Glauber dynamics", "rejection sampling"],
    "lecture/coupling/": ["rapid mixing", "grand coupling"],
    "lecture/recurrence/": ["null recurrent", "class property"],
    "further/perfect-sampling/": ["monotone coupling from the past"],
    "further/limit-theorems/": ["Doeblin", "Doeblin's condition"],
    "practice/first-step/": ["absorbing", "absorbing state", "first-step analysis"],
    "practice/trust/": [
        "MCMC",
        "Gibbs",
        "Gibbs sampler",
        "posterior",
        "burn-in",
        "autocorrelation",
        "effective sample size",
    ],
    "practice/data/": ["maximum likelihood"],
    "own/designing-couplings/": ["strong stationary time", "card shuffling"],
    "own/spin-systems/": ["Dobrushin", "partition function"],
    "own/lower-bounds/": ["bottleneck ratio", "Cheeger"],
    "own/drift/": ["Foster", "Lyapunov function", "branching process"],
    "own/networks/": ["effective resistance", "commute time", "cover time"],
    "own/canonical-paths/": ["canonical paths", "Poincaré"],
    "own/fair-games/": ["martingale", "optional stopping", "Wald"],
    "practice/by-hand/": ["PageRank"],
    "applications/ising/": ["Gibbs distribution"],
    "reference/finite/": ["mixing_time", "fit_chain"],
}


pytestmark = pytest.mark.slow


def search(page, words):
    box, results = page.get_by_role("textbox", name="Search"), page.locator(ITEM)
    box.fill("")
    box.press("Shift")  # Material looks at the box when a key comes up.
    expect(results).to_have_count(0)
    box.fill(words)
    box.press("Shift")
    expect(page.locator(f"ol:last-child > {ITEM}").first).to_be_visible()  # Material's own.
    return results


def test_ideas_are_among_the_first_results(visit, site):
    page, missed = visit("reference/notation/", search=True), {}
    for target, names in TAUGHT_IN.items():
        for name in names:
            found = search(page, name).evaluate_all("all => all.map((li) => li.children[0].href)")
            if not any(address.startswith(site.url + target) for address in found[:3]):
                missed[name] = [address.removeprefix(site.url) for address in found[:5]]
    assert not missed, json.dumps(missed, indent=1)


@pytest.mark.parametrize(
    "lesson", ["lecture/background.md", "lecture/coupling.md", "practice/trust.md", "own/drift.md"]
)
def test_a_box_comes_first_by_its_number_or_its_name(visit, site, lesson):
    page = visit("reference/notation/", search=True)
    course = "".join(map(markdown, LESSONS)).lower()
    boxes = BOX.findall(markdown(lesson))
    assert boxes
    for number, name, anchor in boxes:
        is_unique = "★" not in name and course.count(f"({name.lower()})\n") == 1
        for words in (number, name)[: 1 + is_unique]:
            page.get_by_role("textbox", name="Search").fill(words)
            first = page.locator(f"{ITEM} > a").first
            expect(first).to_have_attribute("href", f"{site.url}{page_url(lesson)}#{anchor}")


def test_enter_lands_on_the_box(visit, site):
    page = visit("reference/notation/", search=True)
    expect(search(page, "fosters Criterion").nth(1)).to_be_visible()
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site.url}own/drift/#foster")


def test_on_a_phone_a_hit_in_the_open_lesson_is_shown_and_back_returns(visit):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
    page = visit("lecture/recurrence/", search=True, **phone)
    page.evaluate("scrollTo(0, 300)")
    for _ in range(2):  # The second time, the address has the anchor already.
        page.locator(".md-header__button[for=__search]").tap()
        page.wait_for_selector("body[data-md-scrolllock]", state="attached")
        hit = (
            search(page, "null recurrent").locator("a[href*='lecture/recurrence/#']:visible").first
        )
        box = page.locator("#" + hit.get_attribute("href").partition("#")[2])
        hit.tap()
        page.wait_for_selector("body:not([data-md-scrolllock])")
        expect(box).to_be_in_viewport()
        page.evaluate("scrollTo(0, 0)")
    page.go_back()
    page.wait_for_function("scrollY === 300")


def test_the_index_has_readable_formulas_and_no_solution(site):
    text = (site.folder / "search/search_index.json").read_text("utf-8")
    text = " ".join(entry["text"] for entry in json.loads(text)["docs"])
    assert "π(i)P(i,j)=π(j)P(j,i)" in text.replace(" ", "")
    prose = " ".join(text.split())
    for page in LESSONS:
        for solution in html(site.folder, page).select("details.solution > p"):
            longest = max(solution.stripped_strings, key=len)
            assert len(longest) < 90 or " ".join(longest.replace("’", "'").split()) not in prose


def test_search_recovers_from_a_failed_fetch(new_page, site):
    with new_page() as page:
        page.context.add_cookies([{"name": "search", "value": "whole", "url": site.url}])
        page.route("**/search_index.json", lambda route: route.abort(), times=1)
        page.goto(site.url, wait_until="networkidle")
        page.get_by_role("textbox", name="Search").press_sequentially("Doeblin")
        expect(page.locator(ITEM).first).to_contain_text("Doeblin")
