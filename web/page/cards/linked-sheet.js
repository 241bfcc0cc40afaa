// A published sheet on the web, which is copied into the game when the user asks, and only then.

import { button, iconButton } from "../base/controls.js";
import { formField, openForm } from "../base/dialog.js";
import { keysEdit, tryEdits, writtenAt } from "../base/edits.js";
import { complain, tell } from "../base/notices.js";
import { update } from "../base/state.js";
import { t } from "../base/words.js";

/** @import { OpenRows } from "./rows.js" */

const PATIENCE_MILLISECONDS = 30_000;
let isRefreshing = false;

/**
 * Where a link gives CSV. Google's links to a sheet's page are turned into that.
 * @param {string} link
 */
function csvAddress(link) {
  const url = URL.canParse(link.trim()) ? new URL(link.trim()) : null;
  const isLocal = url?.protocol === "http:" && ["127.0.0.1", "localhost"].includes(url.hostname);
  if (!url || (url.protocol !== "https:" && !isLocal))
    throw new Error(t("The link must start with https://."));
  const sheet = url.pathname.match(/^(.*\/spreadsheets\/(?:u\/\d+\/)?d\/(e\/)?[\w-]+)/);
  if (!sheet) return url;
  const tab = link.match(/[#?&]gid=(\d+)/)?.[1];
  const ending = sheet[2] ? `pub?output=csv${tab ? "&single=true" : ""}` : "export?format=csv";
  return new URL(`${sheet[1]}/${ending}${tab ? `&gid=${tab}` : ""}`, url);
}

/** @param {string} link */
async function fetchSheet(link) {
  const address = csvAddress(link);
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(address, { credentials: "omit", cache: "no-store", signal }).catch(() => null);
  const text = response?.ok ? await response.text() : "";
  if (!text.trim() || response?.headers.get("Content-Type")?.includes("html")) {
    throw new Error(
      t(
        "{host} gave no sheet, so nothing was changed. Check that you are online, and that the sheet is published to the web.",
        { host: address.host },
      ),
    );
  }
  return text;
}

/**
 * @param {OpenRows} rows
 * @param {Setup} setup
 * @param {string} link
 */
async function copySheet({ source, grid }, setup, link) {
  const text = await fetchSheet(link);
  const edits = [
    keysEdit([[source.section, source.id, "link"], link.trim()]),
    { kind: "replace-data", source, text },
  ];
  const outcome = await tryEdits(edits, [grid, setup]);
  tell(outcome.step === null ? t("The sheet has not changed.") : t("The sheet was copied into the game."));
}

/**
 * @param {OpenRows} rows
 * @param {Setup} setup
 */
export function linkButtons(rows, setup) {
  const path = [rows.source.section, rows.source.id, "link"];
  const written = writtenAt(setup, ...path);
  const link = typeof written === "string" ? written : "";
  const help = t(
    "In Google Sheets, choose File, Share, Publish to web, and copy the link. Its rows take the place of these.",
  );
  const fields = () =>
    formField(
      "link",
      t("Link"),
      link,
      { type: "url", required: !link, placeholder: "https://docs.google.com/…" },
      help,
    );
  const take = (/** @type {FormData} */ form) =>
    form.get("link")
      ? copySheet(rows, setup, `${form.get("link")}`)
      : tryEdits([keysEdit([path, null])], [setup]);
  const refresh = async () => {
    if (isRefreshing) return;
    isRefreshing = true;
    update();
    await copySheet(rows, setup, link).catch(complain);
    isRefreshing = false;
    update();
  };
  return [
    link && button(t("Refresh"), refresh, { icon: "refresh", title: link, "aria-busy": isRefreshing }),
    iconButton("link", t("Link a Google Sheet"), () =>
      openForm(t("Link a Google Sheet"), t("Copy the sheet"), fields, take),
    ),
  ];
}
