// The PDF command runs this in a window as wide as the text. Paper does not scroll, so what is too wide is broken or shrunk.

import { html } from "./elements.js";
import { fitWideParts } from "./slides/wide.js";

export async function fitToPaper() {
  await document.fonts.ready;
  tooWide("span.formula").forEach(display);
  tooWide("div.formula").forEach(takeNumberIntoLine);
  fitWideParts(document.body);
  tooWide("div.formula, article table").forEach(shrink);
}

/** @param {string} selector */
function tooWide(selector) {
  const parts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  return parts.filter((part) => Math.max(part.scrollWidth, part.offsetWidth) > room(part) + 1);
}

/** @param {HTMLElement} part */
function room(part) {
  if (part.matches("div")) return part.offsetWidth;
  const around = part.parentElement?.closest("p, li, td, th, div, details, article") ?? document.body;
  const { paddingLeft, paddingRight } = getComputedStyle(around);
  return around.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
}

/** @param {HTMLElement} inline */
function display(inline) {
  const [math, ...punctuation] = inline.childNodes;
  inline.replaceWith(html("div", { class: "formula" }, math), ...punctuation);
}

/**
 * A numbered equation is a table of one row, which could not be broken.
 * @param {HTMLElement} formula
 */
function takeNumberIntoLine(formula) {
  const cells = formula.querySelectorAll(':scope > math > mtable[style*="width: 100%"] > mtr > mtd');
  if (cells.length !== 3) return;
  const [, terms, number] = cells;
  if (number.id) formula.id = number.id;
  number.firstElementChild?.setAttribute("style", "padding-left: 2em");
  formula.querySelector("math")?.replaceChildren(...terms.children, ...number.children);
}

/**
 * Smaller letters would not do, since a browser has a least size for them.
 * @param {HTMLElement} part
 */
function shrink(part) {
  const width = Math.max(part.scrollWidth, part.offsetWidth) + 4;
  const scale = room(part) / width;
  Object.assign(part.style, { width: `${width}px`, maxWidth: "none", transformOrigin: "0 0", scale });
  // It gives back the room that it no longer fills.
  part.style.marginRight = `${(scale - 1) * width}px`;
  part.style.marginBottom = `${parseFloat(getComputedStyle(part).marginBottom) + (scale - 1) * part.offsetHeight}px`;
}
