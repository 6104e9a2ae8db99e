// A search for the number or the name of a box puts that box first. Material alone cannot: it takes
// each word as the start of a word, so 11.1 finds 11.10 as well, and "a" finds "absorbing".

import { html } from "../elements.js";
import { SITE } from "../run/saved.js";

/** @typedef {{ location: string, title: string }} Entry */
/** @typedef {{ keys: string[], parts: string[], location: string, title: string, lessonMarkup: string }} Box */

const NUMBERED = /^(\p{L}+ (\d+\.\d+))(?: \((.*)\))?$/u;

const input = /** @type {HTMLInputElement | null} */ (document.querySelector(".md-search__input"));
const list = html("ol", { class: "md-search-result__list named-boxes" });
/** @type {Promise<Box[]> | undefined} */
let boxes;
let shown = "";

/**
 * The same for words that differ in case, accents, punctuation or an article.
 * @param {string} text
 */
function key(text) {
  const words = text.toLowerCase().normalize("NFD").replace(/[\p{M}'’]/gu, "");
  return (words.match(/\d+\.\d+|[\p{L}\d]+/gu) ?? []).filter((word) => word !== "the").join(" ");
}

/** @param {string} markup */
function plain(markup) {
  return new DOMParser().parseFromString(markup, "text/html").body.textContent ?? "";
}

/** @returns {Promise<Box[]>} */
async function load() {
  /** @type {{ docs: Entry[] }} */
  const { docs } = await (await fetch(new URL("search/search_index.json", SITE))).json();
  const titles = new Map(docs.map(({ location, title }) => [location, title]));
  return docs
    .filter(({ title }) => NUMBERED.test(title))
    .map(({ location, title: markup }) => {
      const title = plain(markup);
      const [, label = "", number = "", name = ""] = NUMBERED.exec(title) ?? [];
      // An exercise has its stars where another box has its name.
      const own = name.includes("★") ? "" : name;
      // A box such as "Trace plot and burn-in" names two things, and is found by either.
      return { keys: [title, label, number, own].map(key), parts: own.split(/,? and |, /).map(key), location, title, lessonMarkup: titles.get(location.split("#")[0]) ?? "" };
    });
}

/** @param {Box} box */
function result({ location, title, lessonMarkup }) {
  // Enter follows the link with the highest score.
  const looks = { class: "md-search-result__article md-typeset", "data-md-score": Number.MAX_VALUE };
  const article = html("article", looks, html("h2", {}, title), html("p", {}, plain(lessonMarkup)));
  const link = html("a", { href: new URL(location, SITE).href, class: "md-search-result__link", tabindex: -1 }, article);
  return html("li", { class: "md-search-result__item" }, link);
}

async function update() {
  try {
    const all = input?.value ? await (boxes ??= load()) : [];
    const wanted = key(input?.value ?? "");
    if (wanted === shown) return;
    shown = wanted;
    const found = new Set([...all.filter(({ keys }) => keys.includes(wanted)), ...all.filter(({ parts }) => parts.includes(wanted))]);
    list.replaceChildren(...(wanted ? [...found].map(result) : []));
    if (list.childElementCount) document.querySelector(".md-search-result__meta")?.after(list);
    else list.remove();
  } catch {
    boxes = undefined; // The next key tries again, and search.js tells the reader.
  }
}

// Material fills the box itself from an address, and then gives it the focus.
for (const event of ["input", "keyup", "focus"]) input?.addEventListener(event, update);
input?.form?.addEventListener("reset", () => setTimeout(update));
update();
