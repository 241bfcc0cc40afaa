// The page's words in each language.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { here } from "./support.js";

const page = join(here, "../../web/page");
const TEXT = String.raw`("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`;
const CALL = new RegExp(String.raw`\bt\(\s*${TEXT}|\bcounted\([^"]*?${TEXT},\s*${TEXT}`, "g");

const scripts = readdirSync(page, { recursive: true }).filter((path) => path.endsWith(".js"));
const calls = scripts.flatMap((path) => [...readFileSync(join(page, path), "utf8").matchAll(CALL)]);
const english = new Set(
  calls.flatMap((call) => call.slice(1).filter(Boolean)).map((text) => text.slice(1, -1)),
);
const values = (text) => text.match(/\{\w+\}/g)?.sort();

for (const language of ["es", "fr"]) {
  test(`${language} has each of the page's texts, with its values, and no other`, async () => {
    const source = readFileSync(join(page, `words/${language}.js`), "utf8");
    const { default: words } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    assert.deepEqual(Object.keys(words).sort(), [...english].sort());
    for (const [text, translation] of Object.entries(words))
      assert.deepEqual(values(translation), values(text), text);
  });
}
