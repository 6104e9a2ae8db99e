"""The route, and the projector view of it and of each lesson."""

import io
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from lecturelib._docs.exports.decks import ROUTE, address
from lecturelib._docs.exports.lessons import Lesson, notebook, script
from lecturelib._docs.pages.typesetting import mathml
from tests.site.browser.accessibility import violations
from tests.site.browser.engines import evaluate, wait_until
from tests.site.browser.paper import cut_off_in_print
from tests.site.course import LESSONS, bytes_fetched, html, markdown, slow_except

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# Measured on the screen, by other means than those that laid the slides out.
FAULTS = """(slides) => slides.flatMap((slide) => {
    const faults = [], before = slide.className, body = slide.querySelector(".body");
    slide.classList.add("present");
    slide.style.display = "flex";
    const frame = body.getBoundingClientRect();
    const parts = "p, li, math, svg, td, button, input, samp, pre > code > span";
    const shown = [...body.querySelectorAll(parts)].filter((part) => part.checkVisibility());
    const words = shown.filter((part) => !part.closest(".toolbar, .unseen"));
    if (!words.some((part) => part.matches("svg") || part.textContent.trim())) faults.push("empty");
    for (const part of shown.filter((part) => part.textContent.trim() || part.matches("svg"))) {
        const clip = part.closest(".output, .source")?.getBoundingClientRect() ?? frame;
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const across = Math.max(frame.left - left, right - Math.min(frame.right, clip.right, 1280));
        const down = Math.max(frame.top - top, bottom - Math.min(frame.bottom, clip.bottom, 720));
        if (Math.max(across, down) > 3) faults.push(`overflows: ${part.textContent.slice(0, 30)}`);
        const size = parseFloat(getComputedStyle(part).fontSize);
        const least = part.closest(".figure") ? 0 : part.closest(".block") ? 18 : 20;
        if (size < least) faults.push(`${size} px`);
    }
    slide.className = before;
    return faults.sort().reverse().slice(0, 1).map((fault) => `${slide.id}: ${fault}`);
})"""


@pytest.fixture
def project_slides(visit):
    def show(page, slide="", **options):
        deck = visit(f"{address(page)}#/{slide}", **PROJECTOR | options)
        deck.wait_for_selector(".reveal.ready")
        return deck

    return show


def present(deck):
    return deck.locator("section.present")


def is_at(deck, slide):
    expect(present(deck)).to_have_id(slide)


def squashed(text):
    return re.sub(r"\s", "", text)


def lesson_text(article, selector):
    """The sentences of these parts of a page, but for its sources."""
    after = {id(part) for part in article.find(id="sources").find_next_siblings()}
    parts = [part for part in article.select(selector) if id(part) not in after]
    return [squashed(sentence) for part in parts for sentence in re.split(r"[.?!]", part.text)]


def open_notes(deck):
    with deck.expect_popup() as opened:
        deck.keyboard.press("s")
    expect(opened.value.locator(".upcoming")).to_have_css("position", "relative")
    expect(opened.value.locator(".current section")).to_be_in_viewport(ratio=0.99)
    return opened.value


def test_the_route_takes_ninety_minutes_and_the_home_page_links_to_it():
    assert sum(map(int, re.findall(r"^## .* \((\d+) minutes\)$", markdown(ROUTE), re.M))) == 90
    assert f"]({ROUTE})" in markdown("index.md")


def test_the_mark_of_a_paragraph_is_in_no_download():
    text = "# Trial\n\nShown.\n{ .slide }\n\n/// exercise | One\nAsked.\n{: #asked .slide }\n///\n"
    lesson = Lesson("lecture/trial.md", f"{text}\n```css\np\n{{ .kept }}\n```\n", "", "trial.whl")
    cells, code = notebook(lesson, lambda _: []), script(lesson)
    assert "Shown." in cells
    assert "{ .kept }" in cells
    assert "Asked." in code
    assert "slide" not in cells + code


@pytest.mark.parametrize("page", slow_except([ROUTE, *LESSONS], ROUTE))
def test_no_slide_overflows_or_is_empty_and_each_leads_back(project_slides, site, page):
    deck = project_slides(page)
    assert bytes_fetched(deck, site) < (
        1_000_000 if page == ROUTE else 500_000
    )  # It has seven lessons.
    assert deck.eval_on_selector_all(".slides > section", FAULTS) == []
    deck.eval_on_selector_all(".fragment", "all => all.map((f) => f.classList.add('visible'))")
    assert deck.eval_on_selector_all("section.block-slide:has(.fragment)", FAULTS) == []
    ids = deck.eval_on_selector_all("[id]", "all => all.map((element) => element.id)")
    assert len(ids) == len(set(ids))
    back = deck.eval_on_selector_all("a.back", "all => all.map((link) => link.href)")
    assert len(back) == deck.locator(".slides > section").count()
    back = {link.partition(":~:")[0] for link in back}
    for folder, anchor in (link.removeprefix(site.url).split("#") for link in back):
        assert f'id="{anchor}"' in (site.folder / folder / "index.html").read_text("utf-8")
    bare = ".block-slide:has([data-layout^=folded]):not(:has(.lead, figcaption))"
    assert deck.eval_on_selector_all(bare, "all => all.map((slide) => slide.id)") == []
    assert cut_off_in_print(deck) == []
    expect(
        deck.locator(".block-slide .block:not(.draws-only) .source:not(:visible)")
    ).to_have_count(0)
    if page != ROUTE:
        article = html(site.folder, page).article
        shown = squashed("".join(deck.locator(".body").all_text_contents()))
        needed = lesson_text(article, ":scope > p:is(.slide, :has(strong), :has(+ .block))")
        assert [sentence for sentence in needed if sentence not in shown] == []
        assert article.select_one(f".take-away a[href$='{address(page)}']")
        assert {box["id"] for box in article.select(".admonition")} <= {
            link.partition("#")[2] for link in back
        }
        assert deck.locator(".block").count() == len(article.select(".block"))
        assert deck.locator("section.question-slide").count() == markdown(page).count("/// pitfall")


@pytest.mark.slow
def test_a_slide_that_overflows_or_is_empty_is_noticed(project_slides):
    deck = project_slides("lecture/metropolis.md")
    deck.evaluate("""() => {
        document.querySelector("#metropolis-chain .text").style.fontSize = "70px";
        document.querySelector("#hastings .text").replaceChildren();
    }""")
    too_full, empty = deck.eval_on_selector_all(".slides > section", FAULTS)
    assert too_full.startswith("metropolis-chain: overflows")
    assert empty == "hastings: empty"


@pytest.mark.slow
@pytest.mark.parametrize("page", ["lecture/coupling.md", "practice/trust.md"])
def test_every_word_of_a_lesson_is_on_a_slide_or_in_its_notes(project_slides, site, page):
    everything = squashed(project_slides(page).locator(".slides").text_content())
    sentences = lesson_text(
        html(site.folder, page).article, "p:not(.admonition-title, .take-away), li"
    )
    assert [sentence for sentence in sentences if sentence not in everything] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slide", "words"),
    [
        ("section.prose-slide", "Write the step as an update rule, on a small case"),
        ("section.prose-slide", "That distance is known exactly"),
        ("section.proof-slide", "The difference in brackets is 0"),
        ("section.solution-slide", "Under the repaired coupling, they meet"),
    ],
)
def test_back_to_the_page_lands_on_the_slides_text(project_slides, slide, words):
    deck = project_slides("own/designing-couplings.md")
    name = deck.locator(slide, has=deck.locator(".body", has_text=words)).get_attribute("id")
    deck.evaluate(f"location.hash = '#/{name}'")
    is_at(deck, name)
    present(deck).get_by_role("link", name="Back to the page").click()
    expect(deck.locator(".md-content").get_by_text(words)).to_be_in_viewport()


@pytest.mark.slow
def test_what_is_too_wide_is_made_to_fit_the_slide_and_the_handout(new_page, site):
    months = "".join(f"<td>0.08333333{k}</td>" for k in range(12))
    table = f"<table><tbody><tr><th>September</th>{months}</tr></tbody></table>"
    row = " & ".join([r"\text{well-off state}"] * 10)
    chain = mathml(rf"\begin{{pmatrix}}{row}\\{row}\end{{pmatrix}}", display=True)
    equation = mathml("+".join(f"a_{{{k}}}x^{{{k}}}" for k in range(40)), display=True)
    formulas = [f'<div class="formula">{math}</div>' for math in (chain, equation)]
    code = '<div class="highlight"><pre><code>print(it)</code></pre></div>'
    wide = [table, *formulas, f'<div class="admonition theorem" id="t"><p>T</p>{formulas[1]}</div>']
    wide += [
        f'<div class="block" id="b{k}">{code}<div class="output">{output}</div></div>'
        for k, output in enumerate([f'<div class="table">{table}</div>', *formulas])
    ]
    page = html(site.folder, lesson := "applications/cipher.md")
    page.article.clear()
    page.article.append(BeautifulSoup('<h1 id="w">Wide</h1>' + "".join(wide), "html.parser"))
    deck = new_page(**PROJECTOR)
    deck.route("**/applications/cipher/", lambda route: route.fulfill(body=str(page)))
    deck.goto(site.url + address(lesson))
    deck.wait_for_selector(".reveal.ready")
    assert deck.locator(".body :is(table, div.formula)").count() == len(wide)
    assert deck.locator("div.formula:has(math + math):not([data-scaled])").count() == 3
    faults = deck.eval_on_selector_all(".slides > section", FAULTS)
    assert [fault for fault in faults if "overflows" in fault] == []
    # The same from a run that ends after the speaker has moved on.
    deck.locator("#b2 .output").evaluate(
        """(output, math) => {
            output.innerHTML = math;
            output.dispatchEvent(new Event("grown", { bubbles: true }));
        }""",
        formulas[0],
    )
    assert cut_off_in_print(deck) == []
    deck.close()


@pytest.mark.slow
def test_keys_reveal_a_proof_step_by_step_and_the_address_follows(project_slides):
    deck = project_slides(ROUTE, "reversibility-balance-stationary")
    deck.keyboard.press("PageDown")
    is_at(deck, "reversibility-balance-stationary-proof")
    first, second, *_ = present(deck).locator(".step").all()
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    deck.keyboard.press("ArrowRight")
    expect(second).to_be_visible()
    expect(deck).to_have_url(re.compile("#/reversibility-balance-stationary-proof"))
    for key in ("PageUp", "ArrowLeft"):
        deck.keyboard.press(key)
    is_at(deck, "reversibility-balance-stationary")
    present(deck).get_by_role("link", name="Back to the page").click()
    expect(deck.locator(".theorem:target")).to_contain_text("Theorem 1.2")


@pytest.mark.slow
def test_a_pitfall_is_asked_before_it_is_answered_and_the_prose_is_in_the_notes(project_slides):
    deck = project_slides("lecture/metropolis.md", "accepted-only-question")
    assert present(deck).locator(".body").inner_text().strip() in markdown("instructors.md")
    assert "Pitfall" not in present(deck).inner_text()
    deck.keyboard.press("Space")
    is_at(deck, "accepted-only")
    deck.evaluate("location.hash = '#/metropolis-theorem-proof.2'")
    expect(open_notes(deck).get_by_label("Notes")).to_contain_text("Aperiodicity is the reason")


@pytest.mark.slow
def test_a_slider_has_the_arrows_only_while_it_is_in_use(project_slides):
    deck = project_slides(ROUTE, slide := "countable-try-walk")
    slider = present(deck).get_by_role("slider").first
    slider.focus()
    before = float(slider.input_value())
    deck.keyboard.press("ArrowRight")
    assert (after := float(slider.input_value())) > before
    is_at(deck, slide)
    deck.keyboard.press("PageUp")
    is_at(deck, "countable-reflecting-walk")
    deck.keyboard.press("PageDown")
    assert float(slider.input_value()) == after
    present(deck).get_by_role("button", name="Step").press("Space")
    expect(present(deck).locator(".status")).to_contain_text("t = 1")
    slider.click()
    deck.keyboard.press("ArrowLeft")
    is_at(deck, "countable-reflecting-walk")


@pytest.mark.slow
@pytest.mark.parametrize("slide", ["colorings-try-recoloring", "coupling-try-coupling"])
def test_a_figure_fits_with_each_of_its_graphs(project_slides, slide):
    deck = project_slides(ROUTE, slide)
    menu = present(deck).get_by_role("combobox")
    for graph in menu.locator("option").all_inner_texts():
        menu.select_option(graph)
        present(deck).get_by_role("button", name="Step").click()
        assert deck.eval_on_selector_all("section.present", FAULTS) == []


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_everyone_can_read_a_slide(project_slides, scheme):
    deck = project_slides(ROUTE, color_scheme=scheme)
    assert (deck.locator("body").get_attribute("data-md-color-scheme") == "slate") == (
        scheme == "dark"
    )
    for slide in ("metropolis-chain", "block-triangle-matrix", "try-metropolis"):
        deck.evaluate(f"location.hash = '#/metropolis-{slide}'")
        is_at(deck, f"metropolis-{slide}")
        assert violations(deck) == ""


@pytest.mark.slow
def test_it_prints_as_a_handout_with_every_step(project_slides):
    deck = project_slides(ROUTE)
    pages = PdfReader(io.BytesIO(deck.pdf())).pages
    text = re.sub(r"\s", "", "".join(page.extract_text() for page in pages))
    assert len(pages) < deck.locator(".slides > section").count() / 2
    for words in ("Definition0.3", "nowgivesuniquenessandconvergence", "Theorem6.11"):
        assert words in text.replace("ﬁ", "fi")
    assert "Backtothepage" not in text


@pytest.mark.slow
def test_a_handout_has_the_code_that_a_slide_had_no_room_for(project_slides):
    deck = project_slides("lecture/metropolis.md", "block-solution-2-4")
    code = present(deck).locator(".source code")
    expect(code).to_be_hidden()
    text = squashed(
        "".join(page.extract_text() for page in PdfReader(io.BytesIO(deck.pdf())).pages)
    )
    assert [
        line
        for line in code.text_content().splitlines()
        if line.isascii() and squashed(line) not in text
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "lost"), [("lecture/coupling.md", "lecture/coupling/"), (ROUTE, "lecture/metropolis/")]
)
def test_a_page_that_cannot_be_fetched_is_named(new_page, site, page, lost):
    deck = new_page()
    deck.route(f"**/{lost}", lambda route: route.abort())
    deck.goto(site.url + address(page))
    expect(deck.get_by_role("alert")).to_contain_text(f"{lost} could not be fetched")
    deck.close()


@pytest.mark.slow
def test_a_clicker_works_wherever_the_speaker_has_clicked_and_no_press_is_undone(project_slides):
    deck = project_slides(ROUTE, "background-stationary")
    notes = open_notes(deck)
    expect(notes.locator(".upcoming h2", has_text="Theorem 0.9")).to_be_in_viewport()
    for place in (".upcoming", ".current", ".current footer", ".words", ".clock button"):
        box = notes.locator(place).bounding_box()
        notes.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        notes.keyboard.press("PageDown")
        is_at(deck, "background-fundamental-theorem")
        notes.keyboard.press("ArrowLeft")
        is_at(deck, "background-stationary")
    # Quick presses in both windows go as far as the same number in a deck with no notes.
    alone = project_slides(ROUTE, "background-stationary")
    for window in (deck, notes, notes) * 8:
        window.keyboard.press("PageDown")
        alone.keyboard.press("PageDown")
    expect(notes.locator(".current section")).to_have_id(end := present(alone).get_attribute("id"))
    is_at(deck, end)
    assert notes.locator(".current .visible").count() == present(alone).locator(".visible").count()


@pytest.mark.slow
def test_the_notes_window_outlasts_a_reload_of_either_window(project_slides):
    deck = project_slides("applications/cipher.md")
    notes = open_notes(deck)
    for window in (notes, deck):
        with notes.expect_event("load"):
            window.reload()
        expect(notes.locator(".current section")).to_be_visible()
        notes.keyboard.press("b")
        expect(deck.locator(".reveal.paused")).to_have_count(1)


@pytest.mark.slow
def test_a_figure_is_worked_from_the_notes_window(project_slides):
    deck = project_slides(ROUTE, slide := "colorings-try-recoloring")
    copy = (notes := open_notes(deck)).locator(".current")
    copy.get_by_role("combobox").select_option(index=2)
    copy.get_by_role("slider").first.fill("6")
    for _ in range(3):
        copy.get_by_role("button", name="Step").click()
    for window in (present(deck), copy):
        expect(window.locator(".status")).to_contain_text("Step 3:")
        expect(window.get_by_role("slider").first).to_have_value("6")
        assert window.get_by_role("combobox").evaluate("(menu) => menu.selectedIndex") == 2
    assert copy.locator(".panels").inner_text() == present(deck).locator(".panels").inner_text()
    copy.get_by_role("slider").first.click()
    notes.keyboard.press("ArrowRight")
    expect(present(deck)).not_to_have_id(slide)


@pytest.mark.slow
def test_the_routes_notes_are_whole_and_each_is_on_one_slide(project_slides):
    notes = project_slides(ROUTE).locator("aside.notes > p").all_text_contents()
    notes = [text.strip() for text in notes if text.strip()]
    assert [text for text in notes if not re.search(r"[.?!:]\W*$", text)] == []
    assert len(notes) == len(set(notes))


@pytest.mark.slow
def test_the_notes_window_works_a_figure_in_webkit(webkit, site):
    from selenium.webdriver.common.actions.action_builder import ActionBuilder

    def has(selector):
        return evaluate(
            webkit, "(it) => Boolean(document.querySelector(it)?.offsetWidth)", selector
        )

    webkit.navigate(f"{site.url}{address('lecture/colorings.md')}#/try-recoloring")
    wait_until(lambda: not has(".waiting"))
    webkit.find_element("css selector", "body").send_keys("s")
    wait_until(lambda: len(webkit.window_handles) == 2)
    (notes,) = set(webkit.window_handles) - {webkit.current_window_handle}
    webkit.switch_to.window(notes)
    wait_until(lambda: has(".current .figure"))
    # This driver does not find the elements that another window has made.
    middle = """async () => {
        const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
        while (!sheets.every((link) => link.sheet)) await new Promise(requestAnimationFrame);
        await document.fonts.ready;
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const box = document.querySelector(".current .buttons button").getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    }"""
    mouse = ActionBuilder(webkit)
    mouse.pointer_action.move_to_location(*evaluate(webkit, middle)).click()
    mouse.perform()
    status = "() => opener.document.querySelector('.present .status').textContent"
    wait_until(lambda: evaluate(webkit, status).startswith("Step 1:"))
