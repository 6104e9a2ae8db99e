// The course's order of pages and blocks, and what a reader would call each block.

import { SITE } from "../run/saved.js";

/** The title of each page in the navigation, by its address, in order. */
export const PAGES = new Map(
  [...document.querySelectorAll("a.md-nav__link")].flatMap((link) => (link instanceof HTMLAnchorElement ? [[link.href, words(link)]] : [])),
);

/** @type {Map<string, Promise<Map<string, string>>>} */
const known = new Map();

/**
 * The title of each block of a page, by its name, in order. A page that cannot be fetched has none.
 * @param {string} page A path from the root of the site.
 */
export function blocksOf(page) {
  const address = new URL(page, SITE).href;
  const titles = known.get(address) ?? (PAGES.has(address) ? fetchTitles(address) : Promise.resolve(new Map()));
  known.set(address, titles);
  return titles;
}

/** @param {string} address */
async function fetchTitles(address) {
  const text = await fetch(address).then((reply) => reply.text()).catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  /** @type {[string, string][]} */
  const blocks = [];
  let [section, exercise] = ["", ""];
  for (const part of page.querySelectorAll("article :is(h1, h2, h3, .exercise, .block[data-name])")) {
    if (part.matches("h1, h2, h3")) section = part.matches("h1") ? "" : words(part);
    else if (part.matches(".exercise")) exercise = titleOf(part).replace(/ \(★.*/, "");
    else {
      const box = part.closest(".exercise, .solution, .example, .explore");
      const own = !box ? "" : box.matches(".exercise") ? exercise : box.matches(".solution") ? `Solution of ${exercise}` : titleOf(box);
      blocks.push([part.getAttribute("data-name") ?? "", own || (section ? `Example in “${section}”` : "Opening example")]);
    }
  }
  return new Map(
    blocks.map(([name, title]) => {
      const alike = blocks.filter((other) => other[1] === title).map(([other]) => other);
      return [name, alike.length > 1 ? `${title} (${alike.indexOf(name) + 1} of ${alike.length})` : title];
    }),
  );
}

/** @param {Element} box */
function titleOf(box) {
  const title = box.querySelector(".admonition-title, summary");
  return title ? words(title) : "";
}

/** @param {Element} element */
function words(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  copy.querySelectorAll(".headerlink, annotation").forEach((unseen) => unseen.remove());
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}
