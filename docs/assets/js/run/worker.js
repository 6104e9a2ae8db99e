// The worker: it starts Pyodide, fetches what each job needs, and hands the job to in_browser.py.

import { mathml } from "../bundled/typeset.js";
import { address, announcement, download, DownloadError, fetchListing, importedBy, packagesFor } from "./packages.js";

// A block that does not use the package need not wait for NumPy and FLINT, so the runner is imported
// from under a stand-in for it.
const START = `
import site, sys, types
package = sys.modules["lecturelib"] = types.ModuleType("lecturelib")
package.__path__ = [site.getsitepackages()[0] + "/lecturelib"]
from lecturelib._docs import in_browser
del sys.modules["lecturelib"]
in_browser`;

/** @type {import("./packages.js").Listing} */
let listing;
/** @type {any} The module in_browser.py, once Python has started. */
let runner;
/** @type {Set<string>} */
const installed = new Set();

/** @param {import("./python.js").Message} message */
const tell = (message) => postMessage(message);

/**
 * @param {string} kind
 * @param {string} content
 */
function show(kind, content) {
  try {
    postMessage({ kind, content: kind === "math" ? mathml(content) : content });
  } catch {
    tell({ kind: "text", content: `${content}\n` });
  }
}

/**
 * Start Python with the package's wheel unpacked. Pyodide reports neither progress nor a failed
 * download, so its requests are answered with files that are fetched here.
 * @param {Map<string, Promise<ArrayBuffer>>} files By address.
 */
async function startPython(files) {
  const indexURL = address(listing.pyodide);
  const load = async (/** @type {string} */ name) => {
    await files.get(indexURL + name);
    return import(indexURL + name).catch(() => Promise.reject(new DownloadError(indexURL + name)));
  };
  const [{ loadPyodide }] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs"), ...listing.core.map(({ file }) => files.get(indexURL + file))]);
  const ownFetch = fetch;
  self.fetch = async (url, options) => {
    const headers = { "Content-Type": String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream" };
    return files.has(String(url)) ? new Response(await files.get(String(url)), { headers }) : ownFetch(url, options);
  };
  const pyodide = await loadPyodide({ indexURL, stdin: () => null });
  self.fetch = ownFetch;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await files.get(address(listing.packages.lecturelib.file)), "zip", { extractDir });
  runner = pyodide.runPython(START);
}

/**
 * Have Python running, with the packages that hold these modules.
 * @param {string[]} modules
 * @returns {Promise<boolean>} Whether anything was new.
 */
async function provide(modules) {
  const names = packagesFor(modules, listing.packages).filter((name) => name !== "lecturelib" && !installed.has(name));
  const core = listing.core.map(({ file, bytes }) => ({ file: listing.pyodide + file, bytes }));
  const wanted = [...(runner ? [] : [...core, listing.packages.lecturelib]), ...names.map((name) => listing.packages[name])];
  if (!wanted.length) return false;

  const content = announcement(wanted);
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  let fetched = 0;
  const count = (/** @type {number} */ bytes) => tell({ kind: "fetching", content, share: (fetched += bytes) / total });
  count(0);
  const files = new Map(wanted.map(({ file }) => [address(file), download(address(file), count)]));
  await Promise.all([runner || startPython(files), ...files.values()]);
  for (const name of names) {
    const { file, sha256 } = listing.packages[name];
    if (!runner.install(await files.get(address(file)), sha256)) {
      await download(address(file), undefined, "reload"); // Or the next try would find it in the cache.
      throw new DownloadError(address(file), "arrived damaged");
    }
    installed.add(name);
  }
  return true;
}

/** @param {import("./python.js").Request} request */
async function run({ code, grading, description }) {
  listing ??= await fetchListing();
  await provide(importedBy(`${code}\n${grading}`));
  for (;;) {
    tell({ kind: "running" });
    const outcome = JSON.parse(runner.run(code, grading, description, show));
    // Libraries import SciPy and others only when a call needs them. Then the code starts again.
    if (!outcome.missing || !(await provide([outcome.missing.split(".")[0]]))) return outcome;
  }
}

self.onmessage = async ({ data }) => {
  try {
    tell({ kind: "done", outcome: await run(data) });
  } catch (error) {
    if (!(error instanceof DownloadError)) console.error(error);
    const crash = runner
      ? "Python has crashed, perhaps from too much memory or too deep a recursion. The next Run starts it afresh."
      : "Python could not be started. It needs a recent browser. Reload the page, and try again.";
    tell({ kind: "failed", content: error instanceof DownloadError ? error.message : crash });
  }
};
