// Starts a game from a look, a built-in game or the user's files.

import { ask, upload } from "../base/api.js";
import { formField, openForm } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain, tell } from "../base/notices.js";
import { picture } from "../base/picture.js";
import { Resource } from "../base/resource.js";
import { update } from "../base/state.js";
import { language, t } from "../base/words.js";

/** @type {Resource<Look[]>} */
const looks = new Resource();

export const offeredLooks = () => looks.get("looks", "", () => ask("looks"));

/** @param {Look} look */
export function lookName(look) {
  return look.titles[language] ?? look.name;
}

/**
 * It throws a refusal.
 * @param {{ name: string, builtIn?: string, look?: string, isFinished?: boolean, grid?: string, size?: string }} start
 * @param {DroppedFile[]} dropped
 */
export async function startGame(start, dropped) {
  const files = [];
  for (const { path, file } of dropped) files.push({ path, upload: await upload(file) });
  /** @type {Outcome} */
  const outcome = await ask("edit/apply", { edits: [{ kind: "start", ...start, files }] });
  update({ view: null, item: null, source: null, file: null, notices: [] });
  if (outcome.notes.length > 0) tell(outcome.notes.join(" "), { stays: true });
}

/** @param {Look} look */
export function startFromLook(look) {
  const fields = () => formField("title", t("Title"), t("My game"));
  openForm(t("New game"), t("Start"), fields, (form) =>
    startGame({ name: `${form.get("title")}`, look: look.name }, []),
  );
}

/** @param {DroppedFile[]} files */
export function holdsGame(files) {
  return files.some(({ path }) => /(^|\/)game\.toml$/i.test(path) || /^[^/]*\.zip$/i.test(path));
}

/** @param {DroppedFile[]} files */
export function startFromFiles(files) {
  if (files.length === 0) return;
  const named = files.find(({ path }) => /\.(xlsx|xlsm|xls|ods|csv|tsv|json|zip|pdf)$/i.test(path));
  const folder = files[0].path.includes("/") ? files[0].path.split("/")[0] : null;
  const name = (folder ?? named?.path.replace(/\.\w+$/, ""))?.replace(/[_-]+/g, " ") ?? t("My game");
  if (holdsGame(files)) {
    startGame({ name }, files).catch(complain);
    return;
  }
  const isPdf = Boolean(named?.path.toLowerCase().endsWith(".pdf"));
  const canBeFinished = !named && files.some(({ path }) => /\.(png|jpe?g|gif|webp)$/i.test(path));
  const fields = () => [
    formField("title", t("Title"), name[0].toUpperCase() + name.slice(1)),
    isPdf ? gridFields() : lookChoice(canBeFinished),
  ];
  const start = (/** @type {FormData} */ form) => {
    const [title, look, grid, size] = ["title", "look", "grid", "size"].map(
      (key) => form.get(key)?.toString() || undefined,
    );
    return startGame(
      { name: title ?? name, look, isFinished: isPdf || (canBeFinished && !look), grid, size },
      files,
    );
  };
  openForm(t("New game"), t("Start"), fields, start);
}

function gridFields() {
  const optional = (/** @type {string} */ placeholder) => ({ required: false, placeholder });
  return [
    h(
      "p.help",
      null,
      t("Leave these empty if each page is one card. Otherwise the sheets are cut up by their grid."),
    ),
    h(
      "div.pairs",
      null,
      formField("grid", t("Columns and rows"), "", optional("3x3")),
      formField("size", t("Size of a card"), "", optional("poker, 63x88mm")),
    ),
  ];
}

/** @param {boolean} canBeFinished */
function lookChoice(canBeFinished) {
  const option = (/** @type {Look} */ look, /** @type {number} */ place) => {
    const made = (/** @type {HTMLInputElement} */ node) => {
      node.checked = place === 0 && !canBeFinished;
    };
    return h(
      "label",
      { key: look.name, title: look.descriptions[language] },
      h("input", { type: "radio", name: "look", value: look.name, made }),
      picture({ kind: "sample", look: look.name, place: 0 }, ""),
      lookName(look),
    );
  };
  const made = (/** @type {HTMLInputElement} */ node) => {
    node.checked = true;
  };
  const finished =
    canBeFinished &&
    h(
      "label.finished",
      null,
      h("input", { type: "radio", name: "look", value: "", made }),
      t("None: these are finished cards"),
    );
  const suited = offeredLooks()?.filter((look) => look.takesSheet) ?? [];
  return h("fieldset.look-choice", null, h("legend.label", null, t("Look")), finished, suited.map(option));
}
