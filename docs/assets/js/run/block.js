// One block's buttons, editor and output.

import { html } from "../elements.js";
import { button } from "./buttons.js";
import { LiveOutput } from "./output.js";
import { prepare, submit } from "./python.js";
import * as saved from "./saved.js";

const STATUS = {
  waiting: "Waiting for another example to finish.",
  starting: "Starting Python…",
  running: "Running…",
  stopped: "Stopped.",
};

export class LiveBlock {
  /** @type {ReturnType<typeof import("../bundled/editor.js").createEditor> | undefined} */
  #editor;
  /** @type {(() => void) | undefined} Set while a run is under way. */
  #stop;
  #isEditing = false;
  #status = html("span", { class: "status", role: "status" });
  #progress = html("progress", { "aria-label": "Download", hidden: "" });
  #stale = html("p", { class: "notice stale", hidden: "" }, "Stale output: the code has changed since. Run it to see the new output.");
  #storage = html("p", { class: "notice", role: "alert", hidden: "" }, saved.NO_STORAGE);
  /** The reader's code, for paper. The editor draws only the lines that are in view. */
  #printed = html("pre", { class: "yours" });
  #undo = button("Undo", () => this.#undoReset(), { hidden: "" });
  /** @type {string | undefined} What this tab last read from the storage, or wrote to it. */
  #known;
  /** @type {string | undefined} */
  beforeReset;
  /** @type {{ name: string, code: string } | undefined} */
  copied;
  #solved = html("span", { class: "solved" }, " Solved");
  #authors = html("details", { class: "notice", hidden: "" });

  /**
   * @param {HTMLElement} root
   * @param {number} number Its place on the page.
   */
  constructor(root, number) {
    this.root = root;
    this.key = saved.keyOf(root.dataset.name ?? "", root.dataset.page);
    this.solvedKey = saved.keyOf(root.dataset.name ?? "", root.dataset.page, "solved");
    this.label = `Example ${number}`;
    /** Whether it is the reader's own, on the workbench, with no author's version to go back to. */
    this.isOwn = "own" in root.dataset;
    this.grading = root.dataset.grade ?? "";
    this.source = /** @type {HTMLElement} */ (root.querySelector(".highlight"));
    this.original = (this.source.querySelector("code")?.textContent ?? "").replace(/\n$/, "");
    this.built = root.querySelector(".output") ?? root.appendChild(html("div", { class: "output" }));
    this.description = this.built.querySelector("svg")?.getAttribute("aria-label");
    this.code = this.original;
    /** The output on show, and the code that gave it. */
    this.shown = { element: this.built, code: this.original };

    this.buttons = {
      edit: button("Edit", () => this.edit(true)),
      run: button("Run", () => this.#run(false)),
      ...(this.grading && { check: button("Check", () => this.#run(true)) }),
      stop: button("Stop", () => this.stop()),
      reset: button("Reset", () => this.#reset()),
    };
    const hasWorkbench = document.querySelector(`.md-nav a[href$="${saved.WORKBENCH}"]`) && !this.isOwn;
    const copy = hasWorkbench ? [button("Workbench", () => this.#copy(), { "aria-label": "Copy to workbench", title: "Copy to workbench" })] : [];
    this.toolbar = html("div", { class: "toolbar", role: "group", "aria-label": this.label }, ...Object.values(this.buttons), ...copy, this.#status, this.#undo, this.#progress);
    (this.source.closest("details.code, .block .tabbed-set") ?? this.source).after(this.#authors, this.#storage, this.toolbar);
    this.source.append(this.#printed);
    this.built.before(this.#stale);
    // Material's copy button takes the reader's version.
    this.source.addEventListener("click", () => this.source.querySelector("[data-clipboard-target]")?.setAttribute("data-clipboard-text", this.code));
    // An exercise asks to be typed in.
    if (this.grading) this.source.querySelector("code")?.addEventListener("click", () => this.edit(true));
    root.classList.add("runnable");
    this.#mark();
    saved.follow((key) => (key ?? this.solvedKey) === this.solvedKey && this.#mark());

    /** The author's code that the reader began from. */
    this.base = this.original;
    this.#follow("This is your saved edit.");
    saved.follow((key) => (key ?? this.key) === this.key && this.#follow("Changed in another tab."));
    this.#draw();
  }

  stop() {
    this.#stop?.();
  }

  /**
   * Show what the storage holds, if that is news. It is never run unasked.
   * @param {string} words
   */
  #follow(words) {
    const edit = saved.load(this.key);
    if (edit?.code === this.#known) return;
    this.#known = edit?.code;
    if (!edit) return this.isOwn || this.#reset();
    this.base = edit.original ?? this.original;
    this.#authors.hidden = this.base === this.original;
    this.#authors.replaceChildren(
      html("summary", {}, "The author has changed this example since you edited it. Your version is kept above; open this to see the new one."),
      html("pre", {}, html("code", { tabindex: 0 }, this.original)),
    );
    this.#take(edit.code);
    this.edit(false).then(() => this.#isEditing && !this.isOwn && !this.#stop && this.#say(words));
  }

  /** A solved exercise says so in its title. On a slide, the block may stand apart from that. */
  #mark() {
    if (!saved.has(this.solvedKey)) return this.#solved.remove();
    const exercise = this.root.closest(".exercise");
    const title = exercise?.querySelectorAll("[data-grade]").length === 1 && exercise.querySelector(".admonition-title");
    (title || this.toolbar).append(this.#solved);
  }

  /** @param {string} code From anywhere but the reader's typing. Undo in the editor takes it back. */
  #take(code) {
    this.code = code;
    this.#editor?.replace(code);
    this.#draw();
  }

  /** Each button keeps its place, so that a hurried click cannot land on another. */
  #draw() {
    const { edit, run, check, stop, reset } = this.buttons;
    const focused = [stop, reset].find((one) => one === document.activeElement);
    for (const one of [run, check]) one?.setAttribute("aria-disabled", String(Boolean(this.#stop)));
    stop.hidden = !this.#stop;
    reset.hidden = this.isOwn || (!this.#isEditing && this.code === this.original && this.shown.element === this.built);
    if (focused?.hidden) (focused === reset ? edit : (this.pressed ?? run)).focus({ preventScroll: true });
    this.#undo.hidden = this.code !== this.original || this.#undoable() === undefined;
    this.#stale.hidden = this.shown.code === this.code || !this.shown.element.hasChildNodes();
    this.#printed.textContent = this.code === this.original ? "" : this.code;
    this.root.classList.toggle("stale", !this.#stale.hidden);
    this.root.classList.toggle("edited", this.code !== this.original);
    this.root.classList.toggle("editing", this.#isEditing);
  }

  /**
   * @param {string} words
   * @param {string} mood
   */
  #say(words, mood = "") {
    // Setting the same words again would make a screen reader repeat them.
    if (this.#status.textContent !== words) this.#status.textContent = words;
    this.#status.className = `status ${mood}`;
    this.#progress.hidden = true;
  }

  /** @param {boolean} isAsked */
  async edit(isAsked) {
    try {
      const { createEditor } = await loadEditor();
      this.#editor ??= createEditor({
        code: this.code,
        label: `Code of ${this.label.toLowerCase()}`,
        onChange: (code) => code !== this.code && this.#change(code),
        onRun: () => this.#run(Boolean(this.grading)),
      });
    } catch {
      this.#say("The editor could not be fetched. Check your connection, and press Edit again.", "bad");
      return;
    }
    if (!this.#editor.element.isConnected) this.source.append(this.#editor.element);
    this.source.closest("details.code")?.setAttribute("open", "");
    this.#isEditing = true;
    if (!this.#stop) this.#say(matchMedia("(hover: hover)").matches ? `Ctrl+Enter ${this.grading ? "checks" : "runs"} it. Esc, then Tab, leaves it.` : "");
    this.#draw();
    if (!isAsked) return;
    this.#storage.hidden = saved.canSave();
    showTabOf(this.source);
    this.#editor.focus();
    this.prepare();
  }

  /** Start Python while the reader types. */
  prepare() {
    const hint = this.#status.textContent ?? "";
    prepare(`${this.code}\n${this.grading}`, (message) => {
      // Anything else that the block has said since matters more.
      if (this.#stop || (this.#progress.hidden && ![hint, ""].includes(this.#status.textContent ?? ""))) return;
      if (message.kind === "fetching") this.#sayFetching(message);
      else if (!this.#progress.hidden) this.#say(hint);
    });
  }

  /** @param {{ content: string, share: number }} message */
  #sayFetching({ content, share }) {
    this.#say(share < 1 ? content : `${content.replace("Fetching", "Fetched")} Loading them…`);
    this.#progress.hidden = false;
    this.#progress.value = share;
  }

  /** @param {string} code */
  #change(code) {
    this.code = code;
    if (code === this.original && !this.isOwn) {
      saved.forget(this.key);
      [this.base, this.#known] = [this.original, undefined];
      this.#authors.hidden = this.#storage.hidden = true;
      if (this.shown.code !== code) this.#show(this.built, code);
    } else {
      this.#storage.hidden = saved.save(this.key, { ...saved.load(this.key), code, original: this.base });
      if (this.#storage.hidden) this.#known = code;
    }
    if (!this.#stop) this.#say("");
    this.#draw();
  }

  #reset() {
    const [code, wasEdited] = [this.code, this.code !== this.original];
    // Kept for as long as the tab, so that Undo outlives a reload.
    if (wasEdited) saved.withStorage((storage) => storage.setItem(this.key, code), "sessionStorage");
    if (wasEdited) this.beforeReset = code;
    this.stop();
    this.#take(this.original);
    this.#change(this.original);
    this.#editor?.element.remove();
    this.#isEditing = false;
    this.#show(this.built, this.original);
    this.#say(wasEdited ? "Back to the original." : "");
  }

  /** The code that Reset last took away, even if the storage had no room for it. */
  #undoable() {
    return this.beforeReset ?? saved.withStorage((storage) => storage.getItem(this.key), "sessionStorage") ?? undefined;
  }

  #undoReset() {
    const code = this.#undoable() ?? this.code;
    this.beforeReset = undefined;
    saved.withStorage((storage) => storage.removeItem(this.key), "sessionStorage");
    this.#take(code);
    this.#change(code);
    this.edit(true);
  }

  #copy() {
    // Pressing it again would only fill the workbench with copies.
    if (this.copied?.code !== this.code || !saved.load(saved.keyOf(this.copied.name, saved.SITE.pathname + saved.WORKBENCH))) {
      const { name, isSaved } = saved.addToWorkbench(this.root.dataset.name ?? "", this.code);
      if (!isSaved) return this.#say(saved.NO_STORAGE, "bad");
      this.copied = { name, code: this.code };
    }
    this.#say("Copied to ");
    this.#status.append(html("a", { href: new URL(`${saved.WORKBENCH}#block-${this.copied.name}`, saved.SITE).href }, "your workbench"), ".");
  }

  /**
   * @param {Element} element
   * @param {string} code
   */
  #show(element, code) {
    if (element !== this.shown.element) this.shown.element.replaceWith(element);
    this.shown = { element, code };
    this.#draw();
  }

  /** @param {boolean} isChecked */
  #run(isChecked) {
    if (this.#stop) return;
    const code = this.code;
    const description = (code === this.original && this.description) || "The figure that your code drew.";
    let output = new LiveOutput();
    this.pressed = isChecked ? this.buttons.check : this.buttons.run;
    const files = JSON.parse(this.root.dataset.files ?? "{}");

    /**
     * @param {string} words
     * @param {string} [mood]
     */
    const finish = (words, mood) => {
      output.flush();
      this.#stop = undefined;
      this.#say(words, mood);
      this.#draw();
      // Bring the result into view, unless the reader has gone on to something else.
      const { top, bottom } = this.toolbar.getBoundingClientRect();
      if (this.#isEditing && code === this.code && bottom > 0 && top < innerHeight) output.element.scrollIntoView({ block: "nearest" });
    };

    if (this.#isEditing) this.toolbar.scrollIntoView({ block: "nearest" });
    showTabOf(this.shown.element);
    this.#stop = submit({ code, grading: isChecked ? this.grading : "", description, files }, (message) => {
      switch (message.kind) {
        case "running":
          output = new LiveOutput();
        // falls through
        case "waiting":
        case "starting":
          return this.#say(STATUS[message.kind]);
        case "fetching":
          return this.#sayFetching(message);
        case "ready":
          return;
        case "stopped":
          return finish(STATUS.stopped);
        case "failed":
          return finish(message.content, "bad");
        case "done": {
          const { error, verdict, message: why } = message.outcome;
          this.#show(output.element, code);
          if (error) output.add("error", error);
          if (error) return finish("The code stopped with an error.", "bad");
          if (verdict && code !== this.code) return finish("The code has changed. Check it again.");
          if (verdict === "right") saved.save(this.solvedKey);
          this.#mark();
          if (verdict) return verdict === "right" ? finish("Correct.", "good") : finish(`Not yet. ${why}`, "bad");
          output.flush();
          return finish(output.element.hasChildNodes() ? "Finished." : "Finished, with nothing printed.");
        }
        default:
          // The old output stays until there is new, so that the page jumps as little as it can.
          if (this.shown.element !== output.element) this.#show(output.element, code);
          output.add(message.kind, message.content);
      }
    });
    this.#draw();
  }
}

/** @param {Element} part The code or the output, which an author may have put under a tab. */
function showTabOf(part) {
  const tab = part.closest(".block .tabbed-block");
  const choices = tab?.closest(".tabbed-set")?.querySelectorAll("input");
  choices?.[[...(tab?.parentElement?.children ?? [])].indexOf(/** @type {Element} */ (tab))]?.click();
}

let failures = 0;

/** @returns {Promise<typeof import("../bundled/editor.js")>} */
function loadEditor() {
  // A browser remembers a failed import, so another try needs another address.
  return import(`../bundled/editor.js${failures ? `?${failures}` : ""}`).catch((error) => {
    failures += 1;
    throw error;
  });
}
