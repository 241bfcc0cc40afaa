// One item in the list of pieces: its faces, its count, its mark and its problems.

import { arrange, isOutdated, make } from "./dom.js";
import { Face } from "./face.js";
import { state, toggleSelection, update } from "./state.js";

export class Tile {
  /** @param {string} name */
  constructor(name) {
    /** @type {Partial<Record<Side, Face>>} */
    this.faces = {};
    this.name = name;
    this.button = make("button", { type: "button", className: "open", tabIndex: -1 });
    this.button.addEventListener("click", () => update({ detail: name }));
    this.box = make("input", { type: "checkbox", tabIndex: -1, ariaLabel: `Select ${name}` });
    this.box.addEventListener("change", () => toggleSelection([name]));
    this.caption = make("div", { className: "caption" });
    this.element = make("li", { className: "tile" }, this.button, this.box, this.caption);
    this.element.dataset.name = name;
  }

  /**
   * @param {Item} item
   * @param {Form} form
   * @param {Problem[]} problems
   */
  render({ label, count, hasBack }, form, problems) {
    const mark = state.status?.marks.changed[this.name];
    const isSelected = state.selection.has(this.name);
    const data = [label, count, hasBack, form, problems.map(({ code, severity }) => [code, severity]), mark];
    if (!isOutdated(this.element, [data, isSelected, state.faces, state.overlays])) return;

    /** @type {Side[]} */
    const sides = ["front", "back"];
    const shown = hasBack ? sides.filter((side) => [side, "both"].includes(state.faces)) : sides.slice(0, 1);
    const faces = shown.map((side) => {
      const face = this.faces[side] ?? new Face(this.name, side);
      this.faces[side] = face;
      face.render(form);
      return face.element;
    });
    arrange(this.button, faces);

    const codes = new Map(problems.map(({ code, severity }) => [code, severity]));
    const tags = [...codes].map(([code, severity]) => make("span", { className: `tag ${severity}` }, code));
    if (mark) tags.unshift(make("span", { className: "tag changed" }, mark));
    this.caption.replaceChildren(
      make("span", { className: "label", title: label }, label),
      make("span", { className: "count" }, `×${count}`),
      make("span", { className: "tags" }, ...tags),
    );
    this.button.ariaLabel = [label, `×${count}`, mark, ...codes.keys(), isSelected && "selected"]
      .filter(Boolean)
      .join(", ");
    this.box.checked = isSelected;
    this.element.classList.toggle("selected", isSelected);
    this.element.classList.toggle("faulty", [...codes.values()].includes("error"));
  }
}
