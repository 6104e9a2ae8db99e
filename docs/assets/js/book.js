// The PDF command runs this in a window as wide as the text. Paper does not scroll, so what is too wide is broken or shrunk.

import { fitWideParts } from "./slides/wide.js";

export async function fitToPaper() {
  await document.fonts.ready;
  fitWideParts(document.body);
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("div.formula, article table, span.formula"))) {
    const line = /** @type {HTMLElement} */ (part.closest("p, li, td") ?? part.parentElement);
    const { paddingLeft, paddingRight } = getComputedStyle(line);
    const room = part.matches("div") ? part.getBoundingClientRect().width : line.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const width = Math.max(part.scrollWidth, part.offsetWidth);
    if (!room || width <= room + 1) continue;
    // Smaller letters would not do, since a browser has a least size for them.
    const scale = room / (width + 4);
    Object.assign(part.style, { width: `${width + 4}px`, maxWidth: "none", transformOrigin: "0 0", scale });
    if (part.matches("span")) part.style.display = "inline-block";
    // It gives back the room that it no longer fills.
    part.style.marginRight = `${room - width - 4}px`;
    part.style.marginBottom = `${parseFloat(getComputedStyle(part).marginBottom) - (1 - scale) * part.offsetHeight}px`;
  }
}
