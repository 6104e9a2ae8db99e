// A link to a box, such as a theorem, a proof or an example, shows the box in place. The build marks those links.
// Material's own previews cut a page at its headings, and have no way to open on a touch screen.

import { html } from "../elements.js";

const LINKS = "a[data-box]";
const card = html("div", { class: "box-preview md-typeset", role: "dialog", "aria-label": "Preview", hidden: "" });
/** @type {Map<string, Promise<Document>>} */
const pages = new Map([[location.pathname, Promise.resolve(document)]]);
/** @type {HTMLAnchorElement | undefined} The link in the page that the card belongs to. */
let current;
let [timer, isTouch, isReturning] = [0, false, false];

/** @param {HTMLAnchorElement} link */
async function boxAt({ pathname, hash, href }) {
  const page = pages.get(pathname) ?? fetch(pathname).then(async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html"));
  pages.set(pathname, page);
  const box = (await page.catch(() => undefined))?.getElementById(hash.slice(1))?.cloneNode(true);
  if (!(box instanceof Element)) return void pages.delete(pathname);
  box.querySelectorAll(".block").forEach((block) => block.replaceWith(html("p", { class: "omitted" }, "The lesson has code here.")));
  [box, ...box.querySelectorAll("[id]")].forEach((part) => part.removeAttribute("id"));
  box.querySelectorAll("a[href]").forEach((inner) => inner.setAttribute("href", new URL(inner.getAttribute("href") ?? "", href).href));
  return box;
}

/** The part of the card that scrolls. */
const text = () => /** @type {HTMLElement} */ (card.firstElementChild);

/**
 * Show the box that a link leads to. One that was in the card is added to the trail, which Back retraces.
 * @param {HTMLAnchorElement} link
 * @param {HTMLAnchorElement[]} trail The links that led to it, from the one in the page.
 * @param {boolean} isWithin Whether the reader is in the card already.
 * @returns {Promise<boolean>} Whether the box could be had.
 */
async function open(link, trail = [], isWithin = trail.length > 0) {
  clearTimeout(timer);
  const origin = (current = trail[0] ?? link);
  const box = await boxAt(link);
  if (!box || current !== origin) return Boolean(box);

  for (const inner of linksIn(box)) {
    inner.addEventListener("click", (event) => isPlain(event) && follow(event, inner, [...trail, link]));
  }
  const back = html("button", { type: "button" }, "← Back");
  back.addEventListener("click", () => open(trail.at(-1) ?? link, trail.slice(0, -1), true));
  const onward = html("a", { href: link.href }, "Go to it in the lesson");
  const keys = html("span", { class: "keys" }, "↓ to enter, Esc to close");
  const footer = html("footer", {}, ...(trail.length ? [back] : []), onward, keys);

  // A card that shrank under the mouse would close, as if the mouse had left.
  card.style.minHeight = isWithin ? `${card.offsetHeight}px` : "";
  card.replaceChildren(html("div", { tabindex: 0, role: "group", "aria-label": "The box" }, box), footer);
  card.hidden = false;
  card.classList.toggle("by-keyboard", origin.matches(":focus-visible"));
  placeBeside(origin);
  markEnd();
  if (isWithin) text().focus({ preventScroll: true });
  card.dispatchEvent(new Event("grown", { bubbles: true }));
  return true;
}

function markEnd() {
  card.classList.toggle("goes-on", text().scrollHeight - text().scrollTop > text().clientHeight + 12);
}

/** @param {Element} link */
function placeBeside(link) {
  const { left, top, bottom } = link.getBoundingClientRect();
  const isAbove = top > innerHeight - bottom;
  card.style.maxHeight = `${Math.max(isAbove ? top - 64 : innerHeight - bottom - 16, 160)}px`;
  card.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - card.offsetWidth - 8))}px`;
  card.style.top = `${scrollY + (isAbove ? top - card.offsetHeight - 6 : bottom + 6)}px`;
}

/**
 * Answer a click with the box, or with its page if the box cannot be had.
 * @param {Event} event
 * @param {HTMLAnchorElement} link
 * @param {HTMLAnchorElement[]} [trail]
 */
async function follow(event, link, trail) {
  event.preventDefault();
  if (!(await open(link, trail))) location.assign(link.href);
}

function close() {
  clearTimeout(timer);
  [current, card.hidden] = [undefined, true];
}

/** Close the card, and give the focus back to its link if the card has it. */
function leave() {
  isReturning = true;
  if (card.contains(document.activeElement)) current?.focus({ preventScroll: true });
  isReturning = false;
  close();
}

/** @param {() => unknown} action */
function soon(action) {
  clearTimeout(timer);
  timer = setTimeout(action, 250);
}

/** @param {MouseEvent} click */
const isPlain = (click) => !(click.ctrlKey || click.metaKey || click.shiftKey);
/** @param {ParentNode} root */
const linksIn = (root) => /** @type {HTMLAnchorElement[]} */ ([...root.querySelectorAll(LINKS)]);

for (const link of linksIn(document)) {
  link.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && soon(() => open(link)));
  link.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && soon(close));
  link.addEventListener("focus", () => !isReturning && link.matches(":focus-visible") && open(link));
  link.addEventListener("blur", ({ relatedTarget }) => isTouch || card.contains(/** @type {Node} */ (relatedTarget)) || card.matches(":hover") || close());
  link.addEventListener("click", (event) => (!isTouch || (current === link && !card.hidden) ? close() : follow(event, link)));
  link.addEventListener("keydown", (event) => {
    if (card.hidden || current !== link || !["ArrowDown", "PageDown"].includes(event.key)) return;
    event.preventDefault();
    text().focus({ preventScroll: true });
  });
}

card.addEventListener("scroll", markEnd, { capture: true });
card.addEventListener("pointerenter", () => clearTimeout(timer));
card.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && soon(leave));
card.addEventListener("click", (event) => !event.defaultPrevented && /** @type {Element} */ (event.target).closest("a") && close());
// The card stands at the end of the page, but Tab leaves it as if it stood just after its link.
card.addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.target !== (event.shiftKey ? text() : card.querySelector("footer a"))) return;
  if (event.shiftKey) event.preventDefault();
  leave();
});
addEventListener("keydown", ({ key }) => ((isTouch = false), key === "Escape" && leave()), { capture: true });
addEventListener("pointerdown", ({ pointerType, target }) => {
  isTouch = pointerType !== "mouse";
  if (![card, current].some((part) => part?.contains(/** @type {Node} */ (target)))) close();
});

document.body.append(card);
document.body.classList.add("has-previews");
