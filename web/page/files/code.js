// A text file, which is saved as it is typed, with its problems at their lines.

import { messageOf, Refusal } from "../base/api.js";
import { button, emptyView } from "../base/controls.js";
import { fieldOf, h } from "../base/dom.js";
import { FileView, tryEdits } from "../base/edits.js";
import { state, update } from "../base/state.js";
import { Typing } from "../base/typing.js";
import { t } from "../base/words.js";
import { showLines } from "./highlight.js";

/** A longer pause in typing starts another step to undo. */
const PAUSE_MILLISECONDS = 1200;
const CONFLICT = 409;

/** @type {FileView<TextFile>} */
const textView = new FileView("text");
/** @type {Map<string, Draft>} By path. */
const drafts = new Map();

/** What has been typed into a file, until the file is known to hold it. */
class Draft {
  text = "";
  /** @type {unknown} Why it could not be saved. */
  fault = null;
  typing = new Typing((text) => this.#save(text));

  /** @param {Versioned} base the version that the typing began from */
  constructor(base) {
    this.base = base;
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    if (Date.now() - burst.at > PAUSE_MILLISECONDS || burst.path !== this.base.path) {
      burst = { at: 0, path: this.base.path };
    }
    burst.at = Date.now();
    this.typing.type(text);
    update();
  }

  /** @param {string} text */
  async #save(text) {
    try {
      await tryEdits([{ kind: "text", path: this.base.path, text }], [this.base], burst);
      this.fault = null;
    } catch (fault) {
      this.fault = fault;
    }
  }
}

/** The typing that is undone as one. */
let burst = { at: 0, path: "" };

export const hasUnsavedText = () => [...drafts.values()].some((draft) => draft.fault);

/** @param {string} path */
export function codePane(path) {
  const file = textView.get({ path });
  if (!file || file.text === null) return emptyView(textView.fault);
  const known = drafts.get(path);
  if (known && !known.fault && !known.typing.isSaving && textView.isFresh) drafts.delete(path);
  const draft = drafts.get(path);
  const text = draft?.text ?? file.text;
  const oninput = (/** @type {Event} */ event) => {
    const own = drafts.get(path) ?? new Draft(file);
    drafts.set(path, own);
    own.type(fieldOf(event).value);
  };
  const problems = state.status?.problems.filter((problem) => problem.file === path) ?? [];
  const area = {
    value: text,
    oninput,
    shown: (/** @type {HTMLTextAreaElement} */ node) => goToTarget(node, path),
    "aria-label": path,
    "data-saves": true,
    spellcheck: path.endsWith(".md") ? "true" : "false",
    autocapitalize: "off",
  };
  const shown = (/** @type {HTMLElement} */ node) => showLines(node, text, path, problems);
  return h(
    "div.code",
    { key: path },
    Boolean(draft?.fault) && draft && unsavedView(draft, file),
    h(
      "div.text",
      null,
      h(
        "div.layers",
        null,
        h("div.lines", { keepsChildren: true, "aria-hidden": true, shown }),
        h("textarea", area),
      ),
    ),
  );
}

/**
 * @param {Draft} draft
 * @param {TextFile} file
 */
function unsavedView(draft, file) {
  const isConflict = draft.fault instanceof Refusal && draft.fault.status === CONFLICT;
  const keep = () => {
    draft.base = file;
    draft.type(draft.text);
  };
  const drop = () => {
    drafts.delete(file.path);
    update();
  };
  return h(
    "div.advice.fault",
    { role: "alert" },
    h(
      "p",
      null,
      isConflict
        ? t("This file was changed elsewhere, so your typing is not saved.")
        : messageOf(draft.fault),
    ),
    button(t("Save my text"), keep),
    button(t("Drop my text"), drop),
  );
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} path
 */
function goToTarget(area, path) {
  const target = state.target;
  if (target?.file !== path) return;
  state.target = null;
  const lines = area.value.split("\n");
  const start = lines.slice(0, target.line - 1).reduce((length, line) => length + line.length + 1, 0);
  area.setSelectionRange(start, start);
  area.focus({ preventScroll: true });
  area.previousElementSibling?.children[target.line - 1]?.scrollIntoView({ block: "center" });
}
