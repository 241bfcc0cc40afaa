// Times the way from a save to the new picture on the page.
//
//   PUNCHBOARD=target/release/punchboard node tests/browser/benchmark.js FOLDER FILE TEXT OTHER PIECE
//
// In a copy of the game in FOLDER it saves FILE again and again, each time with TEXT replaced by OTHER, in
// which `@` stands for a new digit. It watches the front of PIECE, which is COMPONENT/ITEM.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { edit, launchBrowser, startPreview } from "./support.js";

const [game, file, text, other, piece] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "preview-"));
cpSync(game, folder, { recursive: true });
const [browser, preview] = await Promise.all([launchBrowser(), startPreview(folder)]);

try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(preview.url);
  const front = page.locator(`.tile[data-name="${piece}"] .front img`);
  await front.scrollIntoViewIfNeeded();
  const times = [];
  for (let [digit, written] = [1, text]; digit <= 9; digit++) {
    await page.waitForTimeout(1000);
    await page.locator("#health:not(.busy)").waitFor();
    const shown = await front.evaluateHandle((image) => ({
      at: new Promise((done) => {
        const afterPaint = () => requestAnimationFrame(() => setTimeout(() => done(Date.now())));
        image.addEventListener("load", afterPaint, { once: true });
      }),
    }));
    const [next, saved] = [other.replace("@", String(digit)), Date.now()];
    edit(join(folder, file), written, next);
    written = next;
    times.push(Number(await shown.evaluate(({ at }) => at)) - saved);
  }
  times.sort((a, b) => a - b);
  console.log(`median ${times[4]} ms, from ${times[0]} to ${times[8]} ms over ${times.length} saves`);
} finally {
  preview.stop();
  await browser.close();
  rmSync(folder, { recursive: true });
}
