// The built pages that slides are cut from.

/** @typedef {{ url: URL, article: Element, styles: string[], words: string }} Page */

/** @type {Map<string, Promise<Page>>} */
const pages = new Map();

/**
 * The page at an address, fetched once, with links that work from anywhere.
 * @param {string | URL} address
 */
export function fetchPage(address) {
  const url = new URL(".", address);
  const page = pages.get(url.href) ?? fetchText(url).then((text) => read(url, text));
  pages.set(url.href, page);
  return page;
}

/** @param {URL} url */
async function fetchText(url) {
  const reply = await fetch(url).catch(() => undefined);
  if (!reply?.ok) throw new Error(`${url.pathname} could not be fetched. Check your connection, and reload.`);
  return reply.text();
}

/**
 * @param {URL} url
 * @param {string} source
 */
function read(url, source) {
  // A plot's ids are numbered within its page, and one deck may draw on several pages.
  const text = source.replace(/(?<=id="|#)(?=b\d+-)/g, `${stem(url)}-`);
  const parsed = new DOMParser().parseFromString(text, "text/html");
  const whole = (/** @type {Element} */ link) => new URL(link.getAttribute("href") ?? "", url).href;
  const article = /** @type {Element} */ (parsed.querySelector("article"));
  article.querySelectorAll(".headerlink, .take-away").forEach((extra) => extra.remove());
  article.querySelectorAll("a[href]").forEach((link) => link.setAttribute("href", whole(link)));
  article.querySelectorAll(".block").forEach((block) => block.setAttribute("data-page", url.pathname));
  const styles = [...parsed.querySelectorAll("link[rel=stylesheet]")].map(whole);
  return { url, article, styles, words: (parsed.body.textContent ?? "").replace(/\s+/g, " ").toLowerCase() };
}

/** @param {URL} url */
export function stem(url) {
  return url.pathname.split("/").at(-2) ?? "";
}

/**
 * Take on the page's styles, the reader's theme and the fonts, so that slides can be measured.
 * @param {Page} page
 */
export async function wearStylesOf({ styles }) {
  const links = styles.map((href) => Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  document.head.prepend(...links);
  document.body.dataset.mdColorScheme = isDark() ? "slate" : "default";
  await Promise.all(links.map((link) => new Promise((done) => (link.onload = link.onerror = done))));
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
}

/** As chosen with the site's own switch, which the theme stores under the site's root. */
function isDark() {
  try {
    const root = new URL("../..", location.href).pathname;
    return JSON.parse(localStorage.getItem(`${root}.__palette`) ?? "").color.scheme === "slate";
  } catch {
    return matchMedia("(prefers-color-scheme: dark)").matches;
  }
}
