// The worker: it starts Pyodide, fetches what each job needs, and hands the job to in_browser.py.

import { mathml } from "../bundled/typeset.js";
import { address, announcement, download, DownloadError, downloadPackages, fetchListing, importedBy, packagesFor } from "./packages.js";

// A block that does not use the package need not wait for NumPy and FLINT, so the runner is imported
// from under a stand-in for it.
const START = `
import gc, site, sys, types
gc.set_threshold(50_000)  # Imports make many objects, and little garbage.
package = sys.modules["lecturelib"] = types.ModuleType("lecturelib")
package.__path__ = [site.getsitepackages()[0] + "/lecturelib"]
from lecturelib._runner import in_browser
del sys.modules["lecturelib"]
in_browser`;

// Linked like this, FLINT's 40 compiled modules share its symbols, where each would get a copy.
const LOAD_FLINT = `
import os, sys
flags = sys.getdlopenflags()
sys.setdlopenflags(flags | os.RTLD_GLOBAL)
import flint
sys.setdlopenflags(flags)`;

/** @type {import("./packages.js").Listing} */
let listing;
/** @type {any} */
let pyodide;
/** @type {any} The module in_browser.py. */
let runner;
/** @type {MessagePort} */
let unpacker;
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
 * Pyodide reports neither progress nor a failed download, so its requests are answered with files
 * that are fetched here. From a host that forbids caching, it would otherwise fetch 12 MB again.
 * @param {(bytes: number) => void} count
 * @returns {Promise<() => Promise<void>>} What starts Python from them.
 */
async function fetchPython(count) {
  const indexURL = address(listing.pyodide);
  const files = new Map(listing.core.map(({ file }) => [indexURL + file, download(indexURL + file, count)]));
  const load = async (/** @type {string} */ url) => {
    await files.get(url);
    return import(url).catch(() => Promise.reject(new DownloadError(url)));
  };
  const [{ loadPyodide }] = await Promise.all([load(`${indexURL}pyodide.mjs`), load(`${indexURL}pyodide.asm.mjs`), ...files.values()]);
  return () => startPython(loadPyodide, indexURL, files);
}

/**
 * @param {(options: object) => Promise<unknown>} loadPyodide
 * @param {string} indexURL
 * @param {Map<string, Promise<ArrayBuffer>>} files
 */
async function startPython(loadPyodide, indexURL, files) {
  const ownFetch = fetch;
  self.fetch = async (url, options) => {
    const headers = { "Content-Type": String(url).endsWith(".wasm") ? "application/wasm" : "application/octet-stream" };
    return files.has(String(url)) ? new Response(await files.get(String(url)), { headers }) : ownFetch(url, options);
  };
  pyodide = await loadPyodide({ indexURL, stdin: () => null });
  self.fetch = ownFetch;
  // Safari ends a worker only while it runs JavaScript. With this, Python's loop calls some.
  pyodide.setInterruptBuffer(new Int32Array(1));
}

/**
 * Put the packages' files in place. Their compiled parts then load only if they are imported.
 * @param {[string, Uint8Array][]} files
 */
function install(files) {
  const site = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [path, content] of files) {
    pyodide.FS.mkdirTree(`${site}/${path}`.replace(/[^/]*$/, ""));
    pyodide.FS.writeFile(`${site}/${path}`, content, { canOwn: true });
  }
}

/**
 * Have Python running, with the packages that hold these modules.
 * @param {string[]} modules
 * @returns {Promise<boolean>} Whether anything was new.
 */
async function provide(modules) {
  const names = [...new Set(["lecturelib", ...packagesFor(modules, listing.packages)])].filter((name) => !installed.has(name));
  if (!names.length) return false;
  const packages = names.map((name) => listing.packages[name]);
  const core = pyodide ? [] : listing.core.map(({ file, bytes }) => ({ file: listing.pyodide + file, bytes }));

  const content = announcement([...core, ...packages]);
  const total = [...core, ...packages].reduce((sum, { bytes }) => sum + bytes, 0);
  let fetched = 0;
  const count = (/** @type {number} */ bytes) => tell({ kind: "fetching", content, share: (fetched += bytes) / total });
  count(0);
  // Python's own files come first, so that it can start while the packages are on their way.
  const start = pyodide ? undefined : await fetchPython(count);
  const [files] = await Promise.all([downloadPackages(unpacker, packages, count), start?.()]);
  install(files);
  names.forEach((name) => installed.add(name));
  runner ??= pyodide.runPython(START);
  if (names.includes("python-flint")) pyodide.runPython(LOAD_FLINT);
  return true;
}

/** @param {import("./python.js").Request} request */
async function run({ code, grading, description, files }) {
  listing ??= await fetchListing();
  await provide(importedBy(`${code}\n${grading}`));
  const data = await Promise.all(Object.entries(files).map(async ([name, path]) => [name, new Uint8Array(await download(address(path)))]));
  for (;;) {
    tell({ kind: "running" });
    const outcome = JSON.parse(runner.run(code, grading, description, show, data));
    // Libraries import SciPy and others only when a call needs them. Then the code starts again.
    if (!outcome.missing || !(await provide([outcome.missing.split(".")[0]]))) return outcome;
  }
}

/**
 * Fetch and import the libraries that the code names. None of the code itself runs.
 * @param {string} code
 */
async function prepare(code) {
  listing ??= await fetchListing();
  const known = importedBy(code).filter((name) => packagesFor([name], listing.packages).length);
  await provide(known);
  runner.run(known.map((name) => `import ${name}`).join("\n"), "", "", () => {}, []);
}

/** @param {import("./python.js").Request | { toPrepare: string }} request */
async function answer(request) {
  try {
    if ("toPrepare" in request) await prepare(request.toPrepare).then(() => tell({ kind: "ready" }));
    else tell({ kind: "done", outcome: await run(request) });
  } catch (error) {
    if (!(error instanceof DownloadError)) console.error(error);
    const crash = runner
      ? "Python has crashed, perhaps from too much memory or too deep a recursion. The next Run starts it afresh."
      : "Python could not be started. It needs a recent browser. Reload the page, and try again.";
    tell({ kind: "failed", content: error instanceof DownloadError ? error.message : crash });
  }
}

let previous = Promise.resolve();

self.onmessage = ({ data }) => {
  if (!data.port) return void (previous = previous.then(() => answer(data)));
  unpacker = data.port;
  // Pyodide avoids a crash on iPads, which it tells from Macs by this. Only a page knows it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: data.maxTouchPoints });
};
