// A copy of a slide in another window. It has no state of its own: what is done to it is done to the slide.

import { html } from "../elements.js";
import * as saved from "../run/saved.js";
import { liveBlocks } from "./layout.js";

/** @type {WeakMap<EventTarget, any>} For each node of a copy, the node that it shows. */
const originals = new WeakMap();

/** @param {Element} part */
const blockOf = (part) => liveBlocks.get(/** @type {Element} */ (part.closest("section")));

/**
 * Make `holder` show these nodes. Its own are kept where they can be, so that a drag or a click
 * outlasts a change. Nodes of two windows share no classes, so they are told apart by name.
 * @param {Element} holder
 * @param {Iterable<Node>} nodes
 */
export function reflect(holder, [...nodes]) {
  while (holder.childNodes.length > nodes.length) holder.lastChild?.remove();
  nodes.forEach((/** @type {any} */ node, k) => {
    const isEditor = node.matches?.(".cm-editor");
    /** @type {any} */
    let copy = holder.childNodes[k];
    if (copy?.nodeName !== (isEditor ? "TEXTAREA" : node.nodeName)) {
      const old = copy;
      copy = isEditor ? html("textarea", { "aria-label": "Code", spellcheck: "false" }) : node.cloneNode(false);
      if (old) old.replaceWith(copy);
      else holder.append(copy);
    }
    originals.set(copy, node);
    if (isEditor) return set(copy, "value", blockOf(node)?.code);
    if (node.nodeType !== Node.ELEMENT_NODE) return set(copy, "data", node.data);
    for (const name of copy.getAttributeNames()) if (!node.hasAttribute(name)) copy.removeAttribute(name);
    for (const { namespaceURI, name, value } of node.attributes) {
      if (copy.getAttribute(name) === value) continue;
      if (namespaceURI) copy.setAttributeNS(namespaceURI, name, value);
      else copy.setAttribute(name, value);
    }
    reflect(copy, node.childNodes);
    if (node.matches("input, select")) for (const key of ["value", "checked"]) set(copy, key, node[key]);
  });
}

/**
 * Setting the same value again would move the cursor.
 * @param {any} node
 * @param {string} key
 * @param {unknown} value
 */
function set(node, key, value) {
  if (node[key] !== value) node[key] = value;
}

/**
 * Pass what is done in `holder` on to the slide that it shows.
 * @param {HTMLElement} holder
 */
export function passOn(holder) {
  /** @type {(type: string, act: (copy: any, original: any, event: any) => void) => void} */
  const on = (type, act) => holder.addEventListener(type, (event) => event.target && act(event.target, originals.get(event.target), event), { capture: true });

  on("click", (copy) => originals.get(copy.closest('button, input, a[href^="#/"]'))?.click());
  on("scroll", (copy, original) => (copy.matches("textarea") ? original.closest(".source") : original)?.scrollTo(copy.scrollLeft, copy.scrollTop));
  for (const type of ["input", "change"]) {
    on(type, (copy, original) => {
      if (!copy.matches("[type=range], select")) return;
      original.value = copy.value;
      original.dispatchEvent(new Event(type, { bubbles: true }));
    });
  }
  // A block takes an edit from the storage, as it does from another tab.
  on("input", (copy, original) => {
    const block = copy.matches("textarea") && blockOf(original);
    if (!block) return;
    saved.save(block.key, { original: block.original, ...saved.load(block.key), code: copy.value });
    dispatchEvent(new StorageEvent("storage", { key: block.key }));
    set(copy, "value", block.code);
  });
  on("keydown", (copy, original, event) => {
    if (!copy.matches("textarea")) return;
    if (event.key === "Tab" && !event.shiftKey) {
      event.preventDefault();
      copy.setRangeText("    ", copy.selectionStart, copy.selectionStart, "end");
      copy.dispatchEvent(new Event("input"));
    }
    const buttons = event.key === "Enter" && (event.ctrlKey || event.metaKey) && blockOf(original)?.buttons;
    if (buttons) (buttons.check ?? buttons.run).click();
  });
}
