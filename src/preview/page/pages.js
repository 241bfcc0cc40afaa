// The kit's sheets and the rulebook, page by page.

import { arrange, find, make, setText } from "./dom.js";
import { picture } from "./pictures.js";
import { state, update } from "./state.js";

const ADVICE = new Map([
  ["long", "Print at actual size, on both sides, flipping on the long edge."],
  ["short", "Print at actual size, on both sides, flipping on the short edge."],
]);

/** How many pages the rulebook had when one of them was last drawn. */
let rulePages = 1;

/** @param {Look | null} look */
function countRules(look) {
  if (look?.pages && look.pages !== rulePages) {
    rulePages = look.pages;
    update();
  }
}

/**
 * @param {HTMLElement} list
 * @param {"sheet" | "rules"} kind
 * @param {number} count
 * @param {(page: number) => string} caption
 */
function fill(list, kind, count, caption) {
  const pages = Array.from({ length: count }, (_, page) => {
    const image = () =>
      picture({ kind, page }, `Page ${page + 1}`, kind === "rules" ? countRules : undefined);
    const element =
      list.children[page] ?? make("li", {}, make("div", { className: "paper" }, image()), make("p"));
    setText(find("p", element), caption(page));
    return element;
  });
  arrange(list, pages);
}

export function renderPages() {
  const { catalogue, status, tab } = state;
  const [sheets, rules] = [find("#sheets"), find("#rules")];
  if (!catalogue || !status?.settings) {
    for (const list of [sheets, rules]) list.replaceChildren();
    return;
  }
  for (const list of [sheets, rules]) {
    list.style.setProperty("--w", String(status.settings.width));
    list.style.setProperty("--h", String(status.settings.height));
  }
  const isDuplex = catalogue.pages > catalogue.sheets;
  const advice = (isDuplex && ADVICE.get(status.settings.sides)) || "Print at actual size, on one side.";
  setText(find("#advice"), { sheets: advice, rules: `Set on ${status.settings.paper} paper.` }[tab] ?? "");
  if (tab === "sheets") {
    /** @param {number} page */
    const side = (page) => `Sheet ${Math.floor(page / 2) + 1}, ${page % 2 ? "back" : "front"}`;
    fill(sheets, "sheet", catalogue.pages, isDuplex ? side : (page) => `Sheet ${page + 1}`);
  } else if (tab === "rules") {
    fill(rules, "rules", rulePages, (page) => `Page ${page + 1}`);
  }
}
