// Labeled native controls, which bring keyboard, touch and screen reader support with them.

import { html } from "./elements.js";

/**
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: number}} range
 * @param {(value: number) => string} format
 */
export function slider(label, { min, max, value, step = 1 }, format = String) {
  const input = html("input", { type: "range", min, max, step, value, "aria-label": label });
  const reading = html("b");
  const show = () => reading.replaceChildren(format(input.valueAsNumber));
  input.addEventListener("input", show);
  show();
  return {
    element: html("label", { class: "slider" }, html("span", {}, label, " ", reading), input),
    get value() {
      return input.valueAsNumber;
    },
    set value(next) {
      input.valueAsNumber = next;
      show();
    },
  };
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {string} chosen
 */
export function menu(label, options, chosen) {
  const select = html("select", { "aria-label": label }, ...options.map((name) => new Option(name)));
  select.value = chosen;
  return {
    element: html("label", { class: "menu" }, html("span", {}, label), select),
    get value() {
      return select.value;
    },
  };
}

/** @param {string} label */
export function toggle(label) {
  const input = html("input", { type: "checkbox", role: "switch" });
  return {
    element: html("label", { class: "switch" }, input, label),
    get value() {
      return input.checked;
    },
  };
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {import("./elements.js").Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}
