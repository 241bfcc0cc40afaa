// The views that are fetched only when they are opened, so that they do not delay the first card.

import { emptyView } from "../base/controls.js";
import { Resource } from "../base/resource.js";

/** @typedef {() => import("../base/dom.js").Child} DrawView */

/**
 * @param {() => Promise<DrawView>} fetchView
 * @param {string} [sheet] the name of a style sheet that only this view uses
 * @returns {DrawView}
 */
function later(fetchView, sheet) {
  /** @type {Resource<DrawView>} */
  const view = new Resource();
  const load = async () => (await Promise.all([fetchView(), sheet && addStyles(sheet)]))[0];
  return () => view.get("view", "", load)?.() ?? (view.fault && emptyView(view.fault));
}

/** @param {string} sheet */
function addStyles(sheet) {
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: `page/styles/${sheet}.css`,
  });
  document.head.append(link);
  return new Promise((settle) => Object.assign(link, { onload: settle, onerror: settle }));
}

export const LATER_VIEWS = {
  design: later(async () => (await import("../design/design.js")).designView),
  box: later(async () => (await import("../box/box.js")).boxView),
  files: later(async () => (await import("../files/files.js")).filesPane),
  figures: later(async () => (await import("../figures/figures.js")).figuresView, "figures"),
  table: later(async () => (await import("../table/table.js")).tableView, "table"),
};
