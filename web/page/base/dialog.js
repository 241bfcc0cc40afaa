// One modal dialog at a time. Closing it gives the focus back to what opened it.

import { messageOf } from "./api.js";
import { button, field, iconButton } from "./controls.js";
import { find, h } from "./dom.js";
import { state, update } from "./state.js";
import { t } from "./words.js";

/** @import { Child, View } from "./dom.js" */

/** @param {() => View} view */
export function openDialog(view) {
  closeDialog();
  update({ dialog: view });
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (find("dialog"))?.close();
  update({ dialog: null });
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function dialog(title, ...content) {
  const own = state.dialog;
  const props = {
    key: title,
    "aria-labelledby": "dialog-title",
    shown: (/** @type {HTMLDialogElement} */ node) => {
      if (!node.open) node.showModal();
    },
    oncancel: (/** @type {Event} */ event) => {
      // A file chooser that is dismissed sends the same event.
      if (event.target === event.currentTarget && state.dialog === own) closeDialog();
    },
  };
  const header = h("header", null, h("h2", { id: "dialog-title" }, title));
  return h(
    "dialog",
    props,
    header,
    h("div.content", null, content),
    iconButton("close", t("Close"), closeDialog),
  );
}

/**
 * Opens a dialog whose fields are read when it is confirmed. It stays open if that fails.
 * @param {string} title
 * @param {string} action the label of the button that confirms it
 * @param {() => Child} fields
 * @param {(form: FormData) => Promise<unknown>} confirm
 */
export function openForm(title, action, fields, confirm) {
  let fault = "";
  let isBusy = false;
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    update();
    try {
      await confirm(new FormData(/** @type {HTMLFormElement} */ (event.target)));
      closeDialog();
    } catch (why) {
      fault = messageOf(why);
    }
    isBusy = false;
    update();
  };
  const footer = () =>
    h(
      "footer",
      null,
      button(t("Cancel"), closeDialog),
      h("button.primary", { type: "submit", "aria-busy": isBusy }, action),
    );
  openDialog(() =>
    dialog(
      title,
      h(
        "form",
        { onsubmit },
        h("div.stack", null, fields()),
        fault && h("p.fault", { role: "alert" }, fault),
        footer(),
      ),
    ),
  );
}

/**
 * A text field of such a form.
 * @param {string} name
 * @param {string} label
 * @param {string} initial
 * @param {import("./dom.js").Props} [props]
 * @param {Child} [help]
 */
export function formField(name, label, initial, props = {}, help = null) {
  const made = (/** @type {HTMLInputElement} */ node) => {
    node.value = initial;
    if (node === document.activeElement) node.select();
  };
  return field(label, h("input", { name, required: true, autocomplete: "off", made, ...props }), help);
}
