// An electrical network on the vertices 0, ..., n − 1, held at 1 volt at a and at 0 volts at b. It may be in pieces.

/** @typedef {{x: number, y: number, c: number}} Edge Its ends and its conductance, which is 0 if it is cut. */

export class Network {
  /**
   * @param {number} n
   * @param {Edge[]} edges
   * @param {number} a
   * @param {number} b
   */
  constructor(n, edges, a, b) {
    this.a = a;
    this.b = b;
    /** @type {number[][]} */
    this.c = Array.from({ length: n }, () => Array(n).fill(0));
    for (const { x, y, c } of edges) this.c[x][y] = this.c[y][x] = c;
    /** The sum c(x) at each vertex. */
    this.totals = this.c.map((row) => row.reduce((sum, c) => sum + c));
    const piece = this.piece(a);
    /** The vertices from which a walk can reach a or b. The others have no voltage. */
    this.live = new Set([...piece, ...this.piece(b)]);
    this.voltages = this.solve();
    const current = this.c[a].reduce((sum, c, y) => sum + c * (1 - (this.voltages[y] ?? 0)), 0);
    this.resistance = piece.has(b) ? 1 / current : Infinity;
    /** The mean time from a to b and back. A piece that the walk cannot enter does not count. */
    this.commute = piece.has(b) ? this.resistance * [...piece].reduce((sum, x) => sum + this.totals[x], 0) : Infinity;
  }

  /**
   * The vertices that are connected to `start`.
   * @param {number} start
   */
  piece(start) {
    const found = new Set([start]);
    for (const x of found) this.c[x].forEach((c, y) => c && found.add(y));
    return found;
  }

  /** Each voltage is the average of its neighbors'. Substitute each such equation into all the others. */
  solve() {
    const inner = [...this.live].filter((x) => x !== this.a && x !== this.b);
    const weights = this.c.map((row) => [...row]);
    for (const x of inner) {
      weights[x][x] = 0;
      const total = weights[x].reduce((sum, w) => sum + w);
      weights[x] = weights[x].map((w) => w / total);
      for (const z of inner) weights[z] = weights[z].map((w, y) => (y === x ? 0 : w + weights[z][x] * weights[x][y]));
    }
    // Only the weights of a and b are left.
    return weights.map((row, x) => (inner.includes(x) ? row[this.a] : this.live.has(x) ? Number(x === this.a) : null));
  }

  /**
   * Whether a walker from x reaches a before b. One that can reach neither does not.
   * @param {number} x
   * @param {import("./random.js").Random} random
   */
  reachesA(x, random) {
    while (this.live.has(x) && x !== this.a && x !== this.b) {
      let left = random() * this.totals[x];
      x = this.c[x].findIndex((c) => (left -= c) < 0);
    }
    return x === this.a;
  }
}
