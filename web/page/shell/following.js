// Takes in what the home tells the page, and keeps the catalogue up to date.

import { ask } from "../base/api.js";
import { forgetEdits } from "../base/edits.js";
import { clearFaults, tell } from "../base/notices.js";
import { refreshPictures } from "../base/picture.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { home } from "../home.js";
import { renameGame, stay } from "./address.js";
import { restoreChoices } from "./choices.js";
import { openGame } from "./opening.js";

/** The digest of the catalogue that the page has or is fetching. */
let catalogueDigest = "";
let isFetching = false;

/** @type {Listener} */
export const listener = {
  status(status) {
    const earlier = state.status;
    refreshPictures(status.reading);
    update({ status });
    if (earlier && earlier.run !== status.run) {
      forgetEdits();
      if (!home.library) carryOnAfterRestart(status);
    } else if (earlier && status.offersBuiltIn && status.choices.game !== earlier.choices.game) {
      // Another tab may have chosen it.
      if (state.game !== null && !state.isOpening) stay({ game: status.choices.game ?? null });
    }
    if (earlier?.reading !== status.reading && !status.broken) clearFaults();
    fetchCatalogue();
  },
  reach(isReached, why = "") {
    if (isReached !== (state.unreachable === null)) update({ unreachable: isReached ? null : why });
  },
  storage: (fault) => update({ storageFault: fault }),
  stored(id, isCopy) {
    renameGame(id);
    if (isCopy)
      tell(t("Another tab changed this game, so your edits go on in a copy. Both are on the first screen."), {
        stays: true,
      });
  },
};

/** @param {Status} status */
async function carryOnAfterRestart(status) {
  if (status.offersBuiltIn) openGame();
  const hadChoices = status.offersBuiltIn || (await restoreChoices(null, status).catch(() => false));
  const restored = hadChoices ? ` ${t("Your settings were put back.")}` : "";
  const undo = status.editable ? ` ${t("Earlier edits are saved, but can no longer be undone.")}` : "";
  tell(t("Punchboard was restarted.") + restored + undo);
}

async function fetchCatalogue() {
  const digest = state.status?.catalogue ?? "";
  if (isFetching || digest === catalogueDigest) return;
  catalogueDigest = digest;
  if (!digest) return update({ catalogue: null });
  isFetching = true;
  // The pictures that are in view are asked for first.
  await new Promise((resume) => setTimeout(resume));
  /** @type {Catalogue | null} */
  const catalogue = await ask("catalogue").catch(() => null);
  isFetching = false;
  if (!catalogue) {
    catalogueDigest = "";
    return;
  }
  keepSelection(state.catalogue, catalogue);
  update({ catalogue });
  fetchCatalogue();
}

/**
 * An item without an id is named by its place, so a new row above it gives it another name.
 * @param {Catalogue | null} before
 * @param {Catalogue} after
 */
function keepSelection(before, after) {
  if (before?.about.id !== after.about.id) return;
  const names = [state.item, ...state.ticked];
  /** @type {Map<string | null, string | null>} */
  const renamed = new Map();
  for (const old of before.components) {
    const items = after.components.find((component) => component.id === old.id)?.items ?? [];
    const present = new Set(items.map((item) => item.name));
    const chosen = old.items.filter((item) => names.includes(item.name));
    const contents = chosen.some((item) => item.isPlaced) ? items.map(contentOf) : [];
    for (const item of chosen) {
      const [place, content] = [old.items.indexOf(item), contentOf(item)];
      const twin = contents[place] === content ? items[place] : items[contents.indexOf(content)];
      const isEdited = items.length === old.items.length && present.has(item.name);
      const isKept = item.isPlaced ? isEdited : present.has(item.name);
      renamed.set(item.name, twin?.name ?? (isKept ? item.name : null));
    }
  }
  const follow = (/** @type {string | null} */ name) => (renamed.has(name) ? renamed.get(name) : name);
  update({ ticked: new Set([...state.ticked].flatMap((name) => follow(name) ?? [])) });
  const item = follow(state.item);
  if (item && item !== state.item) stay({ item });
}

/** @param {Item} item */
function contentOf(item) {
  return JSON.stringify(item.fields);
}
