// All the reader's work as one file, whose pages are paths from the site's root. See docs/internals.md.

import * as saved from "../run/saved.js";

/** @typedef {{ page: string, name: string }} Place */
/** @typedef {Place & { code: string, original: string, title?: string, order?: number }} Entry */
/** @typedef {{ edits: Entry[], solved: Place[] }} Work */

const FORMAT = "lecturelib-work";
const MOST_BYTES = 10_000_000;

/** @returns {Work} */
export function currentWork() {
  const edits = saved.stored("edit").flatMap(({ key, page, name }) => {
    const edit = saved.load(key);
    return edit ? [{ page, name, code: edit.code, original: edit.original ?? "", title: edit.title, order: edit.order }] : [];
  });
  return { edits, solved: saved.stored("solved").map(({ page, name }) => ({ page, name })) };
}

export function exported() {
  const { edits, solved } = currentWork();
  // A list of lines reads like the code itself.
  const readable = edits.map((edit) => ({ ...edit, code: edit.code.split("\n"), original: edit.original.split("\n") }));
  return `${JSON.stringify({ format: FORMAT, version: 1, solved, edits: readable }, null, 2)}\n`;
}

/**
 * Throws an Error that names the cause, unless the whole file is sound.
 * @param {File} file
 * @returns {Promise<Work>}
 */
export async function read(file) {
  if (file.size > MOST_BYTES) throw new Error(`It is too large: the limit is ${MOST_BYTES / 1e6} MB.`);
  const data = await file.text().then(JSON.parse).catch(() => Promise.reject(new Error("It is damaged, or is not an export: it cannot be read as JSON.")));
  if (data?.format !== FORMAT) throw new Error("It is not an export from this course. Choose a file that Export saved.");
  if (data.version > 1) throw new Error("It comes from a newer version of the site. Import it there.");
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isLines = (/** @type {unknown} */ value) => Array.isArray(value) && value.every(isText);
  const isPlace = (/** @type {any} */ x) => isText(x?.page) && isText(x.name) && /^([\w%~-][\w.%~-]*\/)*([\w.%~-]+\.html)?$/.test(x.page) && !/%2e/i.test(x.page);
  const isEdit = (/** @type {any} */ x) => isPlace(x) && isLines(x.code) && isLines(x.original) && isText(x.title ?? "") && Number.isFinite(x.order ?? 0);
  if (data.version !== 1 || !Array.isArray(data.solved) || !Array.isArray(data.edits) || !data.solved.every(isPlace) || !data.edits.every(isEdit)) {
    throw new Error("It is damaged: some entry is missing or malformed.");
  }
  const edits = data.edits.map((/** @type {any} */ x) => ({ ...x, code: x.code.join("\n"), original: x.original.join("\n") }));
  return { edits, solved: data.solved };
}

/** @param {Place} place */
const keyOf = ({ page, name }, kind = /** @type {"edit" | "solved"} */ ("edit")) => saved.keyOf(name, saved.SITE.pathname + page, kind);

/**
 * The edits that would replace different work.
 * @param {Work} work
 */
export function clashes({ edits }) {
  return edits.filter((edit) => {
    const mine = saved.load(keyOf(edit));
    return saved.has(keyOf(edit)) && (mine?.code !== edit.code || mine.title !== edit.title);
  });
}

/**
 * Store all of it, or else nothing.
 * @param {Work} work
 */
export function store({ edits, solved }) {
  const writes = [
    ...edits.map(({ code, original, title, order, ...place }) => ({ key: keyOf(place), fields: { code, original, title, order } })),
    ...solved.map((place) => ({ key: keyOf(place, "solved"), fields: {} })),
  ];
  const before = writes.map(({ key }) => ({ key, value: saved.withStorage((storage) => storage.getItem(key)) }));
  if (writes.every(({ key, fields }) => saved.save(key, fields))) return;
  before.forEach(({ key }) => saved.forget(key));
  before.forEach(({ key, value }) => value && saved.withStorage((storage) => storage.setItem(key, value)));
  throw new Error("This browser's storage is full or blocked.");
}
