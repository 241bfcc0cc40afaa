// What is in the box: the game file as forms.

import { button, emptyView, field, menu, tickBox } from "../base/controls.js";
import { h } from "../base/dom.js";
import { applyEdits, filesView, keysEdit, setKeys, setupView, writtenAt } from "../base/edits.js";
import { state } from "../base/state.js";
import { t } from "../base/words.js";
import { go } from "../shell/address.js";
import { addCheck, checksView } from "./checks.js";
import { addComponent, componentView } from "./components.js";
import { inLanguage, textKey } from "./keys.js";

export function boxView() {
  const setup = setupView.get();
  if (!setup) return emptyView(setupView.fault);
  const key = (/** @type {string} */ name, /** @type {string} */ label, placeholder = "") =>
    textKey(setup, ["game", name], label, { placeholder });
  const ids = Object.keys(writtenAt(setup, "components") ?? {});
  return h(
    "div.scroller",
    null,
    h(
      "div.box",
      null,
      h("header", null, h("h2", null, t("The game")), rulesButton(setup)),
      h(
        "div.panel.stack",
        null,
        h("div.pairs", null, key("title", t("Title")), key("designers", t("Designers"))),
        key("tagline", t("In one sentence")),
        h(
          "div.fields",
          null,
          key("players", t("Players"), "2–4"),
          key("age", t("Age"), "10+"),
          key("duration", t("Duration"), "30 min"),
        ),
      ),
      writtenAt(setup, "game", "rules") !== undefined && rulebookFields(setup),
      h(
        "header",
        null,
        h("h2", null, t("Components")),
        button(t("Add a component"), () => addComponent(setup), { icon: "plus" }),
      ),
      h(
        "ul.stack",
        null,
        ids.map((id) => componentView(setup, id)),
      ),
      h(
        "header",
        null,
        h("h2", null, t("Checks")),
        button(t("Add a check"), () => addCheck(setup), {
          icon: "plus",
          disabled: !state.catalogue?.components.length,
        }),
      ),
      h("p.help", null, t("A check that fails stops the download, before any paper is spent.")),
      checksView(setup),
    ),
  );
}

/** @param {Setup} setup */
function rulesButton(setup) {
  const rules = writtenAt(setup, ...inLanguage(setup, ["game", "rules"]));
  if (rules) return button(t("Edit the rules"), () => go({ view: "files", file: rules }), { icon: "rules" });
  const listing = filesView.get();
  const path = "rules.md";
  const sections = [t("Aim"), t("Setting up"), t("A turn"), t("The end")].map(
    (title) => `## ${title}\n\n…\n`,
  );
  const write = { kind: "text", path, text: [`# ${state.catalogue?.about.title}\n`, ...sections].join("\n") };
  const add = async () => {
    const edits = [
      keysEdit([["game", "rules"], path]),
      ...(listing?.files.some((file) => file.path === path) ? [] : [write]),
    ];
    if (await applyEdits(edits, [setup])) go({ view: "files", file: path });
  };
  return button(t("Write the rules"), add, { icon: "rules" });
}

/** @param {Setup} setup */
function rulebookFields(setup) {
  const written = (/** @type {string} */ key) => writtenAt(setup, "game", "rulebook", key);
  const set = (/** @type {string} */ key, /** @type {Json} */ value) =>
    setKeys(setup, [["game", "rulebook", key], value]);
  const paper = `${written("paper") ?? ""}`;
  /** @type {import("../base/controls.js").Option[]} */
  const papers = [...new Set(["", "a4", "a5", "letter", "half-letter", paper])].map((name) => [
    name,
    name || t("As the kit"),
  ]);
  return h(
    "div.panel.buttons",
    null,
    field(
      t("Paper of the rules"),
      menu(paper, papers, (name) => set("paper", name || null)),
    ),
    tickBox(t("Two columns"), written("columns") === 2, (isOn) => set("columns", isOn ? 2 : null)),
    tickBox(t("List of contents"), written("contents") === true, (isOn) => set("contents", isOn || null)),
  );
}
