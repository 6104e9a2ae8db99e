// Unpacking a wheel here, with its large files on other threads, is quicker than in Python.

import { unzip } from "fflate";

/**
 * @param {ArrayBuffer} archive
 * @returns {Promise<Record<string, Uint8Array>>} Its files, by path.
 */
export function unpack(archive) {
  const filter = (/** @type {{ name: string }} */ { name }) => !name.endsWith("/");
  return new Promise((resolve, reject) => unzip(new Uint8Array(archive), { filter }, (error, files) => (error ? reject(error) : resolve(files))));
}
