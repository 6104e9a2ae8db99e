// CodeMirror, set up for a block.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The variables that color the built page's code.
const COLORS = HighlightStyle.define(
  Object.entries({
    keyword: [tags.keyword, tags.bool, tags.null],
    string: [tags.string, tags.escape],
    number: [tags.number],
    comment: [tags.comment],
    function: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
  }).map(([name, tag]) => ({ tag, color: `var(--md-code-hl-${name}-color)` })),
);

/**
 * @param {object} options
 * @param {string} options.code
 * @param {string} options.label
 * @param {(code: string) => void} options.onChange
 * @param {() => void} options.onRun
 */
export function createEditor({ code, label, onChange, onRun }) {
  const run = () => (onRun(), true);
  // Tab indents for a reader who is at work here. It lets out one who is tabbing through the page, or has pressed Escape.
  let isAtWork = false;
  /** @type {import("@codemirror/view").KeyBinding} */
  const tab = { key: "Tab", run: (view) => isAtWork && indentMore(view), shift: (view) => isAtWork && indentLess(view) };
  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of([{ key: "Ctrl-Enter", run }, { key: "Mod-Enter", run }, tab, ...defaultKeymap, ...historyKeymap]),
      EditorView.domEventObservers({
        keydown: ({ key }) => void (isAtWork = ["Tab", "Shift"].includes(key) ? isAtWork : key !== "Escape"),
        mousedown: () => void (isAtWork = true),
        blur: () => void (isAtWork &&= !document.hasFocus()),
      }),
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      highlightSpecialChars(),
      bracketMatching(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      syntaxHighlighting(COLORS),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-description": "Tab indents. To leave, press Escape and then Tab.", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  return {
    element: view.dom,
    /** Put the cursor in the editor, on the first place left for an answer if there is one. */
    focus() {
      const blank = firstBlank(view.state.doc.toString());
      if (blank) view.dispatch({ selection: blank });
      view.focus();
      isAtWork = true;
    },
    /** @param {string} insert The new code. Undo brings back the old. */
    replace(insert) {
      if (insert === view.state.doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: isolateHistory.of("full") });
    },
  };
}

/**
 * The first `...` that stands for a value. Those in a string, a comment or an index do not.
 * @param {string} code
 */
function firstBlank(code) {
  for (const at = pythonLanguage.parser.parse(code).cursor(); at.next(); ) {
    if (at.name === "Ellipsis" && !at.matchContext(["Subscript"])) return { anchor: at.from, head: at.to };
  }
}

/**
 * Where the code's last statement starts and ends, if that is a bare expression.
 * @param {string} code
 */
export function lastExpression(code) {
  let last = pythonLanguage.parser.parse(code).topNode.lastChild;
  while (last?.name === "Comment") last = last.prevSibling;
  return last?.name === "ExpressionStatement" ? { from: last.from, to: last.to } : undefined;
}
