// The views of a game, and which of them is open.

import { state } from "../base/state.js";
import { t } from "../base/words.js";

/** @import { ViewName } from "../base/state.js" */

/** @returns {{ name: ViewName, label: string }[]} in the order of their tabs and their number keys */
export function offeredViews() {
  /** @type {{ name: ViewName, label: string }[]} */
  const forLooking = [
    { name: "pieces", label: t("Pieces") },
    { name: "sheets", label: t("Sheets") },
  ];
  if (state.catalogue?.about.hasRules) forLooking.push({ name: "rules", label: t("Rules") });
  forLooking.push({ name: "figures", label: t("Figures") }, { name: "table", label: t("Table") });
  if (!state.status?.editable) return forLooking;
  return [
    { name: "cards", label: t("Cards") },
    { name: "design", label: t("Design") },
    { name: "box", label: t("Box") },
    { name: "files", label: t("Files") },
    ...forLooking,
  ];
}

/** @returns {ViewName} */
export function openView() {
  const names = offeredViews().map((view) => view.name);
  if (state.view && (names.includes(state.view) || !state.catalogue)) return state.view;
  return state.status?.broken && !state.catalogue && state.status.editable ? "files" : names[0];
}
