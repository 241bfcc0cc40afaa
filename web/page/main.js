// Starts the page.

import { render } from "./base/dom.js";
import { isSaving } from "./base/edits.js";
import { drawWith, state } from "./base/state.js";
import { language } from "./base/words.js";
import { hasUnsavedText } from "./files/code.js";
import { home } from "./home.js";
import { followAddress } from "./shell/address.js";
import { appView } from "./shell/app.js";
import { listener } from "./shell/following.js";
import { handleKey } from "./shell/keys.js";
import { acceptDrops } from "./start/dropping.js";

const root = /** @type {Element} */ (document.getElementById("app"));

home.start(listener);
followAddress();
acceptDrops();
addEventListener("keydown", handleKey);
addEventListener("beforeunload", (event) => {
  if (isSaving() || hasUnsavedText() || state.storageFault) event.preventDefault();
});
drawWith(() => {
  const title = state.catalogue?.about.title;
  document.title = title ? `${title} · Punchboard` : "Punchboard";
  document.documentElement.lang = language;
  render(root, appView());
});
