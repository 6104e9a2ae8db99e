// What Material leaves undone for readers who use a keyboard or a screen reader.

const SCROLLERS = "pre > code, .printed, div.formula, .md-typeset__scrollwrap";

/**
 * Give a tab stop to each region that overflows, and to no other.
 * @param {{ target: Node }[]} changes
 */
function markScrollers(changes) {
  for (const { target } of changes) {
    const region = /** @type {Element} */ (target).closest(SCROLLERS);
    if (!region) continue;
    if (region.scrollWidth <= region.clientWidth) region.removeAttribute("tabindex");
    else if (!region.hasAttribute("tabindex")) region.setAttribute("tabindex", "0");
  }
}

const sizes = new ResizeObserver(markScrollers);
// On a touch screen, Material takes the tab stop away from each block that scrolls into view.
const tabStops = new MutationObserver(markScrollers);

for (const element of document.querySelectorAll(`${SCROLLERS}, div.formula > math, table`)) {
  sizes.observe(element);
  tabStops.observe(element, { attributeFilter: ["tabindex"] });
}

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
