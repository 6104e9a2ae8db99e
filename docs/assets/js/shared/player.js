// What every figure shares: its layout, its buttons, its clock and its voice.

import { button } from "./controls.js";
import { html } from "./elements.js";

/**
 * @typedef {object} Figure
 * @property {{element: Element}[]} settings Controls from controls.js.
 * @property {Element[]} panels
 * @property {() => void} reset Go back to time 0 and to the first random number.
 * @property {() => void} step
 * @property {(part: number) => void} draw `part` is how much of the wait for the next step has passed.
 * @property {() => import("./elements.js").Child[]} describe What has just happened, in a line or two.
 * @property {() => number} rate Steps a second.
 * @property {() => void} [change] Follow a change of the settings. By default, `reset`.
 * @property {() => boolean} [finished] Whether a run should pause here.
 * @property {() => void} [again] Begin anew when Run is pressed at the finish.
 * @property {number} [pace] Seconds between pictures during a run; 0 for smooth motion.
 * @property {number} [stride] A run takes its steps in groups of this many.
 * @property {boolean} [continuous] Whether to leave out the Step button.
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Lay out a figure inside `root`, and drive it.
 * @param {HTMLElement} root
 * @param {Figure} figure
 * @returns {(move: () => void) => void} Pauses, makes a move of the reader's own, and reports it.
 */
export function play(root, figure) {
  const { pace = 0.2, stride = 1 } = figure;
  const run = button("Run", () => (frame ? act(() => {}) : start()), { class: "run" });
  const step = figure.continuous ? [] : [button("Step", () => act(figure.step))];
  const reset = button("Reset", () => act(figure.reset));
  const settings = html("div", { class: "settings" }, ...figure.settings.map((s) => s.element));
  const status = html("p", { class: "status" });
  const voice = html("p", { class: "unseen", role: "status" });
  const watcher = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || pause());
  let frame = 0;
  let owed = 0;
  let said = new Set();

  function show() {
    figure.draw(owed);
    status.replaceChildren(...figure.describe());
  }

  /** The notes under the pictures that have changed since the last call. */
  function news() {
    const notes = [...root.querySelectorAll(".note")].map((note) => note.textContent);
    const fresh = notes.filter((note) => !said.has(note));
    said = new Set(notes);
    return fresh;
  }

  function announce() {
    voice.textContent = [status.textContent, ...news()].join(" ");
  }

  function start() {
    if (figure.finished?.()) figure.again?.();
    run.textContent = "Pause";
    voice.textContent = "Running.";
    watcher.observe(root);
    let drawn = performance.now();
    frame = requestAnimationFrame(function tick() {
      frame = requestAnimationFrame(tick);
      const seconds = (performance.now() - drawn) / 1000;
      if (seconds < (reducedMotion.matches ? 1 : pace)) return;
      drawn = performance.now();
      // A browser that has stalled does not make up for the time lost.
      owed += figure.rate() * Math.min(seconds, 1.1);
      const steps = stride * Math.floor(owed / stride);
      owed -= steps;
      for (let i = 0; i < steps; i++) {
        figure.step();
        if (figure.finished?.()) return act(() => {});
      }
      show();
    });
  }

  function pause() {
    cancelAnimationFrame(frame);
    watcher.disconnect();
    frame = owed = 0;
    run.textContent = "Run";
  }

  /** @param {() => void} move */
  function act(move) {
    pause();
    move();
    show();
    announce();
  }

  settings.addEventListener("input", () => {
    (figure.change ?? figure.reset)();
    show();
    announce();
  });
  document.addEventListener("visibilitychange", () => document.hidden && pause());
  // The pictures that fill the column are drawn to its width.
  new ResizeObserver(show).observe(settings);

  const buttons = html("div", { class: "buttons" }, ...step, run, reset);
  const panels = html("div", { class: "panels" }, ...figure.panels);
  root.append(settings, html("div", { class: "console" }, buttons, status), panels, voice);
  figure.reset();
  show();
  news();
  return act;
}
