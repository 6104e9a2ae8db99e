// A grid of wires that the reader cuts and adds to: each voltage is the chance of reaching a before b.

import { Network } from "../models/network.js";
import { seeded } from "../models/random.js";
import { changeKey, entry } from "../widgets/changes.js";
import { slider } from "../widgets/controls.js";
import { html, hue } from "../../elements.js";
import { key, keyed, note, panel, picture, WIDTH } from "../widgets/panels.js";
import { play } from "../widgets/player.js";
import { box, disk, line, text } from "../widgets/shapes.js";
import { list, whole } from "../widgets/words.js";

/** @typedef {import("../widgets/shapes.js").Point} Point */
/** @typedef {import("../models/network.js").Edge} Edge */

const NAMES = [..."aCDEFGHIJKLb"];
const [ROWS, COLUMNS] = [3, 4];
const [A, B] = [0, NAMES.length - 1];
const INNER = [...NAMES.keys()].slice(1, -1);
const [HEIGHT, GAP, RADIUS, ROW] = [228, 92, 21, 20];
const [BAR, DOT] = [{ class: "tint", style: hue(0) }, { class: "solid", style: hue(1) }];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @type {(x: number) => Point} */
const place = (x) => [22 + GAP * (x % COLUMNS), 22 + GAP * Math.floor(x / COLUMNS)];
/** @type {(edge: Edge) => Point} */
const middle = ({ x, y }) => [(place(x)[0] + place(y)[0]) / 2, (place(x)[1] + place(y)[1]) / 2];
/** @type {(value: number | null) => string} */
const decimal = (value) => value?.toFixed(2) ?? "–";

/** The edges of the grid, and in each square a diagonal that is not there yet. */
function grid() {
  return NAMES.flatMap((_, x) => {
    const [east, south] = [x % COLUMNS < COLUMNS - 1, x < (ROWS - 1) * COLUMNS];
    return [
      ...(east ? [{ x, y: x + 1, c: 1 }] : []),
      ...(south ? [{ x, y: x + COLUMNS, c: 1 }] : []),
      ...(east && south ? [{ x, y: x + COLUMNS + 1, c: 0 }] : []),
    ];
  });
}

/**
 * The nearest edge whose middle lies straight in that direction, or −1.
 * @param {Edge[]} edges
 * @param {number} from
 * @param {Point} direction
 */
function next(edges, from, [right, down]) {
  const [x, y] = middle(edges[from]);
  const at = (/** @type {number} */ far) => edges.findIndex((edge) => `${middle(edge)}` === `${[x + far * right, y + far * down]}`);
  return at(GAP / 2) < 0 ? at(GAP) : at(GAP / 2);
}

/**
 * An edge, with the mark that cuts it or adds it.
 * @param {Edge} edge
 * @param {boolean} ringed
 */
function wire(edge, ringed) {
  const look = { class: edge.c ? "edge" : "edge dotted", style: `stroke-width: ${1.4 + 1.3 * edge.c}` };
  return [
    line([place(edge.x), place(edge.y)], look),
    ...(ringed ? [disk(middle(edge), 14, { class: "ring" })] : []),
    disk(middle(edge), 10, { class: edge.c ? "state" : "empty" }),
    text(middle(edge), edge.c ? "×" : "+", { class: "large" }),
  ];
}

/**
 * A vertex, which is bluer at a higher voltage.
 * @param {number | null} voltage
 * @param {number} x
 */
function vertex(voltage, x) {
  const [across, down] = place(x);
  const fill = `fill: color-mix(in srgb, var(--c0) ${Math.round(45 * (voltage ?? 0))}%, var(--paper))`;
  return [
    disk(place(x), RADIUS, voltage === null ? { class: "empty" } : { class: x === A || x === B ? "ring" : "state", style: fill }),
    text([across, down - 9], NAMES[x], { class: "strong" }),
    text([across, down + 6], decimal(voltage), { "data-entry": `voltage ${x}` }),
  ];
}

/**
 * One row of the chart: a bar and a dot, and then both as numbers.
 * @param {number} x
 * @param {number | null} voltage
 * @param {number | null} share
 */
function row(x, voltage, share) {
  const [left, length, y] = [24, 172, 10 + ROW * x];
  return [
    text([8, y], NAMES[x]),
    box([left, y - 7], length, 14, { class: "empty" }),
    ...(voltage ? [box([left, y - 7], length * voltage, 14, BAR)] : []),
    ...(share === null ? [] : [disk([left + length * share, y], 5, DOT)]),
    text([234, y], decimal(voltage)),
    text([292, y], decimal(share)),
  ];
}

/** @param {Network} circuit */
function stranded({ live }) {
  const names = INNER.filter((x) => !live.has(x)).map((x) => NAMES[x]);
  return names.length
    ? `Walkers from ${list(names)} never reach a or b, so there is no voltage there.`
    : "Each walker stops at a or b.";
}

/** @param {HTMLElement} root */
export default function network(root) {
  const conductance = slider("Conductance of the ringed edge", { min: 0, max: 4, value: 1 });
  const [drawing, chart, trip, lost] = [picture(HEIGHT), picture(ROW * (INNER.length + 1)), note(), note()];
  let [edges, chosen] = [grid(), 0];
  const switches = edges.map(edgeSwitch);
  const group = html("div", { class: "vertices", role: "group", "aria-label": "Edges. The arrow keys move among them." }, ...switches);
  const legend = key(keyed(box([1, 2], 22, 10, BAR), "voltage"), keyed(disk([12, 7], 5, DOT), "share of walkers"), changeKey());
  let run = begin();

  /** Walkers of another network would spoil the count, so every change starts it again. */
  function begin() {
    return { circuit: new Network(NAMES.length, edges, A, B), walkers: 0, wins: NAMES.map(() => 0), random: seeded(1) };
  }

  /**
   * @param {number} k
   * @param {number} c
   */
  function set(k, c) {
    [chosen, edges[k].c, conductance.value] = [k, c, c];
    run = begin();
  }

  /**
   * A checkbox that lies over the mark of edge k. Together they are one tab stop.
   * @param {Edge} edge
   * @param {number} k
   */
  function edgeSwitch(edge, k) {
    const [x, y] = middle(edge);
    const style = `left: ${(100 * x) / WIDTH}%; top: ${(100 * y) / HEIGHT}%; width: 13%; border: 0`;
    const input = html("input", { type: "checkbox", style, "aria-label": `Edge from ${NAMES[edge.x]} to ${NAMES[edge.y]}` });
    input.addEventListener("change", () => act(() => set(k, edges[k].c ? 0 : 1)));
    input.addEventListener("focus", () => switches.forEach((other) => (other.tabIndex = other === input ? 0 : -1)));
    input.addEventListener("keydown", (event) => {
      if (event.altKey || event.metaKey || !(event.key in ARROWS || event.key === "Enter")) return;
      event.preventDefault();
      if (event.key === "Enter") input.click();
      else switches[next(edges, k, ARROWS[event.key])]?.focus();
    });
    input.tabIndex = k ? -1 : 0;
    return input;
  }

  const act = play(root, {
    settings: [conductance],
    panels: [
      panel("The voltages", html("div", { class: "stage" }, drawing.element, group), key("× cuts an edge, and + adds one."), trip),
      panel("Who reaches a before b?", chart.element, legend, lost),
    ],
    rate: () => Math.min(5 + run.walkers, 300),
    change: () => set(chosen, conductance.value),

    reset() {
      edges = grid();
      set(0, 1);
    },

    step() {
      run.walkers += 1;
      for (const x of INNER) run.wins[x] += Number(run.circuit.reachesA(x, run.random));
    },

    draw() {
      const { circuit, walkers, wins } = run;
      const { voltages, commute } = circuit;
      const shares = voltages.map((voltage, x) => (walkers && voltage !== null ? wins[x] / walkers : null));
      const spoken = (/** @type {(number | null)[]} */ values) => INNER.map((x) => `${NAMES[x]} ${values[x]?.toFixed(2) ?? "none"}`).join(", ");
      drawing.draw(
        `A grid from a, at 1 volt, to b, at 0. The voltages: ${spoken(voltages)}.`,
        ...edges.flatMap((edge, k) => wire(edge, k === chosen)),
        ...voltages.flatMap(vertex),
      );
      chart.draw(
        `The share of walkers that reached a before b: ${spoken(shares)}.`,
        ...[0, 1].map((end) => text([24 + 172 * end, 10], end, { class: "muted" })),
        text([234, 10], "voltage", { class: "muted" }),
        text([292, 10], "walkers", { class: "muted" }),
        ...INNER.flatMap((x) => row(x, voltages[x], shares[x])),
      );
      switches.forEach((input, k) => (input.checked = edges[k].c > 0));
      trip.replaceChildren(
        ...(commute < Infinity
          ? ["A round trip from a to b and back takes ", entry("commute", commute.toFixed(1)), " steps on average."]
          : ["No path joins a to b, so no current flows."]),
      );
      lost.textContent = stranded(circuit);
    },

    describe() {
      const { circuit, walkers } = run;
      const resistance = circuit.resistance < Infinity ? circuit.resistance.toFixed(3) : "infinite";
      const sent = `${whole(walkers)} ${walkers === 1 ? "walker" : "walkers"} from each vertex.`;
      return ["Resistance from a to b: ", entry("resistance", resistance), ". ", html("br"), sent];
    },
  });
}
