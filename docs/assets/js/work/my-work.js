// The list of what the reader has solved and edited, with Export and Import.

import { html } from "../elements.js";
import { button, offer } from "../run/buttons.js";
import * as saved from "../run/saved.js";
import { blocksOf, PAGES } from "./contents.js";
import { clashes, currentWork, exported, read, store } from "./file.js";

const root = /** @type {HTMLElement} */ (document.querySelector("#my-work-list"));
const status = html("p", { role: "status" });
const question = html("div", { class: "question" });
const lists = html("div");
const chooser = html("input", { type: "file", accept: ".json,application/json", hidden: "" });

/** @typedef {import("./file.js").Place & Partial<import("./file.js").Entry>} Item */

/**
 * Under the titles of their pages, in the order of the course. What it no longer has comes last.
 * @param {Item[]} items
 */
async function listed(items) {
  const addressOf = (/** @type {string} */ page) => new URL(page, saved.SITE).href;
  const pages = [...new Set(items.map(({ page }) => page))].sort((a, b) => place(addressOf(a), PAGES) - place(addressOf(b), PAGES));
  const groups = pages.map(async (page) => {
    const [address, titles] = [addressOf(page), await blocksOf(page)];
    const own = items.filter((item) => item.page === page);
    own.sort((a, b) => (a.order ?? 0) - (b.order ?? 0) || place(a.name, titles) - place(b.name, titles));
    const lines = own.map(({ name, title, code }) => {
      const label = page === saved.WORKBENCH ? title || "A block with no name" : (titles.get(name) ?? name.replace(/^exercise-(\d+)-(\d+)$/, "Exercise $1.$2"));
      // The page may have been renamed, or left out of this copy of the course. Then the code can be read only here.
      const kept = PAGES.has(address) || code === undefined ? [] : [html("pre", {}, html("code", { tabindex: 0 }, code))];
      return html("li", {}, html("a", { href: `${address}#block-${encodeURIComponent(name)}` }, label), ...kept);
    });
    return html("li", {}, PAGES.get(address) ?? page, html("ul", {}, ...lines));
  });
  return items.length ? html("ul", { class: "by-page" }, ...(await Promise.all(groups))) : html("p", {}, "None yet.");
}

/**
 * @param {string} key
 * @param {Map<string, string>} order
 */
function place(key, order) {
  return order.has(key) ? [...order.keys()].indexOf(key) : order.size;
}

let drawings = 0;

async function draw() {
  const { edits, solved } = currentWork();
  const own = ++drawings;
  const [first, second] = await Promise.all([listed(solved), listed(edits)]);
  if (own === drawings) lists.replaceChildren(html("h2", {}, `Exercises solved (${solved.length})`), first, html("h2", {}, `Blocks edited (${edits.length})`), second);
}

/** @param {() => Promise<string> | string} attempt Gives what to say. */
async function report(attempt) {
  question.replaceChildren();
  try {
    status.textContent = await attempt();
  } catch (error) {
    status.textContent = `Nothing was imported. ${/** @type {Error} */ (error).message}`;
  }
  draw();
}

/** @param {import("./file.js").Work} work */
function take(work) {
  store(work);
  return `Imported. Blocks: ${work.edits.length}. Solved exercises: ${work.solved.length}. No code has run.`;
}

/** @param {import("./file.js").Work} work */
async function ask(work) {
  const differing = clashes(work);
  if (!differing.length) return take(work);
  // Another tab may change more blocks before the answer comes, so each answer looks again.
  const without = (/** @type {unknown[]} */ left) => ({ ...work, edits: work.edits.filter((edit) => !left.includes(edit)) });
  const answers = [
    button("Keep mine", () => report(() => take(without(clashes(work))))),
    button("Use the file's", () => report(() => take(without(clashes(work).filter((edit) => !differing.includes(edit)))))),
    button("Cancel", () => report(() => "Nothing was imported.")),
  ];
  question.append(await listed(differing), html("div", { class: "toolbar plain" }, ...answers));
  answers[0].focus();
  return "For these blocks, the file differs from what you have here. Which do you want?";
}

chooser.addEventListener("change", () => {
  const [file] = chooser.files ?? [];
  if (file) report(async () => ask(await read(file))).then(() => (chooser.value = ""));
});
const save = button("Export", () => {
  offer("my-work.json", exported(), "application/json");
  status.textContent = "Saved as my-work.json.";
});
root.replaceChildren(html("div", { class: "toolbar plain" }, save, button("Import", () => chooser.click()), chooser), status, question, lists);
if (!saved.canSave()) status.textContent = "This browser's storage is full or blocked, so it cannot keep new work. Export what is here.";
draw();
saved.follow(() => lists.contains(document.activeElement) || draw());
