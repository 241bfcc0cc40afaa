// Follows the server's status, and draws the page from it.

import { askJson } from "./api.js";
import { renderDetail } from "./detail.js";
import { find } from "./dom.js";
import { renderDownloads } from "./download.js";
import "./keys.js";
import { renderPages } from "./pages.js";
import { refreshPictures } from "./pictures.js";
import { renderPieces } from "./pieces.js";
import { renderProblems } from "./problems.js";
import { renderSettings } from "./settings.js";
import { renderShelf } from "./shelf.js";
import { confirmChoices, onUpdate, state, update } from "./state.js";
import { renderTools } from "./tools.js";
import { renderVars } from "./vars.js";

const RETRY_MS = 1000;

function renderFrame() {
  const isChoosing = state.status?.settings === null;
  find("#shelf").hidden = !isChoosing;
  find("#studio").hidden = isChoosing;
  document.title = state.catalogue ? `${state.catalogue.about.title} · Punchboard` : "Punchboard";
  if (isChoosing) renderShelf();
}

/** @param {Status} status */
async function hear(status) {
  const before = state.status;
  if (before && before.choices.game !== status.choices.game) {
    update({ catalogue: null, selection: new Set(), tab: "pieces" });
    scrollTo(0, 0);
  }
  refreshPictures(status.reading);
  let { catalogue, listsProblems } = state;
  if (status.catalogue !== before?.catalogue)
    catalogue = status.catalogue ? await askJson("catalogue") : null;
  // A list that was hidden comes back with the next save's errors.
  if (status.reading !== before?.reading) listsProblems ||= null;
  confirmChoices(status.choices);
  update({ status, catalogue, listsProblems, isConnected: true });
}

async function follow() {
  for (;;) {
    try {
      const known = state.isConnected && state.status;
      await hear(await askJson(known ? `status?after=${known.stamp}` : "status"));
    } catch {
      update({ isConnected: false });
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

const parts = [renderFrame, renderTools, renderSettings, renderVars, renderPieces, renderPages];
for (const render of [...parts, renderProblems, renderDownloads, renderDetail]) onUpdate(render);
follow();
