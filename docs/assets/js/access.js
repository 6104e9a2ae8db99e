// What Material leaves undone: a region that scrolls sideways must say so, and a keyboard must reach it.

const SCROLLERS = "pre > code, .printed, div.formula, .output .table, .md-typeset__scrollwrap";

/**
 * Give a tab stop to each region that overflows, and a sign to each that has more to its right.
 * @param {{ target: EventTarget | null }[]} changes
 */
function markScrollers(changes) {
  const regions = changes.map(({ target }) => (target instanceof Element ? target.closest(SCROLLERS) : null));
  // All are measured before any is marked, or each mark would have the page laid out again.
  const measured = regions.filter((region) => region instanceof HTMLElement).map((region) => {
    const [excess, scrolled] = [region.scrollWidth - region.clientWidth, region.scrollLeft];
    return { region, excess, scrolled, hasMore: excess - scrolled > parseFloat(getComputedStyle(region).paddingRight) + 2 };
  });
  for (const { region, excess, scrolled, hasMore } of measured) {
    if (excess <= 0) region.removeAttribute("tabindex");
    else if (!region.hasAttribute("tabindex")) region.setAttribute("tabindex", "0");
    if (region.toggleAttribute("data-more", hasMore)) region.style.setProperty("--scrolled", `${scrolled}px`);
  }
}

const sizes = new ResizeObserver(markScrollers);
// On a touch screen, Material takes the tab stop away from each block that scrolls into view.
const tabStops = new MutationObserver(markScrollers);

/** @param {ParentNode} root */
function watch(root) {
  // Printed lines wrap, unless spaces have lined them up in columns.
  for (const printed of root.querySelectorAll(".printed:not(.error)")) {
    printed.classList.toggle("columns", / {2}/.test(printed.textContent ?? "") && /\S\s*\n\s*\S/.test(printed.textContent ?? ""));
  }
  const parts = [...root.querySelectorAll(`${SCROLLERS}, div.formula > math, table`)];
  for (const part of parts) {
    sizes.unobserve(part); // Observing anew reports it, even if only its content has grown.
    sizes.observe(part);
    tabStops.observe(part, { attributeFilter: ["tabindex"] });
  }
}

watch(document);
// Fonts and Material's frames around tables come later.
document.fonts.addEventListener("loadingdone", () => watch(document));
addEventListener("load", () => watch(document));
// The output of a block that runs in the page says when it has grown, and so does a preview.
document.addEventListener("grown", ({ target }) => watch(/** @type {Element} */ (target)));
document.addEventListener("scroll", (event) => markScrollers([event]), { capture: true, passive: true });

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
