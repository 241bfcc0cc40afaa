// The views that are fetched only when they are opened, so that they do not delay the first card.

import { emptyView } from "../base/controls.js";
import { Resource } from "../base/resource.js";

/** @import { Child } from "../base/dom.js" */

/**
 * @param {string} name that of its style sheet
 * @param {() => Promise<{ view: () => Child }>} fetchModule
 */
function later(name, fetchModule) {
  /** @type {Resource<{ view: () => Child }>} */
  const module = new Resource();
  const load = async () => {
    const link = Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: `page/styles/${name}.css`,
    });
    const styled = new Promise((settle) => Object.assign(link, { onload: settle, onerror: settle }));
    document.head.append(link);
    return (await Promise.all([fetchModule(), styled]))[0];
  };
  return () => module.get(name, "", load)?.view() ?? (module.fault && emptyView(module.fault));
}

export const figuresView = later("figures", () => import("../figures/figures.js"));
export const tableView = later("table", () => import("../table/table.js"));
