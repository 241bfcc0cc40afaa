// The buttons that download a PDF.

import { ask } from "./api.js";
import { counted, find, setText } from "./dom.js";
import { complain, state, update } from "./state.js";

/** A whole component with more items than this is asked for by its own id. */
const MOST_NAMED = 1000;

/** @param {Component} component */
const selected = (component) => component.items.filter((item) => state.selection.has(item.name));

/** The selection as `--only` takes it. */
function only() {
  return (state.catalogue?.components ?? []).flatMap((component) => {
    const items = selected(component);
    return items.length > MOST_NAMED && items.length === component.items.length
      ? [component.id]
      : items.map((item) => item.name);
  });
}

/**
 * @param {"kit" | "rules"} file
 * @param {string[]} only
 */
async function download(file, only) {
  if (state.isDownloading) return;
  update({ isDownloading: true, notice: "" });
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await (await ask("download", { file, only })).blob());
    link.download = `${state.catalogue?.about.id}-${only.length > 0 ? "selection" : file}.pdf`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    complain(error);
  }
  update({ isDownloading: false });
}

export function renderDownloads() {
  const isBlocked =
    !state.catalogue || state.status?.problems.some((problem) => problem.severity === "error");
  const button = find("#download");
  const label = state.tab === "rules" ? "Download rulebook" : "Download kit";
  setText(button, state.isDownloading ? "Building…" : label);
  button.toggleAttribute("disabled", Boolean(isBlocked) || !state.isConnected);

  const items = (state.catalogue?.components ?? []).flatMap(selected);
  const pieces = items.reduce((sum, item) => sum + item.count, 0);
  find("#selection").hidden = pieces === 0 || state.tab !== "pieces";
  find("#components").classList.toggle("selecting", pieces > 0);
  setText(find("#selection b"), `${counted(pieces, "piece")} selected`);
}

find("#download").addEventListener("click", () => download(state.tab === "rules" ? "rules" : "kit", []));
find("#download-selection").addEventListener("click", () => download("kit", only()));
find("#deselect").addEventListener("click", () => update({ selection: new Set() }));
