// The page's one Python, in a worker. It runs one job at a time, and the others wait their turn.

/** @typedef {{ code: string, grading: string, description: string, files: Record<string, string> }} Request */
/** @typedef {{ error?: string, verdict?: "right" | "wrong", message?: string, isSpent?: boolean }} Outcome */
/**
 * What a job is told. It ends with one "done", "failed" or "stopped".
 * @typedef {{ kind: "waiting" | "starting" | "running" | "stopped" | "ready" }
 *   | { kind: "fetching", content: string, share: number }
 *   | { kind: "text" | "math" | "figure" | "table" | "notice" | "failed", content: string }
 *   | { kind: "done", outcome: Outcome }} Message
 */
/** @typedef {{ request: Request, tell: (message: Message) => void }} Job */

/** @type {Job[]} The first is under way. */
const jobs = [];
/** @type {Job["tell"][]} Those who asked for Python ahead of a job. Each is told "ready" at the end. */
const preparing = [];
/** @type {Worker[]} Python's, and the one that unpacks its packages. */
let workers = [];

/**
 * @param {string} script
 * @param {MessagePort} port Its line to the other worker.
 */
function startWorker(script, port) {
  const own = new Worker(new URL(script, import.meta.url), { type: "module" });
  own.onmessage = ({ data }) => workers.includes(own) && receive(data);
  own.onerror = () => workers.includes(own) && receive({ kind: "failed", content: "Python could not be started. Check your connection, and try again." });
  own.postMessage({ port, maxTouchPoints: navigator.maxTouchPoints }, [port]);
  return own;
}

/** Python's worker, which is started if there is none. */
function python() {
  if (!workers.length) {
    const { port1, port2 } = new MessageChannel();
    workers = [startWorker("worker.js", port1), startWorker("unpacker.js", port2)];
  }
  return workers[0];
}

function startNext() {
  jobs[0]?.tell({ kind: "starting" });
  if (jobs.length) python().postMessage(jobs[0].request);
}

/**
 * Start Python and load the code's libraries while the reader types. A failure waits for their Run.
 * @param {string} code
 * @param {Job["tell"]} tell
 */
export function prepare(code, tell) {
  preparing.push(tell);
  python().postMessage({ toPrepare: code });
}

/** @param {Message} message */
function receive(message) {
  if (message.kind === "ready") return preparing.shift()?.(message);
  if (!jobs.length && message.kind === "fetching") return preparing[0]?.(message);
  // To interrupt Python takes headers that a static host may not set, so the worker is ended.
  // So is one that has run out of memory, which it would never give back.
  if (message.kind === "failed" || message.kind === "stopped" || (message.kind === "done" && message.outcome.isSpent)) {
    workers.splice(0).forEach((worker) => worker.terminate());
    preparing.splice(0).forEach((tell) => tell({ kind: "ready" }));
  }
  const isLast = message.kind === "done" || !workers.length;
  (isLast ? jobs.shift() : jobs[0])?.tell(message);
  if (isLast) startNext();
}

/**
 * @param {Request} request
 * @param {Job["tell"]} tell
 * @returns {() => void} What stops the job.
 */
export function submit(request, tell) {
  const job = { request, tell };
  if (jobs.push(job) === 1) startNext();
  else tell({ kind: "waiting" });
  return () => {
    const place = jobs.indexOf(job);
    if (place === 0) receive({ kind: "stopped" });
    else if (place > 0) jobs.splice(place, 1)[0].tell({ kind: "stopped" });
  };
}
