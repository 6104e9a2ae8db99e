// The projector view. It fetches a built page, cuts it into slides, and hands them to reveal.js.

import { Reveal } from "./bundled/reveal.js";
import { html } from "./elements.js";
import { lessonIdeas, routeIdeas } from "./slides/decks.js";
import { isForTheDeck, releaseControls } from "./slides/keys.js";
import { layOut } from "./slides/layout.js";
import { awaitDeck, isNotesWindow, offerNotes } from "./slides/notes.js";
import { fetchPage, wearStylesOf } from "./slides/pages.js";

const waiting = /** @type {HTMLElement} */ (document.querySelector(".waiting"));
const root = /** @type {HTMLElement} */ (document.querySelector(".reveal"));

async function present() {
  const page = await fetchPage(waiting.querySelector("a")?.href ?? "");
  const [ideas] = await Promise.all(["route" in document.body.dataset ? routeIdeas(page) : lessonIdeas(page), wearStylesOf(page)]);
  await layOut(ideas, /** @type {HTMLElement} */ (root.firstElementChild));
  // This class turns off reveal.js's style for paper, since slides.css has its own.
  document.documentElement.classList.add("print-pdf");
  const deck = new Reveal(root, {
    width: 1280,
    height: 720,
    margin: 0,
    minScale: 0.1,
    maxScale: 4,
    center: false,
    display: "flex",
    transition: "none",
    hash: true,
    slideNumber: "c/t",
    controlsTutorial: false,
    navigationMode: "linear",
    overview: false,
    scrollActivationWidth: 0,
    keyboardCondition: isForTheDeck,
  });
  releaseControls(root);
  await deck.initialize();
  offerNotes(deck);
  waiting.remove();
  await import("./access.js");
}

/** @param {Error} error */
function report(error) {
  waiting.append(html("strong", { role: "alert" }, ` That failed. ${error.message}`));
  throw error;
}

if (isNotesWindow) awaitDeck();
else present().catch(report);
