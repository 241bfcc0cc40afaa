// The game in numbers: its simulated games, and how its pieces are spread over their fields.

import { ask } from "../base/api.js";
import { field, numberInput } from "../base/controls.js";
import { h } from "../base/dom.js";
import { Resource } from "../base/resource.js";
import { state, update } from "../base/state.js";
import { counted, t } from "../base/words.js";
import { bar, chart, numbers, percent, summary } from "./charts.js";
import { playtestView } from "./playtest.js";

/** @type {Resource<ComponentStats[]>} */
const stats = new Resource();
let draw = 5;

export function figuresView() {
  const all = stats.get(`${state.game}`, `${state.status?.reading} ${draw}`, () => ask("stats", { draw }));
  const setDraw = (/** @type {number | null} */ cards) => {
    draw = cards ?? draw;
    update();
  };
  const telling = all?.filter((component) => component.fields.length > 0);
  return h(
    "div.figures",
    null,
    playtestView(),
    h("h2", null, t("Odds")),
    h("div.controls", null, field(t("Pieces drawn"), numberInput(draw, setDraw, { min: 1, step: 1 }))),
    stats.fault && h("p.fault", null, stats.fault),
    telling?.length === 0 && h("p.help", null, t("No component has a field whose values can be counted.")),
    telling?.map(componentView),
  );
}

/** @param {ComponentStats} component */
function componentView(component) {
  const named = (/** @type {string} */ value) => value || t("(none)");
  const distribution = (/** @type {ComponentStats["fields"][0]} */ { field, values, numbers: spread }) => {
    const most = Math.max(...values.map((value) => value.pieces));
    const rows = values.map(({ value, pieces, share, chance }) => [
      named(value),
      bar(pieces / most),
      pieces,
      percent(share),
      percent(chance),
    ]);
    const headings = ["", "", t("Pieces"), t("Share"), t("At least one in {n}", { n: component.draw })];
    return chart(
      field,
      rows.length > 0 && numbers(headings, rows),
      spread && h("small", null, summary(spread)),
    );
  };
  const crossed = component.cross_tables.map(({ row_field, column_field, rows, columns, pieces }) =>
    chart(
      `${row_field} × ${column_field}`,
      numbers(
        ["", ...columns.map(named)],
        rows.map((row, at) => [named(row), ...pieces[at]]),
      ),
    ),
  );
  return h(
    "section",
    { key: component.id, "data-component": component.id },
    h("h3", null, `${component.name} · ${counted(component.pieces, "{n} piece", "{n} pieces")}`),
    h("div.charts", null, component.fields.map(distribution), crossed),
  );
}
