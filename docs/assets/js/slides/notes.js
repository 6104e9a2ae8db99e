// The speaker's window: the slide, the next step, a clock and the notes.
// reveal.js's own runs two more decks, which fall out of step. This one only shows and works the one deck.

import { html } from "../elements.js";
import { copyOf } from "./ideas.js";
import { CLICKER, isForTheDeck } from "./keys.js";
import { passOn, reflect } from "./mirror.js";

/** @typedef {InstanceType<typeof import("../bundled/reveal.js").Reveal>} Deck */

const EMPTY = "The notes window is empty.";

export const isNotesWindow = location.search === "?notes" && Boolean(opener);

/** In the speaker's window: ask the deck to fill it, which it does once it is ready. */
export function awaitDeck() {
  document.body.replaceChildren(html("p", { class: "waiting" }, "Waiting for the slides in the other window."));
  setInterval(() => {
    // A statement, because Safari loses the sender of a message that is posted by a tail call.
    if (document.querySelector(".waiting")) opener?.postMessage(EMPTY, location.origin);
  }, 200);
}

/** @param {Deck} deck */
export function offerNotes(deck) {
  /** @type {Window | null} */
  let speaker = null;
  deck.addKeyBinding({ keyCode: 83, key: "S", description: "Speaker's notes" }, () => {
    if (speaker && !speaker.closed) return speaker.focus();
    speaker = open("?notes", "", "width=1200,height=760");
    if (!speaker) alert("The browser blocked the window for the notes. Allow pop-ups for this site, and press S again.");
  });
  addEventListener("message", ({ data, origin, source }) => {
    if (data !== EMPTY || origin !== location.origin) return;
    speaker = /** @type {Window | null} */ (source);
    if (speaker?.document.querySelector(".waiting")) furnish(speaker, deck);
  });
  // It then waits for this deck to come back.
  addEventListener("pagehide", () => speaker?.closed === false && speaker.location.reload());
}

/**
 * @param {Window} speaker
 * @param {Deck} deck
 */
function furnish(speaker, deck) {
  const page = speaker.document;
  page.title = `Notes: ${document.title}`;
  page.body.className = "speaker";
  page.body.dataset.mdColorScheme = document.body.dataset.mdColorScheme;
  page.querySelectorAll("link[rel=stylesheet]").forEach((link) => link.remove());
  for (const { href } of /** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll("link[rel=stylesheet]"))) {
    page.head.append(html("link", { rel: "stylesheet", href }));
  }
  const [current, upcoming] = [html("div", { class: "slides md-typeset" }), html("div", { class: "slides md-typeset", inert: "" })];
  const screens = [
    html("div", { class: "reveal ready current", role: "region", "aria-label": "On the projector" }, current),
    html("div", { class: "reveal ready upcoming", role: "region", "aria-label": "Upcoming" }, upcoming),
  ];
  const words = html("div", { class: "words md-typeset", role: "region", "aria-label": "Notes" });
  page.body.replaceChildren(...screens, clock(speaker), words);
  const sizes = new /** @type {typeof window} */ (speaker).ResizeObserver(() => {
    for (const screen of screens) screen.style.setProperty("--shrink", String(screen.clientWidth / 1280));
  });
  sizes.observe(screens[0]);

  /** @type {Element | undefined} */
  let last;
  let isDue = false;
  function show() {
    isDue = false;
    const slide = deck.getCurrentSlide();
    if (slide !== last) {
      current.replaceChildren();
      words.replaceChildren(...copyOf(slide.querySelector(".notes")));
      words.scrollTop = 0;
    }
    last = slide;
    reflect(current, [slide]);
    screens[0].classList.toggle("blank", deck.isPaused());
    const hasSteps = deck.availableFragments().next;
    reflect(upcoming, hasSteps ? [slide] : deck.getSlides().slice(deck.getIndices().h + 1).slice(0, 1));
    if (hasSteps) upcoming.querySelector(".fragment:not(.visible)")?.classList.add("visible");
    upcoming.firstElementChild?.removeAttribute("hidden");
  }
  const changes = new MutationObserver(() => {
    if (!page.defaultView) return changes.disconnect();
    if (!isDue) speaker.requestAnimationFrame(show);
    isDue = true;
  });
  changes.observe(/** @type {Element} */ (deck.getRevealElement()), { subtree: true, childList: true, attributes: true, characterData: true });
  show();
  passOn(current);
  takeKeys(page, deck);
}

/**
 * Wherever the speaker has clicked, a clicker moves the deck.
 * @param {Document} page
 * @param {Deck} deck
 */
function takeKeys(page, deck) {
  const release = (/** @type {Document} */ from) => /** @type {HTMLElement | null} */ (from.activeElement)?.blur();
  page.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("a")) event.preventDefault();
    if (event.detail && !target.closest("textarea, select")) release(page);
  });
  page.addEventListener("change", () => page.activeElement?.matches("select:hover") && release(page));
  page.addEventListener("keydown", (event) => {
    const { key, keyCode, ctrlKey, metaKey, altKey } = event;
    if (key === "Escape") return release(page);
    // Some clickers send F5, which would restart the clock.
    if (key === "F5") return event.preventDefault();
    const isTaken = page.activeElement?.matches("textarea, input") || !isForTheDeck(event);
    // Only a key that is pressed in its own window can make the deck fill the screen.
    if ((isTaken && !CLICKER.includes(key)) || ctrlKey || metaKey || altKey || /^(Tab|f)$/i.test(key)) return;
    event.preventDefault();
    release(document);
    deck.triggerKey(keyCode);
  });
}

/** @param {Window} speaker */
function clock(speaker) {
  const [spent, now, reset] = [html("span", { role: "timer" }), html("time"), html("button", { type: "button" }, "Restart")];
  let start = Date.now();
  const tick = () => {
    spent.textContent = new Date(Date.now() - start).toISOString().slice(12, 19);
    now.textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
  };
  reset.addEventListener("click", () => ((start = Date.now()), tick()));
  speaker.setInterval(tick, 500);
  tick();
  return html("p", { class: "clock" }, spent, reset, now);
}
