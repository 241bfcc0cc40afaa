// A closer look at one piece, with its fields and its problems.

import { arrange, counted, dotted, find, findInput, isOutdated, make, setText } from "./dom.js";
import { Face, measures } from "./face.js";
import { listed } from "./pieces.js";
import { problemEntry } from "./problems.js";
import { state, update } from "./state.js";

const dialog = /** @type {HTMLDialogElement} */ (find("#detail"));
const copy = findInput("#copy");
/** @type {Face[]} */
let faces = [];

function chosen() {
  for (const component of state.detail ? (state.catalogue?.components ?? []) : []) {
    const item = component.items.find((item) => item.name === state.detail);
    if (item) return { component, item, form: component.forms[item.form] };
  }
  return null;
}

export function renderDetail() {
  const piece = chosen();
  if (!piece) return dialog.close();
  const { component, item, form } = piece;
  const stage = find(".stage", dialog);
  if (isOutdated(stage, [item.name, item.hasBack, state.catalogue?.about.id])) {
    faces = [new Face(item.name, "front"), ...(item.hasBack ? [new Face(item.name, "back")] : [])];
    copy.value = "1";
  }
  copy.max = String(item.count);
  for (const face of faces) face.render(form, copy.validity.valid ? copy.valueAsNumber || 1 : 1);
  arrange(
    stage,
    faces.map((face) => face.element),
  );
  stage.style.setProperty("--faces", String(faces.length));

  setText(find("h2", dialog), item.label);
  setText(find(".about", dialog), dotted(component.name, counted(item.count, "piece"), measures(form)));
  find("#copy-field").hidden = !state.status?.marks.varying.includes(item.name);
  const problems = (state.status?.problems ?? []).filter((problem) => problem.pieces.includes(item.name));
  if (isOutdated(dialog, [item, problems])) {
    find("ul", dialog).replaceChildren(...problems.map((problem) => problemEntry(problem, [])));
    const rows = [["id", item.id], ...Object.entries(item.fields)].flatMap(([name, value]) => [
      make("dt", {}, name),
      make("dd", {}, typeof value === "string" ? value : JSON.stringify(value)),
    ]);
    find("dl", dialog).replaceChildren(...rows);
  }
  if (!dialog.open) dialog.showModal();
}

/** @param {number} by */
export function stepDetail(by) {
  const names = (state.catalogue?.components ?? []).flatMap(listed).map((item) => item.name);
  update({ detail: names.at((names.indexOf(state.detail ?? "") + by) % names.length) ?? state.detail });
}

const close = () => update({ detail: null });
dialog.addEventListener("cancel", close);
dialog.addEventListener("close", () => dialog.open || close());
dialog.addEventListener("click", (event) => event.target === dialog && close());
copy.addEventListener("input", () => update());
find("#close").addEventListener("click", close);
find("#previous").addEventListener("click", () => stepDetail(-1));
find("#next").addEventListener("click", () => stepDetail(1));
