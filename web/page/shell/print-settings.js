// The print settings beyond paper and sides, in groups that fold away.

import { messageOf } from "../base/api.js";
import { button, field, menu, textInput, tickBox } from "../base/controls.js";
import { h } from "../base/dom.js";
import { state, update } from "../base/state.js";
import { t } from "../base/words.js";
import { choose } from "./choices.js";

/** @import { Option } from "../base/controls.js" */

/** @type {{ key: string, typed: string, why: string } | null} */
let refused = null;

const settingOf = (/** @type {string} */ key) => state.status?.settings?.print[key] ?? "";

/**
 * An empty value goes back to the usual one.
 * @param {string} key
 * @param {string} value
 */
async function set(key, value) {
  try {
    await choose(({ print }) => {
      const chosen = { ...print, [key]: value };
      if (!value) delete chosen[key];
      return { print: chosen };
    });
    refused = null;
  } catch (fault) {
    refused = { key, typed: value, why: messageOf(fault).replace(/ at line \d+ column \d+$/, "") };
  }
  update();
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} [example]
 */
function typed(key, label, example) {
  const fault = refused?.key === key ? refused : null;
  const props = { placeholder: example, "aria-invalid": Boolean(fault) };
  const input = textInput(fault?.typed ?? settingOf(key), (value) => set(key, value.trim()), props);
  return field(label, input, fault && h("span.fault", { role: "alert" }, fault.why));
}

/**
 * @param {string} key
 * @param {string} label
 * @param {Option[]} options
 */
function picked(key, label, options) {
  return field(
    label,
    menu(settingOf(key), options, (value) => set(key, value)),
  );
}

/**
 * @param {string} key
 * @param {string} label
 */
function ticked(key, label) {
  return tickBox(label, settingOf(key) === "true", (isOn) => set(key, `${isOn}`));
}

/**
 * @param {string} title
 * @param {...import("../base/dom.js").Child} fields
 */
function group(title, ...fields) {
  return h("details.print-group", { key: title }, h("summary", null, title), h("div.stack", null, fields));
}

export function morePrintSettings() {
  if (!state.status?.settings) return null;
  const isChanged = Object.keys(state.status.choices.print ?? {}).length > 0;
  const reset = () => {
    refused = null;
    return choose(() => ({ print: {} }));
  };
  return h(
    "div.print-groups",
    null,
    [runGroup(), layoutGroup(), marksGroup(), printerGroup()],
    isChanged && button(t("Usual print settings"), reset),
  );
}

function runGroup() {
  return group(
    t("Copies and page order"),
    typed("copies", t("Sets of the game")),
    picked("order", t("Page order"), [
      ["sheets", t("Each front, then its back")],
      ["fronts-first", t("All fronts, then all backs")],
      ["backs-reversed", t("All fronts, then the backs in reverse")],
      ["fronts", t("The fronts alone")],
      ["backs", t("The backs alone")],
    ]),
    ticked("cover", t("Cover and tick list")),
    ticked("one_sided_file", t("One-sided sheets in their own file")),
    typed("dpi", t("Most pixels per inch"), "300"),
  );
}

function layoutGroup() {
  const hasGrid = settingOf("grid") !== "";
  return group(
    t("Layout of the sheets"),
    ticked("landscape", t("Landscape pages")),
    typed("gap", t("Gap between pieces")),
    picked("bleed", t("Where bleed is printed"), [
      ["each", t("Round every piece")],
      ["outer", t("Round the block only")],
      ["none", t("Nowhere")],
    ]),
    picked("hexes", t("Hexagons"), [
      ["straight", t("For straight cuts")],
      ["honeycomb", t("As a honeycomb")],
    ]),
    ticked("flaps", t("Glue flaps on large pieces")),
    typed("grid", t("Fixed grid, for pre-cut paper"), "3x3"),
    (hasGrid || settingOf("origin")) && typed("origin", t("Corner of the first piece"), "10mm,15mm"),
    (hasGrid || settingOf("skip")) && typed("skip", t("Empty slots on the first sheet"), "1,2,5-7"),
  );
}

function marksGroup() {
  return group(
    t("Cut marks"),
    picked("marks", t("Kind of marks"), [
      ["corners", t("At every corner")],
      ["lines", t("Lines across the page")],
      ["edges", t("Outside the block only")],
      ["none", t("No marks")],
    ]),
    typed("mark_length", t("Length of marks")),
    ticked("back_marks", t("Marks on the backs too")),
    ticked("registration", t("Marks for a cutting machine")),
    settingOf("registration") === "true" && [
      typed("registration_inset", t("Their distance from the edge")),
      typed("registration_size", t("Their size")),
      picked("registration_corners", t("Marked corners"), [
        ["3", "3"],
        ["4", "4"],
      ]),
    ],
  );
}

function printerGroup() {
  return group(
    t("Your printer"),
    typed("margin", t("Margin")),
    typed("back_offset", t("Move backs right and down")),
    typed("back_skew", t("Turn backs, in degrees")),
    typed("scale", t("Stretch across and down")),
  );
}
