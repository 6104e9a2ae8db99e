// Which packages some code needs, and fetching them with a word on size, source and progress.

import { SITE } from "./saved.js";

/** @typedef {{ file: string, bytes: number, sha256: string, imports: string[], depends: string[] }} Package */
/** @typedef {{ pyodide: string, install: string, core: { file: string, bytes: number }[], packages: Record<string, Package> }} Listing */

/** @param {string} path An address, or a path from the root of the site. */
export function address(path) {
  return new URL(path, SITE).href;
}

/** @param {string} url */
function source(url) {
  return new URL(url).origin === SITE.origin ? "this site" : new URL(url).host;
}

const BARRED = "may not be read";

/** A failed download. Its message is for the reader. */
export class DownloadError extends Error {
  /**
   * @param {string} url
   * @param {string} fault
   */
  constructor(url, fault = "could not be fetched") {
    const file = new URL(url).pathname.split("/").pop();
    const advice = fault === BARRED ? "That host sends no CORS header with it. Tell whoever runs this site." : "Check your connection, and try again.";
    super(`${file} ${fault} from ${source(url)}. ${advice}`);
    this.url = url;
    this.fault = fault;
  }
}

/**
 * The whole of a file.
 * @param {string} url
 * @param {(bytes: number) => void} count Called with the size of each piece.
 * @param {RequestCache} cache
 */
export async function download(url, count = () => {}, cache = "default") {
  let reply;
  try {
    reply = await fetch(url, { cache });
    if (!reply.ok || !reply.body) throw new Error();
    const counter = new TransformStream({ transform: (piece, out) => (count(piece.length), out.enqueue(piece)) });
    return await new Response(reply.body.pipeThrough(counter)).arrayBuffer();
  } catch {
    // If the host answers a request whose reply we may not read, the connection is not at fault.
    const isBarred = !reply && new URL(url).origin !== SITE.origin && (await fetch(url, { method: "HEAD", mode: "no-cors", cache: "no-store" }).catch(() => null));
    throw new DownloadError(url, isBarred ? BARRED : undefined);
  }
}

/**
 * The path and the content of each file in these packages.
 * @param {MessagePort} unpacker
 * @param {Package[]} packages
 * @param {(bytes: number) => void} count
 * @returns {Promise<[string, Uint8Array][]>}
 */
export function downloadPackages(unpacker, packages, count) {
  unpacker.postMessage(packages);
  return new Promise((resolve, reject) => {
    unpacker.onmessage = ({ data }) => {
      if ("bytes" in data) count(data.bytes);
      else if (data.files) resolve(data.files);
      else reject(new DownloadError(data.url, data.fault));
    };
  });
}

/** @returns {Promise<Listing>} */
export async function fetchListing() {
  // It names the wheel, whose name changes with each new version of the site.
  const listing = await download(address("assets/python/packages.json"), undefined, "no-cache");
  return JSON.parse(new TextDecoder().decode(listing));
}

/**
 * The modules that the code imports by name. Those that they import in turn show up as it runs.
 * @param {string} code
 */
export function importedBy(code) {
  const lines = [...code.matchAll(/^[ \t]*(?:from[ \t]+(\w+)\S*[ \t]+import\b|import[ \t]+([^#;\n]+))/gm)];
  return lines.flatMap(([, from, list]) => from ?? list.split(",").map((name) => name.trim().split(/\W/)[0]));
}

/**
 * The names of the packages that hold these modules, and of all that they depend on.
 * @param {string[]} modules
 * @param {Record<string, Package>} packages
 */
export function packagesFor(modules, packages) {
  const names = new Set(Object.keys(packages).filter((name) => packages[name].imports.some((own) => modules.includes(own))));
  for (const name of names) packages[name].depends.forEach((other) => names.add(other));
  return [...names];
}

/**
 * Such as "Fetching 23 MB: 16 MB from example.org and 7 MB from this site."
 * @param {{ file: string, bytes: number }[]} files
 */
export function announcement(files) {
  const megabytes = (/** @type {number} */ bytes) => `${bytes < 1e6 ? Math.max(bytes / 1e6, 0.1).toFixed(1) : Math.round(bytes / 1e6)} MB`;
  /** @type {Map<string, number>} */
  const sources = new Map();
  for (const { file, bytes } of files) sources.set(source(address(file)), (sources.get(source(address(file))) ?? 0) + bytes);
  const parts = [...sources].map(([name, bytes]) => `${megabytes(bytes)} from ${name}`);
  return `Fetching Python's files: ${parts.join(" and ")}. Your browser keeps them for next time.`;
}
