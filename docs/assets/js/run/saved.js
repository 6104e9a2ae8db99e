// The reader's work, in this browser's local storage. docs/internals.md describes the formats.

/** @typedef {{ version: 1, code: string, original: string, title?: string, order?: number }} Edit */

export const SITE = new URL("../../../", import.meta.url);
export const WORKBENCH = "workbench/";
export const NO_STORAGE = "This browser's storage is full or blocked, so it does not save your edit. Copy your code before you leave.";

/**
 * @param {string} name
 * @param {string} path A slide gives that of its lesson, so that both show the same edit.
 * @param {"edit" | "solved"} kind
 */
export function keyOf(name, path = location.pathname, kind = "edit") {
  return `lecturelib:${kind}:${path.replace(/index\.html$/, "")}#${name}`;
}

/**
 * A browser may deny storage, or have no room left.
 * @template T
 * @param {(storage: Storage) => T} use
 * @param {"localStorage" | "sessionStorage"} which
 */
export function withStorage(use, which = "localStorage") {
  try {
    return use(self[which]);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {Edit | undefined}
 */
export function load(key) {
  const edit = withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));
  return edit?.version === 1 && typeof edit.code === "string" ? edit : undefined;
}

/**
 * @param {string} key
 * @param {Partial<Edit>} fields
 * @returns {boolean} Whether it is stored.
 */
export function save(key, fields = {}) {
  return withStorage((storage) => (storage.setItem(key, JSON.stringify({ version: 1, ...fields })), true)) ?? false;
}

/** @param {string} key */
export function forget(key) {
  withStorage((storage) => storage.removeItem(key));
}

/** @param {string} key */
export function has(key) {
  return Boolean(withStorage((storage) => storage.getItem(key)));
}

export function canSave() {
  const works = save("lecturelib:trial", { code: " ".repeat(2000) });
  forget("lecturelib:trial");
  return works;
}

/**
 * What is stored for this site, with each page as a path from the site's root.
 * @param {"edit" | "solved"} kind
 */
export function stored(kind) {
  const start = `lecturelib:${kind}:${SITE.pathname}`;
  const keys = (withStorage((storage) => Object.keys(storage)) ?? []).filter((key) => key.startsWith(start) && key.includes("#"));
  return keys.sort().map((key) => ({ key, page: key.slice(start.length, key.indexOf("#")), name: key.slice(key.indexOf("#") + 1) }));
}

/**
 * Add a block at the end of the workbench.
 * @param {string} title
 * @param {string} code
 * @returns {{ name: string, isSaved: boolean }}
 */
export function addToWorkbench(title, code) {
  const name = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  return { name, isSaved: save(keyOf(name, SITE.pathname + WORKBENCH), { code, original: "", title, order: Date.now() }) };
}

/**
 * Call back whenever another tab may have changed the storage, also while this page was put away.
 * @param {(key: string | null) => void} update
 */
export function follow(update) {
  addEventListener("storage", ({ key }) => update(key));
  addEventListener("pageshow", ({ persisted }) => persisted && update(null));
  addEventListener("focus", () => update(null));
}
