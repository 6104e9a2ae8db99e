// An argument as the steps in which it is revealed: a sentence, with any formula that it displays.

import { html } from "../elements.js";

export const END = /[.?!][)”]?$/;

/**
 * A paragraph for each sentence. The nodes are moved, not copied.
 * @param {Element} paragraph
 */
export function sentences(paragraph) {
  const found = [html("p")];
  // Cut the text at each space that a small letter does not follow.
  const cut = (/** @type {Text} */ { data }) => data.split(/(\s+)(?![\sa-z])/).filter(Boolean).map((words) => new Text(words));
  for (const piece of [...paragraph.childNodes].flatMap((node) => (node instanceof Text ? cut(node) : [node]))) {
    const sentence = found[found.length - 1];
    const text = sentence.textContent ?? "";
    const isSpace = piece instanceof Text && !piece.data.trim();
    // A lead in bold or italics, such as "Step 1.", stays with the sentence after it.
    const isLead = sentence.childNodes.length === 1 && sentence.firstElementChild?.matches("em, strong");
    const isInBrackets = text.startsWith("(") && text.split("(").length > text.split(")").length;
    if (isSpace && END.test(text) && !isLead && !isInBrackets) found.push(html("p"));
    else sentence.append(piece);
  }
  found.forEach((sentence) => sentence.normalize());
  return found.filter((sentence) => sentence.hasChildNodes());
}

/**
 * The same, as copies.
 * @param {Element} paragraph
 */
export const sentencesOf = (paragraph) => sentences(/** @type {Element} */ (paragraph.cloneNode(true)));

/** @param {Element[]} parts */
export const paragraphOf = (parts) => html("p", {}, ...parts.flatMap((sentence, k) => [...(k ? [" "] : []), ...sentence.childNodes]));

/**
 * @param {Element[]} elements
 * @param {Element[]} found The steps so far, of which the last may be unfinished.
 */
export function steps(elements, found = []) {
  for (const part of elements.flatMap(pieces)) {
    const last = found.at(-1);
    const goesOn = last && !END.test(last.textContent?.trim() ?? "") && !part.matches("ul, ol") && last.children.length < 4;
    if (goesOn) last.append(part);
    else found.push(html("div", { class: "step" }, part));
  }
  return found;
}

/**
 * A paragraph's sentences, or a list of one for each item of a list.
 * @param {Element} element
 */
function pieces(element) {
  if (element.matches("p")) return sentences(element).map((sentence, k) => (sentence.classList.toggle("opening", k === 0), sentence));
  if (!element.matches("ul, ol")) return [element];
  const first = Number(element.getAttribute("start") ?? 1);
  return [...element.children].map((item, k) => (element.matches("ol") ? html("ol", { start: first + k }, item) : html("ul", {}, item)));
}
