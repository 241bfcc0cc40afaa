// The dialog that offers every output.

import { ask, messageOf, request, upload } from "../base/api.js";
import { button, field, menu, numberInput, pickFiles, textInput } from "../base/controls.js";
import { dialog, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/notices.js";
import { Resource } from "../base/resource.js";
import { errors, state, update } from "../base/state.js";
import { counted, t } from "../base/words.js";
import { morePrintSettings } from "./print-settings.js";
import { withCode } from "./problems.js";
import { printFields } from "./settings.js";

/** @import { Option } from "../base/controls.js" */

const URL_SECONDS = 60;

/** @type {Resource<{ name: string, to: string }[]>} */
const presets = new Resource();
const chosen = { to: "png", preset: "", dpi: /** @type {number | null} */ (null), baseUrl: "", area: "" };
/** A condition that the items of a download must meet. */
let condition = "";
/** The name of the file that is being made. */
let making = "";
/** What came of the last download, which holds only until the game is read again. */
let result = { text: "", isFault: false, reading: "" };

/**
 * Makes a file and hands it to the browser.
 * @param {string} ending what follows the game's id in its name
 * @param {object} what
 * @returns {Promise<boolean>} whether there was anything in it
 */
async function save(ending, what) {
  const response = await request("download", { where: condition || null, ...what });
  if (response.status === 204) return false;
  const href = URL.createObjectURL(await response.blob());
  const download = `${state.catalogue?.about.id ?? "game"}${ending}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_SECONDS * 1000);
  return true;
}

export const saveGame = () => save(".zip", { file: "game" }).catch(complain);

export function downloadTicked() {
  return save("-selection.pdf", { file: "kit", only: [...state.ticked], where: null }).catch(complain);
}

/**
 * @param {string} ending
 * @param {() => Promise<object> | object} what
 */
async function make(ending, what) {
  if (making) return;
  making = ending;
  result.text = "";
  update();
  const reading = state.status?.reading ?? "";
  try {
    const isMade = await save(ending, await what());
    const text = isMade ? t("Downloaded.") : t("Nothing has changed since that kit.");
    result = { text, isFault: false, reading };
  } catch (fault) {
    result = { text: messageOf(fault), isFault: true, reading };
  }
  making = "";
  update();
}

export function openDownloads() {
  result.text = "";
  condition = "";
  openDialog(downloadsView);
}

/**
 * @param {string} label
 * @param {string} ending
 * @param {() => unknown} onclick
 * @param {import("../base/dom.js").Props} [props]
 */
function makeButton(label, ending, onclick, props) {
  const disabled = errors().length > 0 || !state.catalogue;
  return button(label, onclick, { icon: "download", disabled, "aria-busy": making === ending, ...props });
}

/**
 * @param {string} label
 * @param {string} ending
 * @param {object} what
 * @param {import("../base/dom.js").Props} [props]
 */
function fileButton(label, ending, what, props) {
  return makeButton(label, ending, () => make(ending, () => what), props);
}

function downloadsView() {
  const [error] = errors();
  const isShown = result.text && result.reading === state.status?.reading;
  return dialog(
    t("Download"),
    error &&
      h(
        "p.fault",
        { role: "alert" },
        t("Nothing can be printed until the game's errors are mended."),
        " ",
        withCode(error.message),
      ),
    kitSection(),
    changesSection(),
    exportSection(),
    state.status?.editable &&
      section(
        t("The game's files"),
        t("Keep a copy, carry on elsewhere, or build it with the program."),
        fileButton(t("Save as zip"), ".zip", { file: "game" }, { disabled: false }),
      ),
    h(
      "p.result",
      { role: "status", class: result.isFault && "fault" },
      making ? t("Making the file…") : isShown && withCode(result.text),
    ),
  );
}

/**
 * @param {string} title
 * @param {string} help
 * @param {...import("../base/dom.js").Child} content
 */
function section(title, help, ...content) {
  return h("section.offer", null, h("h3", null, title), h("p.help", null, help), content);
}

function kitSection() {
  const hasRules = state.catalogue?.about.hasRules;
  const only = [...state.ticked];
  return section(
    t("Print and play"),
    t("Print the PDF at 100 %. Its first page says how to cut it."),
    h(
      "div.fields",
      null,
      printFields(),
      field(
        t("Only the items where"),
        textInput(
          condition,
          (typed) => {
            condition = typed.trim();
            update();
          },
          { placeholder: "item.cost <= 2" },
        ),
      ),
    ),
    morePrintSettings(),
    h(
      "div.buttons",
      null,
      fileButton(t("Kit (PDF)"), "-kit.pdf", { file: "kit" }, { class: "primary", autofocus: true }),
      state.status?.settings?.print.one_sided_file === "true" &&
        fileButton(t("One-sided sheets (PDF)"), "-one-sided.pdf", { file: "one-sided" }),
      hasRules && fileButton(t("Rules (PDF)"), "-rules.pdf", { file: "rules" }),
      hasRules && fileButton(t("Rules as a booklet"), "-booklet.pdf", { file: "booklet" }),
      hasRules && fileButton(t("Kit and rules (zip)"), "-print.zip", { file: "build" }),
      only.length > 0 &&
        fileButton(counted(only.length, "{n} selected item", "{n} selected items"), "-selection.pdf", {
          file: "kit",
          only,
        }),
    ),
  );
}

function changesSection() {
  const ending = "-changes.pdf";
  const pick = () =>
    pickFiles({ accept: ".pdf,.json" }, ([file]) =>
      make(ending, async () => ({ file: "changes", earlier: await upload(file) })),
    );
  return section(
    t("Only what changed"),
    t("Choose the kit that you printed before, and get just the pieces that your box lacks."),
    makeButton(t("Choose the earlier kit…"), ending, pick, { icon: "upload" }),
  );
}

function exportSection() {
  const { to } = chosen;
  const set = (/** @type {Partial<typeof chosen>} */ changes) => {
    Object.assign(chosen, changes);
    update();
  };
  /** @type {Option[]} */
  const destinations = [
    ["png", t("Pictures (PNG)")],
    ["svg", t("Drawings (SVG)")],
    ["shop", t("Print shop (PDF/X)")],
    ["cut", t("Cutting machine (SVG, DXF)")],
    ["cricut", "Cricut"],
    ["tts", "Tabletop Simulator"],
    ["screentop", "Screentop"],
  ];
  const offered = (presets.get("presets", "", () => ask("presets")) ?? []).filter((it) => it.to === to);
  /** @type {Option[]} */
  const vendors = [["", t("None")], ...offered.map(({ name }) => /** @type {Option} */ ([name, name]))];
  const hasPixels = to !== "svg" && to !== "cut";
  const what = () => ({
    file: "export",
    only: [...state.ticked],
    export: {
      to,
      preset: chosen.preset || null,
      dpi: hasPixels ? chosen.dpi : null,
      baseUrl: (to === "tts" && chosen.baseUrl) || null,
      area: (to === "cricut" && chosen.area) || null,
      date: Math.floor(Date.now() / 1000),
    },
  });
  const scope = state.ticked.size > 0 ? ` ${t("Only the selected items are exported.")}` : "";
  return section(
    t("Export"),
    t("The same pieces for a vendor, a cutter or a virtual table, as a zip.") + scope,
    h(
      "div.fields",
      null,
      field(
        t("Destination"),
        menu(to, destinations, (to) => set({ to, preset: "" })),
      ),
      offered.length > 0 &&
        field(
          t("Vendor"),
          menu(chosen.preset, vendors, (preset) => set({ preset })),
        ),
      hasPixels &&
        field(
          t("Pixels per inch"),
          numberInput(chosen.dpi, (dpi) => set({ dpi }), { min: 1, step: 1, placeholder: t("Usual") }),
        ),
      to === "cricut" &&
        field(
          t("Printable area"),
          textInput(chosen.area, (area) => set({ area }), { placeholder: "6.75x9.25in" }),
        ),
      to === "tts" &&
        field(
          t("Web folder of the pictures"),
          textInput(chosen.baseUrl, (baseUrl) => set({ baseUrl }), { type: "url", placeholder: "https://…" }),
          t("Tabletop Simulator loads the pictures from there, so put the zip's tts folder online."),
        ),
    ),
    makeButton(t("Export"), `-${to}.zip`, () => make(`-${to}.zip`, what)),
  );
}
