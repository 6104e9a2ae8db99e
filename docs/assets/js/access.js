// What Material leaves undone for readers who use a keyboard or a screen reader.

const SCROLLERS = "pre > code, .printed, div.formula, .md-typeset__scrollwrap";

// Only a region that overflows needs a tab stop, and that changes with the window's width.
const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const region = target.closest(SCROLLERS);
    if (region && region.scrollWidth > region.clientWidth) region.setAttribute("tabindex", "0");
    else region?.removeAttribute("tabindex");
  }
});

for (const region of document.querySelectorAll(`${SCROLLERS}, div.formula > math, table`)) {
  observer.observe(region);
}

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
