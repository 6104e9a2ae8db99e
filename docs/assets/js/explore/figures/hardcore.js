// The hard-core model on a grid: at a high fugacity the heat bath locks into one of the two checkerboards.

import { chance, parity, Run } from "../models/hardcore.js";
import { seeded } from "../models/random.js";
import { changeKey, entry } from "../widgets/changes.js";
import { slider } from "../widgets/controls.js";
import { html, hue, svg } from "../../elements.js";
import { key, keyed, note, panel, picture, WIDTH } from "../widgets/panels.js";
import { play } from "../widgets/player.js";
import { axes, box, dash, disk, line, text } from "../widgets/shapes.js";
import { fraction, tied, verdict, whole } from "../widgets/words.js";

/** @typedef {import("../widgets/shapes.js").Point} Point */

/** The width of the grid's picture, with a margin of 2. */
const BOARD = 292;
/** How many sweeps the plot shows, and how many lie between its ticks. */
const [WINDOW, TICK] = [1000, 250];
const NAMES = ["even", "odd"];
const CURVES = [
  { class: "curve heavy", style: hue(0) },
  { class: "curve thin", style: hue(1) },
];
const SHARE_AXIS = { max: 1, ticks: [0, 0.25, 0.5, 0.75, 1], title: "share occupied" };

/**
 * A full disk for an even site, and an outlined square for an odd one.
 * @param {number} odd The site's parity.
 * @param {Point} center
 * @param {number} cell The distance between neighboring sites.
 */
function mark(odd, [x, y], cell = 12) {
  const half = 0.375 * cell;
  return odd
    ? box([x - half, y - half], 2 * half, 2 * half, { class: "tint", style: hue(1) })
    : disk([x, y], 0.43 * cell, { class: "solid", style: hue(0) });
}

/** @param {Run} run */
function grid({ side, occupied }) {
  const [left, cell] = [(WIDTH - BOARD) / 2, (BOARD - 4) / side];
  const middle = (/** @type {number} */ k) => 2 + cell * (k + 0.5);
  const marks = occupied.flatMap((spin, v) =>
    spin ? [mark(parity(side, v), [left + middle(v % side), middle(Math.floor(v / side))], cell)] : [],
  );
  return [box([left, 0], BOARD, BOARD, { class: "empty" }), ...marks];
}

/**
 * The two shares over the latest sweeps. Each curve ends in the mark of its sites.
 * @param {Run} run
 */
function history({ sweeps, latest, shares }) {
  const min = sweeps + 1 - latest.length;
  const ticks = Array.from({ length: WINDOW / TICK + 1 }, (_, k) => TICK * (Math.ceil(min / TICK) + k));
  const { at, shapes } = axes(
    { left: 36, right: WIDTH - 24, top: 26, bottom: 204 },
    { min, max: min + WINDOW, ticks: ticks.filter((tick) => tick <= min + WINDOW), title: "sweep" },
    SHARE_AXIS,
  );
  const curves = CURVES.map((look, side) => line(latest.map((pair, k) => at(min + k, pair[side])), look));
  return [shapes, ...curves, ...shares.map((share, side) => mark(side, at(sweeps, share)))];
}

/**
 * Which checkerboard, if either, has more than four fifths of the occupied sites.
 * @param {Run} run
 */
function leader({ shares: [even, odd] }) {
  return even > 4 * odd ? "The even sites dominate." : odd > 4 * even ? "The odd sites dominate." : "Neither kind dominates.";
}

/** @param {HTMLElement} root */
export default function hardcore(root) {
  const fugacity = slider("Fugacity", { min: 0.5, max: 10, step: 0.5, value: 1 }, (value) => `λ = ${value}`);
  const width = slider("Grid", { min: 12, max: 48, step: 12, value: 24 }, (value) => `${value} × ${value}`);
  const [board, chart, rule] = [picture(BOARD), picture(244), note()];
  const sites = key(...NAMES.map((name, side) => keyed(mark(side, [12, 7]), `occupied ${name} site`)));
  const legend = key(
    ...NAMES.map((name, side) => keyed(svg("g", {}, dash(CURVES[side]), mark(side, [18, 7])), `${name} sites`)),
    changeKey(),
  );
  /** @type {Run} */
  let run;
  const reset = () => (run = new Run(width.value, seeded(1), WINDOW));

  play(root, {
    settings: [fugacity, width],
    panels: [
      panel("A grid that wraps around", board.element, sites),
      panel("The two checkerboards", chart.element, legend, rule),
    ],
    reset,
    // A new fugacity keeps the grid, so that the reader can freeze it and melt it in one run.
    change: () => width.value === run.side || reset(),
    step: () => run.sweep(fugacity.value),
    // Slow enough to see the patches form, then fast enough for one of them to take the grid.
    rate: () => Math.min(20 + 2 * run.sweeps, 200),

    draw() {
      const [even, odd] = run.shares.map((share) => Math.round((share * run.side ** 2) / 2));
      board.draw(`The grid, with ${even} even sites and ${odd} odd sites occupied.`, ...grid(run));
      chart.draw(
        `The share of each checkerboard that is occupied, over the latest ${whole(run.latest.length - 1)} sweeps.`,
        ...history(run),
        text([WIDTH - 24, 10], `now λ = ${fugacity.value}`, { class: "end" }),
      );
      rule.replaceChildren(
        `A sweep is ${whole(run.side ** 2)} updates at random sites. A site with no occupied neighbor is filled with chance `,
        tied("λ/(1 + λ) = "),
        entry("chance", fraction(chance(fugacity.value))),
        ".",
      );
    },

    describe() {
      const [even, odd] = run.shares.map((share, side) => entry(NAMES[side], `${Math.round(100 * share)}%`));
      return [
        `Sweep ${whole(run.sweeps)}: even `,
        even,
        " full, odd ",
        odd,
        ". ",
        html("br"),
        verdict("neutral", run.sweeps ? leader(run) : "The grid starts empty."),
      ];
    },
  });
}
