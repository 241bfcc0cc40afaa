// The kit's sheets and the rulebook's pages, as they will print.

import { ask } from "../base/api.js";
import { emptyView } from "../base/controls.js";
import { h } from "../base/dom.js";
import { picture } from "../base/picture.js";
import { Resource } from "../base/resource.js";
import { Scroller } from "../base/scroller.js";
import { state } from "../base/state.js";
import { counted, t } from "../base/words.js";
import { zoomButtons } from "./tools.js";

// In pixels.
const [MARGIN, GAP, BEYOND_VIEW] = [16, 36, 800];
const USUAL_WIDTHS = { sheet: 440, rules: 760 };

const scrollers = { sheet: new Scroller("sheets"), rules: new Scroller("rules") };
/** @type {Resource<PictureLink[]>} */
const rulePages = new Resource();

export function sheetsView() {
  const count = state.catalogue?.pages ?? 0;
  return count > 0 ? pagesView("sheet", count, null) : emptyView(t("There are no sheets to show."));
}

export function rulesView() {
  const pages = rulePages.get(state.catalogue?.about.id ?? "", state.status?.reading ?? "", fetchRules);
  if (pages?.length === 0) return emptyView(t("The rules cannot be drawn. Their problems are listed below."));
  return pagesView("rules", pages?.length ?? 0, pages);
}

async function fetchRules() {
  /** @type {PictureLink[]} */
  const pages = [];
  while (pages.length < (pages[0]?.pages ?? 1)) {
    const [link] = await ask("look", [{ kind: "rules", page: pages.length }]);
    if (!link) break;
    pages.push(link);
  }
  return pages;
}

/**
 * @param {"sheet" | "rules"} kind
 * @param {number} count
 * @param {PictureLink[] | null} links pages with text, which all stay in the document to be found
 */
function pagesView(kind, count, links) {
  const scroller = scrollers[kind];
  const paper = links?.[0].size ?? [
    state.status?.settings?.width ?? 210,
    state.status?.settings?.height ?? 297,
  ];
  const room = Math.max(scroller.width - 2 * MARGIN, 200);
  const width = Math.min(room, USUAL_WIDTHS[kind]) * scroller.zoom;
  const height = (width * paper[1]) / paper[0];
  const across = links ? 1 : Math.max(1, Math.min(count, Math.floor((room + MARGIN) / (width + MARGIN))));
  const rowAt = (/** @type {number} */ y) => Math.floor(y / (height + GAP));
  const first = links ? 0 : Math.max(0, rowAt(scroller.top - BEYOND_VIEW) * across);
  const end = links
    ? count
    : Math.min(count, (rowAt(scroller.top + scroller.height + BEYOND_VIEW) + 1) * across);
  const pages = [];
  for (let page = first; page < end; page++) {
    const label = t("Page {n}", { n: page + 1 });
    const style = {
      left: `${MARGIN + (page % across) * (width + MARGIN)}px`,
      top: `${MARGIN + Math.floor(page / across) * (height + GAP)}px`,
      width: `${width}px`,
      height: `${height}px`,
    };
    const lines = links?.[page].lines;
    pages.push(
      h(
        "figure.paper",
        { key: page, style },
        picture({ kind, page }, lines ? "" : label),
        lines && textLayer(lines, paper),
        h("figcaption", null, label),
      ),
    );
  }
  const style = {
    width: `${MARGIN + across * (width + MARGIN)}px`,
    height: `${MARGIN + Math.ceil(count / across) * (height + GAP)}px`,
  };
  const extent = [counted(count, "{n} page", "{n} pages"), state.status?.settings?.paper];
  return [
    h(
      "div.toolbar",
      null,
      h("span.help.grows", null, count > 0 && extent.join(" · ")),
      zoomButtons(scroller),
    ),
    scroller.view(
      { tabindex: 0, "aria-label": t("Pages") },
      h("div.pages", { style, lang: state.catalogue?.about.language }, pages),
      count > 0,
    ),
  ];
}

/**
 * The page's words, unseen, over their picture, so that they can be found, copied and read aloud.
 * @param {Line[]} lines
 * @param {number[]} paper
 */
function textLayer(lines, [width, height]) {
  const text = (/** @type {Line} */ line) =>
    h(
      "text",
      {
        x: line.x,
        y: line.baseline,
        "font-size": line.size,
        textLength: line.width,
        lengthAdjust: "spacingAndGlyphs",
      },
      line.text,
    );
  return h("svg.words", { viewBox: `0 0 ${width} ${height}`, role: "document" }, lines.map(text));
}
