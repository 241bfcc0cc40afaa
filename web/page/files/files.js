// The game's files, with a code pane for those that are text.

import { ask } from "../base/api.js";
import { button, emptyView, iconButton, pickFiles } from "../base/controls.js";
import { h } from "../base/dom.js";
import { applyEdits, filesView } from "../base/edits.js";
import { icon } from "../base/icons.js";
import { complain, tell } from "../base/notices.js";
import { picture } from "../base/picture.js";
import { currentItem, state } from "../base/state.js";
import { language, t } from "../base/words.js";
import { itemPreview } from "../pieces/preview.js";
import { stay } from "../shell/address.js";
import { chosenFiles } from "../start/dropping.js";
import { addFiles } from "./adding.js";
import { codePane } from "./code.js";

export function filesPane() {
  const listing = filesView.get();
  if (!listing) return emptyView(filesView.fault);
  const named = (/** @type {string | null} */ path) => listing.files.find((file) => file.path === path);
  const open = named(state.file) ?? named(listing.gameFile) ?? listing.files[0];
  const add = () => pickFiles({ multiple: true }, (files) => addFiles(chosenFiles(files)).catch(complain));
  return h(
    "div.files",
    null,
    h(
      "nav.list",
      { "aria-label": t("Files") },
      h("div.toolbar", null, button(t("Add files…"), add, { icon: "plus" })),
      h("ul", null, entries(listing, open?.path)),
    ),
    open &&
      h(
        "section.open",
        null,
        h(
          "div.toolbar",
          null,
          h("strong", null, open.path),
          h("span.help.grows", null, size(open.bytes)),
          open.path !== listing.gameFile &&
            iconButton("remove", t("Delete {name}", { name: open.path }), () => remove(open.path)),
        ),
        open.isText
          ? codePane(open.path)
          : emptyView(t("This file is not text. To replace it, drop one of the same name on the page.")),
      ),
    open?.path.endsWith(".md") && state.catalogue?.about.hasRules
      ? rulesPreview()
      : itemPreview(currentItem()),
  );
}

/**
 * The files at the top, and then those of each folder.
 * @param {GameFiles} listing
 * @param {string | undefined} open
 */
function entries({ files }, open) {
  const faulty = new Set(state.status?.problems.map((problem) => problem.file));
  const folderOf = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf("/") + 1);
  const paths = files.map((file) => file.path).sort((a, b) => folderOf(a).localeCompare(folderOf(b)));
  return paths.map((path, place) => {
    const folder = folderOf(path);
    const props = { "aria-current": path === open ? "true" : null, onclick: () => stay({ file: path }) };
    return h(
      "li",
      { key: path },
      folder !== folderOf(paths[place - 1] ?? "") && h("h3", null, icon("files"), folder),
      h(
        "button.plain",
        props,
        h("span", null, path.slice(folder.length)),
        faulty.has(path) && icon("warning"),
      ),
    );
  });
}

/** @param {number} bytes */
function size(bytes) {
  const [unit, amount] = bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  return amount.toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}

/** @param {string} path */
async function remove(path) {
  const seen = await ask("edit/text", { path }).catch(complain);
  if (seen && (await applyEdits([{ kind: "remove", path }], [seen]))) {
    tell(t("{path} was deleted; Undo brings it back.", { path }));
  }
}

function rulesPreview() {
  return h(
    "aside.preview",
    null,
    h("div.paper", null, picture({ kind: "rules", page: 0 }, t("The first page of the rules"))),
  );
}
