// Which ideas a deck shows: all those of a lesson, or those that the route links to.

import { html } from "../elements.js";
import { copyOf, COURSE, ideasOf } from "./ideas.js";
import { fetchPage, stem } from "./pages.js";

/** @typedef {import("./ideas.js").Idea} Idea */
/** @typedef {import("./pages.js").Page} Page */

/** The instructors' page asks a question for each pitfall, as a link to it. */
async function fetchQuestions() {
  // A course may leave that page out.
  const page = await fetchPage(new URL("../../instructors/", location.href)).catch(() => undefined);
  const links = page?.article.querySelectorAll("#questions-for-a-class ~ ul > li > a:only-child") ?? [];
  return new Map([...links].map((link) => [link.getAttribute("href") ?? "", link]));
}

/** @param {Page} page */
export async function lessonIdeas(page) {
  return ideasOf(page, await fetchQuestions());
}

/**
 * Each heading with a numbered list is a stop, and the list's links are what it shows.
 * @param {Page} route
 */
export async function routeIdeas({ url, article }) {
  const linksIn = (/** @type {Element} */ list) => [...list.querySelectorAll("a")].map((link) => new URL(link.href));
  const [questions, ...pages] = await Promise.all([fetchQuestions(), ...[...article.querySelectorAll("ol")].flatMap(linksIn).map(fetchPage)]);
  // It can link only to a paragraph with an anchor, and the others are its notes.
  const all = [...new Set(pages)].flatMap((page) => ideasOf(page, questions, "p[id]").map((idea) => ({ ...idea, name: `${stem(page.url)}-${idea.name}` })));

  /** @type {Idea[]} */
  const ideas = [];
  const outline = html("ul", { class: "outline" });
  for (const element of article.querySelectorAll(":scope > h1, :scope > h1 ~ *")) {
    const opener = ideas.findLast((idea) => idea.kind === "title");
    if (element.matches("h1, h2")) {
      const parts = element.matches("h1") ? [outline] : [];
      if (element.matches("h2")) outline.append(html("li", {}, html("a", { href: `#/${element.id}` }, ...copyOf(element))));
      const [title, section = COURSE] = (element.textContent ?? "").split(/ \((.*)\)$/); // Its minutes.
      ideas.push({ kind: "title", name: element.id, place: new URL(`#${element.id}`, url), section, title: [new Text(title)], parts, notes: [] });
    } else if (element.matches("ol")) {
      for (const { href, hash, pathname } of linksIn(element)) {
        // A box brings its blocks along. A block's own link brings that block alone.
        const name = `${stem(new URL(href))}-${hash.slice(1)}`;
        const shown = all.filter((idea) => idea.kind !== "title" && (idea.place.href === href || idea.name === name));
        if (!shown.length) throw new Error(`The route links to ${pathname}${hash}, which has no slide.`);
        ideas.push(...shown.filter((idea) => !ideas.includes(idea)));
      }
    } else opener?.[opener.parts.length ? "notes" : "parts"].push(element);
  }
  return ideas;
}
