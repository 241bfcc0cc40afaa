// Short messages about what the user has just done.

import { messageOf } from "./api.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { state, update } from "./state.js";
import { t } from "./words.js";

const SECONDS_SHOWN = 6;

/**
 * @param {string} text
 * @param {{ stays?: boolean }} [options]
 */
export function tell(text, { stays = false } = {}) {
  const notice = add(text, false);
  if (!stays) setTimeout(() => dismiss(notice), SECONDS_SHOWN * 1000);
}

/**
 * Shows a fault until it is dismissed, or until something has worked.
 * @param {unknown} fault
 */
export function complain(fault) {
  clearFaults();
  add(messageOf(fault), true);
}

export function clearFaults() {
  update({ notices: state.notices.filter((notice) => !notice.isFault) });
}

/**
 * @param {string} text
 * @param {boolean} isFault
 */
function add(text, isFault) {
  const notice = { text, isFault };
  update({ notices: [...state.notices.filter((other) => other.text !== text), notice] });
  return notice;
}

/** @param {import("./state.js").Notice} notice */
function dismiss(notice) {
  update({ notices: state.notices.filter((other) => other !== notice) });
}

export function noticesView() {
  const view = (/** @type {import("./state.js").Notice} */ notice) =>
    h(
      "div.notice",
      { key: notice.text, class: notice.isFault && "fault" },
      h("p", null, notice.text),
      iconButton("close", t("Dismiss"), () => dismiss(notice)),
    );
  return h("div.notices", { role: "status" }, state.notices.map(view));
}
