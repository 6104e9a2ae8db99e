// Which keys move the slides, and which belong to what has the focus.

export const CLICKER = ["PageUp", "PageDown"];

/** @param {KeyboardEvent} event */
export function isForTheDeck({ key, target, defaultPrevented }) {
  const takers = [" ", "Enter"].includes(key) ? "button, summary, select" : "select";
  return !defaultPrevented && !(/** @type {Element | undefined} */ (target)?.matches?.(takers));
}

/**
 * reveal.js leaves every key to an input that has the focus. So an input gives the focus up when the
 * mouse is done with it, and to a clicker. The editor gives it up to a clicker, and to Escape.
 * @param {HTMLElement} root
 */
export function releaseControls(root) {
  const release = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (root.querySelector(`:is(${selector}):focus`))?.blur();
  let byPointer = false;
  root.addEventListener("pointerdown", () => (byPointer = true));
  for (const type of ["click", "change"]) root.addEventListener(type, () => byPointer && release(type === "click" ? "input, .moves button" : "input, select"));
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    byPointer = false;
    if (event.key === "Escape") release(".cm-content");
    if (!CLICKER.includes(event.key)) return;
    release("input, select, .cm-content");
    event.preventDefault();
    event.stopPropagation();
    const { key, keyCode } = event;
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode, bubbles: true }));
  };
  root.addEventListener("keydown", onKey, { capture: true });
}
