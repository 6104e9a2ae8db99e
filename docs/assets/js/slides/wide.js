// Formulas and tables that are wider than a slide. Paper does not scroll, so they are broken or scaled down.

/** What does not wrap by itself. */
export const RIGID = "div.formula, .output .table, .text table";
// A block's output may share the slide with its code, but has the whole width of a handout.
const OUTPUT_WIDTH = 1120;

/** @param {Element} slide */
export function fitWideParts(slide) {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (slide.querySelectorAll(RIGID))) {
    const width = Math.max(part.clientWidth, part.closest(".output") ? OUTPUT_WIDTH : 0);
    if (part.scrollWidth <= width + 1 || part.matches("[data-scaled]")) continue;
    // Letters are a little wider in print.
    const room = 0.93 * width;
    for (let line = part.querySelector("math"); line; ) line = breakLine(line, (room * part.getBoundingClientRect().width) / part.offsetWidth);
    if (part.scrollWidth <= width + 1) continue;
    // Smaller letters would not do, since a browser has a least size for them.
    part.style.setProperty("--fit", String(room / part.scrollWidth));
    part.toggleAttribute("data-scaled", true); // The theme styles only a table with no class.
  }
}

/**
 * Move the end of a formula to a new line, at the last sign that is within the room.
 * @param {MathMLElement} line
 * @param {number} room In pixels of the screen.
 */
function breakLine(line, room) {
  const terms = [...line.children];
  const fits = (/** @type {Element} */ term) => term.getBoundingClientRect().right - terms[0].getBoundingClientRect().left <= room;
  const cut = terms.findLastIndex((term) => term.matches("mo") && /^[=<>≤≥≈+−]$/.test(term.textContent ?? "") && fits(term));
  if (cut < 1 || terms.every(fits)) return null;
  const next = /** @type {MathMLElement} */ (line.cloneNode(false));
  next.append(...terms.slice(cut));
  line.after(next);
  return next;
}
