// The words that stand above a block, so that its output is never bare numbers.

import { html } from "../elements.js";
import { END, paragraphOf, sentencesOf } from "./steps.js";

/** In characters. A paragraph of up to three lines stays whole, and a longer one gives two. */
const [WHOLE, PART] = [300, 210];

/** @param {Element[]} sentences */
const lengthOf = (sentences) => sentences.map((sentence) => sentence.textContent).join(" ").length;

/**
 * The last sentences, as many as there is room for and at least one, and the rest.
 * @param {Element[]} sentences
 */
export function splitLead(sentences) {
  const lead = [...sentences];
  const room = lengthOf(lead) > WHOLE ? PART : WHOLE;
  const rest = [];
  while (lead.length > 1 && lengthOf(lead) > room) rest.push(...lead.splice(0, 1));
  return { lead, rest };
}

/**
 * The last sentences before a block. If a box stands there, then the name of what it states.
 * @param {Element} block
 */
export function leadOf(block) {
  for (let before = block.previousElementSibling; before && !before.matches("h1, h2, h3, summary, .admonition-title"); before = before.previousElementSibling) {
    const title = before.querySelector(":scope:not(.proof) > .admonition-title");
    if (title) return html("p", { class: "lead" }, ...title.cloneNode(true).childNodes, ", in code.");
    const sentences = before.matches("p") ? sentencesOf(before) : [];
    // A sentence that runs through a formula would be only half there.
    if (before.previousElementSibling?.matches(".formula") && /^[a-z]/.test(before.textContent ?? "")) sentences.shift();
    if (before.nextElementSibling !== block && !END.test(before.textContent ?? "")) sentences.pop();
    // A box's text is on the slide before as well.
    const kind = block.parentElement?.matches("article") ? "lead" : "lead repeated";
    if (sentences.length) return html("p", { class: kind }, ...paragraphOf(splitLead(sentences).lead).childNodes);
  }
  return undefined;
}
