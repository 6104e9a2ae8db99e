// The reader's edits, in this browser's local storage.
//
// Version 1: the key is `lecturelib:edit:PATH#NAME`, for the page's path and the block's name. The
// value is the JSON of { version: 1, code, original }, where `original` is the code that was edited.

import { html } from "../shared/elements.js";

/** @typedef {{ version: 1, code: string, original: string }} Edit */

const PREFIX = `lecturelib:edit:${location.pathname.replace(/index\.html$/, "")}#`;

/**
 * A browser may deny storage, or have no room left.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @returns {Edit | undefined}
 */
export function load(name) {
  const edit = withStorage((storage) => JSON.parse(storage.getItem(PREFIX + name) ?? "null"));
  return edit?.version === 1 && typeof edit.code === "string" ? edit : undefined;
}

/**
 * @param {string} name
 * @param {string} code
 * @param {string} original
 * @returns {boolean} Whether it is stored.
 */
export function save(name, code, original) {
  const edit = JSON.stringify({ version: 1, code, original });
  return withStorage((storage) => (storage.setItem(PREFIX + name, edit), true)) ?? false;
}

/** @param {string} name */
export function forget(name) {
  withStorage((storage) => storage.removeItem(PREFIX + name));
}

/**
 * At the end of the page, show the edits of blocks that it no longer has.
 * @param {string[]} names Those that it has.
 */
export function showStrays(names) {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  for (const name of keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length))) {
    const edit = load(name);
    if (!edit || names.includes(name)) continue;
    const discard = html("button", { type: "button" }, "Discard");
    const box = html(
      "div",
      { class: "stray" },
      html("p", { class: "notice" }, "You edited an example that the author has since removed or changed. This is your version."),
      html("pre", {}, html("code", { tabindex: 0 }, edit.code)),
      html("div", { class: "toolbar" }, discard),
    );
    discard.addEventListener("click", () => (forget(name), box.remove()));
    document.querySelector("article")?.append(box);
  }
}
