// The address of some words in a page. Most paragraphs, hints and solutions have no anchor.

import { fetchPage } from "./pages.js";

/**
 * A text fragment for the slide's first words that its page has only once. A browser scrolls to
 * them, and opens the fold that they are in. One that cannot do so goes to the anchor.
 * @param {Element} slide
 * @param {URL} place The nearest anchor above.
 */
export async function addressOfText(slide, place) {
  const { words } = await fetchPage(place);
  const unique = phrasesOf(slide).find((phrase) => words.split(phrase.toLowerCase()).length === 2);
  return unique ? `${place.href}:~:text=${encodeURIComponent(unique).replaceAll("-", "%2D")}` : place.href;
}

/**
 * The start of each stretch of plain text, in whole words.
 * @param {Element} slide
 */
function phrasesOf(slide) {
  const texts = document.createTreeWalker(/** @type {Element} */ (slide.querySelector(".body")), NodeFilter.SHOW_TEXT);
  const phrases = [];
  for (let text; (text = texts.nextNode()); ) {
    if (text.parentElement?.closest(".formula, svg")) continue;
    // A word that touches another element may go on inside it.
    const words = (text.textContent ?? "").split(/\s+/).slice(text.previousSibling ? 1 : 0, text.nextSibling ? -1 : undefined);
    phrases.push(words.slice(0, 12).join(" ").trim());
  }
  return phrases.filter(Boolean);
}
