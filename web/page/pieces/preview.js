// The piece that is being worked on, beside the rows or the code that draw it.

import { h } from "../base/dom.js";
import { t } from "../base/words.js";
import { faceView, measures } from "./face.js";

/** @param {{ item: Item, form: Form } | null} found */
export function itemPreview(found) {
  if (!found) return h("aside.preview", null, h("p.help", null, t("This row prints no piece.")));
  const { item, form } = found;
  return h(
    "aside.preview",
    { "aria-label": t("Preview") },
    h("div.fitted", null, faceView(item, form, "front")),
    h(
      "div.caption",
      null,
      item.hasBack && h("div.fitted.small", null, faceView(item, form, "back")),
      h("p", null, h("strong", null, item.label), h("small", null, `×${item.count} · ${measures(form)}`)),
    ),
  );
}
