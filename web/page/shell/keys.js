// The keys that work in every view.

import { find } from "../base/dom.js";
import { redo, undo } from "../base/edits.js";
import { state } from "../base/state.js";
import { go } from "./address.js";
import { isAtStart } from "./app.js";
import { closeSettings } from "./settings.js";
import { offeredViews } from "./views.js";

/** @param {KeyboardEvent} event */
export function handleKey(event) {
  if (event.defaultPrevented || state.dialog || isAtStart()) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const action = actionFor(event, target);
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 */
function actionFor(event, target) {
  const key = event.key.toLowerCase();
  const takesText = target.matches("textarea, input:not([type=checkbox], [type=color])");
  if (key === "escape" && target.closest(".settings")) return closeSettings;
  if (event.ctrlKey || event.metaKey) {
    // A field that saves as it is typed in leaves undoing to the page.
    if (!state.status?.editable || (takesText && !target.matches("[data-saves]"))) return null;
    if (key === "z") return event.shiftKey ? redo : undo;
    return key === "y" ? redo : null;
  }
  if (takesText || target.matches("select") || event.altKey) return null;
  const view = offeredViews()[Number(key) - 1];
  if (view) return () => go({ view: view.name, isCloseUp: false });
  // A view gives a control a key with `data-key`.
  const control = find(`[data-key~="${CSS.escape(key)}"]`);
  return control && (() => (control.matches("[type=search]") ? control.focus() : control.click()));
}
