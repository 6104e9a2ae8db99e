// A page as a row of ideas, each for one slide or a few. The prose that is not shown becomes their notes.

import { html } from "../elements.js";
import { leadOf, splitLead } from "./leads.js";
import { END, paragraphOf, sentences, sentencesOf, steps } from "./steps.js";

/**
 * @typedef {object} Idea
 * @property {string} kind "title", "question", "block", "explore", "prose", or the kind of a box.
 * @property {string} name The start of its slides' addresses.
 * @property {URL} place Where it stands in its page.
 * @property {boolean} [isAdrift] Whether it has no anchor of its own, so that `place` is only the nearest above.
 * @property {string} section
 * @property {Node[]} title
 * @property {Element[]} parts What is shown.
 * @property {Element} [lead] The words that introduce a block.
 * @property {Element[]} notes
 * @property {number} [leading] How many of the notes lead up to it. The others comment on it.
 */

export const COURSE = document.body.dataset.course ?? "";

/** Statements are shown whole. Every other box comes a step at a time. */
const STATEMENTS = ["definition", "theorem", "exercise"];

/** A paragraph is shown if it defines a term, if it introduces a block, or if its author has marked it. */
const NEEDED = "p:is(:has(strong), :has(+ .block), .slide)";

/** @param {Node | null | undefined} node */
export const copyOf = (node) => [...(node?.cloneNode(true).childNodes ?? [])];

/**
 * @param {import("./pages.js").Page} page
 * @param {Map<string, Element>} questions The question for each pitfall, by the pitfall's address.
 * @param {string} needed Selects the paragraphs to show.
 */
export function ideasOf({ url, article }, questions, needed = NEEDED) {
  // Both are read first, because cutting the page takes it apart.
  const leads = new Map([...article.querySelectorAll(".block")].map((block) => [block, leadOf(block)]));
  const shown = new Set(article.querySelectorAll(needed));
  /** @type {Idea[]} */
  const ideas = [];
  /** @type {Element[]} The paragraphs since the last idea. */
  let prose = [];
  const top = /** @type {Element} */ (article.querySelector("h1"));
  let heading = top;
  let isSectionEmpty = true;
  /** The last statement or exercise, which a proof or a solution belongs to. */
  let subject = { id: "", title: /** @type {Node[]} */ ([]) };

  /**
   * @param {string} kind
   * @param {string} anchor
   * @param {Node[]} title
   * @param {Element[]} parts
   */
  function add(kind, anchor, title, parts, name = anchor) {
    // Prose comments on what stands above it, but its last paragraph may lead on to what follows.
    const announces = STATEMENTS.includes(kind) && !/[.?!]\s/.test(prose[0]?.textContent ?? "");
    const leading = isSectionEmpty ? prose.length : Number(prose.length > 1 || kind === "block" || announces);
    const notes = prose.splice(Math.max(0, prose.length - leading));
    ideas.at(-1)?.notes.push(...prose.splice(0));
    const section = (title.length ? heading.textContent : heading === top ? COURSE : top.textContent) ?? "";
    const place = new URL(`#${anchor}`, url);
    const isAdrift = kind === "prose" || (kind !== "block" && (name !== anchor || ideas.some((idea) => idea.name === name)));
    ideas.push({ kind, name, place, isAdrift, section, title: title.length ? title : copyOf(heading), parts, lead: leads.get(parts[0]), notes, leading: notes.length });
    isSectionEmpty = false;
  }

  function endSection() {
    if (isSectionEmpty && prose.length) add("prose", heading.id, [], steps([paragraphOf(sentencesOf(prose[0]))]));
    ideas.at(-1)?.notes.push(...prose.splice(0));
  }

  /**
   * Show text from outside the boxes. It goes on from such text just before, unless it has an anchor.
   * @param {Element[]} parts
   * @param {number} skipped How many paragraphs may stand between the two.
   */
  function addProse(parts, anchor = "", skipped = 0) {
    if (anchor || ideas.at(-1)?.kind !== "prose" || isSectionEmpty || prose.length > skipped) add("prose", anchor || heading.id, [], []);
    const idea = ideas[ideas.length - 1];
    idea.parts = steps(parts, idea.parts);
    idea.notes.push(...prose.splice(0));
  }

  /** @param {Element} box */
  function addBox(box) {
    const kind = box.classList[box.classList.length - 1];
    const [label, ...children] = box.children;
    /** @type {Node[]} */
    let title = copyOf(label);
    if (STATEMENTS.includes(kind)) subject = { id: box.id, title };
    else if (["Proof", "Hint", "Solution"].includes(label.textContent ?? "")) title = [...title, new Text(kind === "proof" ? " of " : " to "), ...subject.title];
    const anchor = box.id || subject.id;
    const name = box.id || `${subject.id}-${kind}`;
    if (kind === "explore") {
      add(kind, anchor, title, [box]);
      label.toggleAttribute("hidden", true);
      return ideas.at(-1)?.notes.push(...children.filter((child) => child.matches("p")));
    }
    const question = questions.get(new URL(`#${box.id}`, url).href);
    if (question) add("question", anchor, [new Text("A question")], [html("p", {}, ...copyOf(question))], `${name}-question`);
    for (const run of runsBetweenBlocks(children)) {
      if (run[0].matches(".block")) add("block", anchor, title, run, run[0].id);
      else add(kind, anchor, title, STATEMENTS.includes(kind) ? run : steps(run), name);
    }
  }

  const [opening = html("p")] = sentencesOf(article.querySelector("h1 ~ p") ?? html("p"));
  const sections = [...article.querySelectorAll(":scope > h2:not(#sources)")].map((section) => section.textContent);
  add("title", top.id, [], [END.test(opening.textContent ?? "") ? opening : html("p", {}, sections.join(" · "))]);
  const elements = [...article.querySelectorAll(":scope > h1 ~ :not([hidden])")];
  for (let element; (element = elements.shift()) && element.id !== "sources"; ) {
    if (element.matches("h2, h3")) {
      endSection();
      [heading, isSectionEmpty] = [element, true];
    } else if (element.matches(".admonition, details")) addBox(element);
    else if (element.matches(".block")) add("block", element.id, [], [element]);
    else if (element.matches("p")) {
      // Its end stands above the block that it introduces, and the title slide has the lesson's first sentence.
      const rest = elements[0]?.matches(".block") ? splitLead(sentencesOf(element)).rest : sentencesOf(element);
      if (shown.has(element) && rest.some(({ textContent }) => textContent !== opening.textContent)) addProse([paragraphOf(rest)], element.id);
      else prose.push(element);
    } else {
      // A formula, a list or a table is shown, with the sentences that run into it and out of it.
      const lead = prose.at(-1);
      /** @type {Element[]} */
      const parts = lead ? sentencesOf(lead).slice(-3) : [];
      // In the notes, the sentence that runs into it would break off.
      if (lead && !/[.?!]\W*$/.test(lead.textContent ?? "")) prose.splice(-1, 1, paragraphOf(sentencesOf(lead).slice(0, -1)));
      parts.push(element);
      while (elements[0]?.matches("p") && /^[a-z]/.test(elements[0].textContent ?? "")) {
        const isNeeded = shown.has(elements[0]);
        const [rest, ...after] = sentences(/** @type {Element} */ (elements.shift()));
        parts.push(rest, ...(isNeeded ? after.splice(0) : []));
        if (after.length) {
          elements.unshift(paragraphOf(after));
          break;
        }
        if (elements[0]?.matches("div.formula")) parts.push(...elements.splice(0, 1));
      }
      addProse(parts, "", 1);
    }
  }
  endSection();
  return ideas;
}

/**
 * Each block alone, and whatever stands between two blocks together.
 * @param {Element[]} elements
 */
function runsBetweenBlocks(elements) {
  /** @type {Element[][]} */
  const runs = [];
  elements.forEach((element, k) => {
    if (k === 0 || element.matches(".block") || elements[k - 1].matches(".block")) runs.push([]);
    runs.at(-1)?.push(element);
  });
  return runs;
}
