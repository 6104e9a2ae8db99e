// Ideas as slides of 1280 by 720 pixels. What does not fit is set smaller, or goes on to another slide.

import { LiveBlock } from "../run/block.js";
import { html } from "../elements.js";
import { mount } from "../explore/mount.js";
import { addressOfText } from "./places.js";
import { fitWideParts, RIGID } from "./wide.js";

/** @typedef {import("./ideas.js").Idea} Idea */

// The sizes of text in pixels, in the order in which they are tried.
const WHOLE = [38, 36, 34, 32, 30, 28, 26];
const CONTINUED = 30;
const LAST_RESORT = [28, 26, 24, 22, 20];
// The same for a block, with each size's layouts. Code is folded only if it cannot be read otherwise.
const OPEN = [26, 24, 22, 20, 18].flatMap((size) => [`beside ${size}`, `stacked ${size}`]);
// Output that is too tall goes on in a second column. If that fails too, it scrolls.
const FOLDED_TEXT = [...[28, 26, 24, 22, 20, 18].flatMap((size) => [`folded ${size}`, ...(size < 24 ? [`folded-columns ${size}`] : [])]), "folded 18"];
const FOLDED_FIGURE = [
  ...[24, 22, 20].map((size) => `folded-beside ${size}`),
  ...[28, 26, 24, 22].map((size) => `folded ${size}`),
  // The text first, and a step later the figure in its place.
  ...[28, 26, 24, 22, 20, 18].map((size) => `folded-in-turn ${size}`),
];
const HELP = "Arrows or a clicker move. F fills the screen, S opens the notes, and printing makes a handout.";

const copies = (/** @type {Node[]} */ nodes) => nodes.map((node) => node.cloneNode(true));

/** @type {Map<Element, LiveBlock>} By their slides. */
export const liveBlocks = new Map();

/**
 * @param {Idea[]} ideas
 * @param {HTMLElement} deck
 */
export async function layOut(ideas, deck) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {HTMLElement[]} */
  const slides = [];
  let blocks = 0;

  /**
   * A new slide, alone in the deck so that measuring it is quick. Gives its empty body.
   * @param {Idea} idea
   */
  function open({ kind, name, place, section, title }) {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const body = html("div", { class: "body" });
    const slide = html(
      "section",
      { id: count > 1 ? `${name}.${count}` : name, class: `${kind}-slide` },
      html("header", {}, html("p", {}, section), html("h2", {}, ...copies(title))),
      body,
      html("footer", {}, html("a", { href: place.href, class: "back" }, "Back to the page"), slides.length ? "" : HELP),
      html("aside", { class: "notes" }),
    );
    slides.push(slide);
    deck.replaceChildren(slide);
    return body;
  }

  for (const idea of ideas) {
    const [first] = idea.parts;
    const start = slides.length;
    const body = open(idea.kind === "block" && first.id ? { ...idea, place: new URL(`#${first.id}`, idea.place) } : idea);
    first?.removeAttribute("id"); // The slide takes it.
    if (idea.kind === "explore") await fillWithFigure(body, first);
    else if (idea.kind === "block") fitBlock(body, idea, ++blocks);
    else fitText(body, idea, () => open(idea));
    body.parentElement?.querySelector(".notes")?.append(...copies(idea.notes.slice(0, idea.leading)));
    slides.at(-1)?.querySelector(".notes")?.append(...copies(idea.notes.slice(idea.leading ?? Infinity)));
    // A slide that does not start at its anchor leads back to its own words.
    for (const slide of slides.slice(idea.isAdrift ? start : start + 1)) {
      slide.querySelector("a.back")?.setAttribute("href", await addressOfText(slide, idea.place));
    }
  }
  deck.replaceChildren(...slides);
  deck.addEventListener("grown", ({ target }) => {
    // The speaker may have moved on, and a hidden slide has no size.
    const slide = /** @type {Element} */ (target).closest("section");
    slide?.classList.add("measured");
    if (slide) fitWideParts(slide);
    slide?.classList.remove("measured");
  });
}

/** @param {Element} body */
function overflows(body) {
  const regions = [body, ...body.querySelectorAll(`${RIGID}, pre > code, .printed, .output, .source`)];
  return regions.some((part) => part.scrollWidth > part.clientWidth + 1 || (!part.matches(".formula") && part.scrollHeight > part.clientHeight + 1));
}

/**
 * @param {HTMLElement} body
 * @param {number[]} sizes
 */
function shrinkToFit(body, sizes) {
  return sizes.some((size) => (body.style.setProperty("--size", `${size}px`), !overflows(body)));
}

/**
 * @param {HTMLElement} body
 * @param {Idea} idea
 * @param {() => HTMLElement} another
 */
function fitText(body, idea, another) {
  const text = body.appendChild(html("div", { class: `text ${idea.kind}` }, ...idea.parts));
  /** @type {Element[]} */
  const parts = [];
  const passOn = () => parts.unshift(text.removeChild(/** @type {Element} */ (text.lastElementChild)));
  if (!shrinkToFit(body, WHOLE)) {
    while (text.children.length > 1 && !shrinkToFit(body, [CONTINUED])) passOn();
    // A slide ends with its paragraph, unless that would leave it half empty.
    const opening = [...text.children, parts[0]].findLastIndex((part) => part?.querySelector(".opening:first-child"));
    while (opening >= text.children.length / 2 && opening < text.children.length) passOn();
    shrinkToFit(body, [CONTINUED, ...LAST_RESORT]);
    fitWideParts(body);
  }
  text.querySelectorAll(".step + .step").forEach((step) => step.classList.add("fragment"));
  if (parts.length) fitText(another(), { ...idea, parts }, another);
}

/**
 * @param {HTMLElement} body
 * @param {Idea} idea
 * @param {number} number
 */
function fitBlock(body, { parts, lead }, number) {
  const block = /** @type {HTMLElement} */ (parts[0]);
  const drawsOnly = Boolean(block.querySelector("details.code"));
  const source = /** @type {Element} */ (block.querySelector(".highlight"));
  const folded = block.querySelector("figure") ? FOLDED_FIGURE : block.querySelector(".output") ? FOLDED_TEXT : ["scrolling 18"];
  if (block.dataset.name) liveBlocks.set(/** @type {Element} */ (body.parentElement), new LiveBlock(block, number));
  // On a slide the layout says whether the code shows, and Edit always shows it.
  block.prepend(html("div", { class: "source" }, source));
  block.append(...block.querySelectorAll(":is(.tabbed-set, .result) :is(.stale, .output)"));
  block.querySelectorAll("details.code, .tabbed-set, .result").forEach((frame) => frame.remove());
  if (lead) body.append(lead);
  body.append(block);
  block.classList.toggle("draws-only", drawsOnly);
  block.setAttribute("data-prevent-swipe", "");
  [...(drawsOnly ? [] : OPEN), ...folded].some((choice) => {
    const [layout, size] = choice.split(" ");
    block.dataset.layout = layout;
    return shrinkToFit(body, [Number(size)]);
  });
  fitWideParts(body);
  if (block.dataset.layout === "folded-in-turn") block.before(html("span", { class: "fragment" }));
}

/**
 * @param {HTMLElement} body
 * @param {Element} box
 */
async function fillWithFigure(body, box) {
  body.append(box);
  box.querySelectorAll(":scope > p:not(.admonition-title)").forEach((words) => words.remove());
  const figure = await mount(box);
  figure.setAttribute("data-prevent-swipe", "");
  // A figure is laid out in its own pixels and then enlarged. A new setting may make it taller.
  const enlarge = () => {
    for (let scale = figure.querySelector(".panels > :nth-child(3)") ? 1.3 : 1.5; scale > 0.8; scale -= 0.05) {
      body.style.setProperty("--scale", scale.toFixed(2));
      if (figure.offsetHeight * scale <= body.clientHeight - 16) break;
    }
  };
  figure.addEventListener("change", enlarge);
  enlarge();
}
