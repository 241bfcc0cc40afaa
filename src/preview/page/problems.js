// The errors and warnings: a summary in the top bar, and the list.

import { counted, find, isOutdated, make, prose, setText } from "./dom.js";
import { state, update } from "./state.js";

const MOST_LISTED = 200;
const MOST_LINKS = 8;

/**
 * @param {Problem} problem
 * @param {string[]} links The pieces to offer a closer look at.
 */
export function problemEntry({ severity, code, message, file, line, excerpt, detail, hint }, links) {
  const link = (/** @type {string} */ name) =>
    make("button", { type: "button", onclick: () => update({ detail: name }) }, name);
  return make(
    "li",
    { className: `problem ${severity}` },
    make(
      "p",
      { className: "place" },
      make("span", { className: `tag ${severity}` }, code),
      file && make("code", {}, `${file}:${line}`),
    ),
    make("p", { className: "message" }, ...prose(message)),
    excerpt && make("pre", {}, make("span", {}, String(line)), excerpt),
    detail && make("p", { className: "hint" }, ...prose(detail)),
    hint && make("p", { className: "hint" }, make("b", {}, "Fix: "), ...prose(hint)),
    links.length > 0 && make("p", { className: "links" }, ...links.map(link)),
  );
}

function tally() {
  const problems = state.status?.problems ?? [];
  const errors = problems.filter((problem) => problem.severity === "error");
  const warnings = problems.filter((problem) => problem.severity !== "error");
  const parts = [
    errors.length && counted(errors.length, "error"),
    warnings.length && counted(warnings.length, "warning"),
  ];
  return { errors, warnings, summary: parts.filter(Boolean).join(", ") };
}

export function renderProblems() {
  const { errors, warnings, summary } = tally();
  const isOpen = summary !== "" && (state.listsProblems ?? errors.length > 0);
  const [health, panel] = [find("#health"), find("#problems")];
  const level = errors.length > 0 ? "error" : "warning";
  const [calm, words] = state.status?.checked ? ["ready", "Ready to print"] : ["busy", "Checking…"];
  health.className = state.isConnected ? (summary ? level : calm) : "lost";
  health.dataset.count = summary && String(errors.length || warnings.length);
  health.ariaExpanded = String(isOpen);
  health.toggleAttribute("disabled", summary === "");
  setText(find("span", health), state.isConnected ? summary || words : "Preview stopped");

  panel.hidden = !isOpen;
  panel.className = level;
  setText(find("h2", panel), summary);
  const isEarlier = state.status?.broken && state.catalogue;
  const consequence =
    errors.length > 0 ? "No kit can be built until this is fixed." : "The kit can still be built.";
  setText(find("header p", panel), isEarlier ? "Showing the last good version." : consequence);
  const listed = [...errors, ...warnings].slice(0, MOST_LISTED);
  if (isOpen && isOutdated(panel, listed)) {
    const entries = listed.map((problem) => problemEntry(problem, problem.pieces.slice(0, MOST_LINKS)));
    find("ul", panel).replaceChildren(...entries);
  }
}

find("#health").addEventListener("click", () => update({ listsProblems: Boolean(find("#problems").hidden) }));
find("#problems header button").addEventListener("click", () => {
  update({ listsProblems: false });
  find("#health").focus();
});
