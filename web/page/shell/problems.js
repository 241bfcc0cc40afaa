// What `check` would say, below every view.

import { ask } from "../base/api.js";
import { button } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { itemNamed, state, update } from "../base/state.js";
import { counted, t } from "../base/words.js";
import { go } from "./address.js";

const MOST_SHOWN = 100;

export function problemsView() {
  const status = state.status;
  if (!status) return null;
  const { problems } = status;
  const errors = problems.filter((problem) => problem.severity === "error");
  const warnings = problems.filter((problem) => problem.severity !== "error");
  const isOpen = state.areProblemsOpen && problems.length > 0;
  const kind = errors.length > 0 ? "error" : warnings.length > 0 ? "warning" : "check";
  const counts = [
    errors.length > 0 && counted(errors.length, "{n} error", "{n} errors"),
    warnings.length > 0 && counted(warnings.length, "{n} warning", "{n} warnings"),
  ].filter(Boolean);
  const verdict = counts.join(", ") || (status.checked ? t("Ready to print") : t("Checking…"));
  const toggle = {
    class: `verdict ${status.checked || counts.length > 0 ? kind : ""}`,
    "aria-expanded": isOpen,
    onclick: () => update({ areProblemsOpen: !isOpen }),
  };
  return h(
    "section.problems",
    {
      "aria-label": t("Problems"),
      "data-checked": status.checked,
      class: status.earlierProblems && "earlier",
    },
    isOpen && h("ul", null, [...errors, ...warnings].slice(0, MOST_SHOWN).map(problemView)),
    h(
      "footer",
      null,
      h(
        "button.plain",
        toggle,
        icon(kind),
        h("span", { "aria-live": "polite" }, verdict),
        counts.length > 0 && icon(isOpen ? "down" : "up"),
      ),
      status.broken && state.catalogue && h("span", null, t("The last state that could be read is shown.")),
      marksView(status),
      h("span.extent", null, extent()),
    ),
  );
}

function extent() {
  const catalogue = state.catalogue;
  if (!catalogue) return "";
  const pieces = counted(catalogue.about.pieces, "{n} piece", "{n} pieces");
  return `${pieces} · ${counted(catalogue.sheets, "{n} sheet", "{n} sheets")}`;
}

/** @param {Status} status */
function marksView({ marks }) {
  const changed = Object.keys(marks.changed);
  if (changed.length + marks.removed.length === 0) return null;
  const select = () => {
    update({ ticked: new Set(changed) });
    go({ view: "pieces", isCloseUp: false });
  };
  return h(
    "span.marks",
    null,
    changed.length > 0 &&
      button(counted(changed.length, "{n} changed item", "{n} changed items"), select, {
        class: "link",
        title: t("Select these"),
      }),
    marks.removed.length > 0 &&
      h(
        "span",
        { title: marks.removed.join(", ") },
        counted(marks.removed.length, "{n} removed item", "{n} removed items"),
      ),
    button(t("Clear marks"), () => ask("clear-marks", {}), { class: "link" }),
  );
}

/** @param {Problem} problem */
export function problemView(problem) {
  const place = problem.file && `${problem.file}:${problem.line}`;
  const first = problem.pieces.find((name) => itemNamed(name));
  return h(
    "li",
    { class: problem.severity },
    icon(problem.severity),
    h(
      "div",
      { lang: "en" },
      h("p", null, withCode(problem.message)),
      problem.excerpt && h("pre", null, problem.excerpt),
      problem.detail && h("p.hint", null, withCode(problem.detail)),
      problem.hint && h("p.hint", null, withCode(problem.hint)),
    ),
    h(
      "div.places",
      null,
      place &&
        (state.status?.editable
          ? button(place, () => goToLine(problem), { class: "link" })
          : h("span", null, place)),
      first &&
        button(t("Show the piece"), () => go({ view: "pieces", item: first, isCloseUp: true }), {
          class: "link",
        }),
    ),
  );
}

/**
 * Messages put names between backticks.
 * @param {string} text
 */
export function withCode(text) {
  return text.split("`").map((part, place) => (place % 2 ? h("code", null, part) : part));
}

/** @param {Problem} problem */
function goToLine({ file = "", line = 1 }) {
  update({ target: { file, line } });
  const isSheet = /\.(csv|tsv|xlsx|xlsm|xls|ods)$/i.test(file);
  go(isSheet ? { view: "cards", isCloseUp: false } : { view: "files", file, isCloseUp: false });
}

/**
 * The worst problem of each item that has one.
 * @returns {Map<string, "error" | "warning">}
 */
export function severities() {
  const worst = new Map();
  for (const { pieces, severity } of state.status?.problems ?? []) {
    for (const name of pieces) if (worst.get(name) !== "error") worst.set(name, severity);
  }
  return worst;
}
