// The preview's page, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { edit, here, launchBrowser, program, startPreview } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const PATIENCE_MS = 120_000;
const browser = await launchBrowser();
after(() => browser.close());

/**
 * Tests the page on a copy of the sample game. It must log no error, and ask nothing of any other host.
 * @param {string} name
 * @param {(page: Page, folder: string) => Promise<void>} body
 */
function pageTest(name, body, { hasGame = true } = {}) {
  test(name, { timeout: 3 * PATIENCE_MS }, async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "preview-"));
    if (hasGame) cpSync(join(here, "game"), folder, { recursive: true });
    const { url, stop } = await startPreview(folder);
    const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
    context.after(async () => {
      await page.close();
      stop();
      rmSync(folder, { recursive: true });
    });
    /** @type {string[]} */
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
    await page.goto(url);
    if (hasGame) await page.getByText("Ready to print").waitFor();
    await body(page, folder);
    assert.deepEqual(faults, []);
  });
}

/**
 * @param {Page} page
 * @param {string} name
 */
const tile = (page, name) => page.locator(`.tile[data-name="${name}"]`);

/**
 * The address of a piece's front, once it is there.
 * @param {Page} page
 * @param {string} name
 */
const front = (page, name) => tile(page, name).locator(".front .loaded").getAttribute("src");

/**
 * Waits until a picture has these words on it.
 * @param {Page} page
 * @param {string} selector
 * @param {string} words
 */
async function untilItReads(page, selector, words) {
  for (let others = ""; ; ) {
    const address = await page.locator(`${selector} .loaded${others}`).first().getAttribute("src");
    const svg = await page.evaluate(async (url) => (await fetch(url)).text(), address ?? "");
    if (svg.includes(words)) return;
    others += `:not([src="${address}"])`;
  }
}

/**
 * @param {Page} page
 * @param {string} button
 */
async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(button).click()]);
  return readFileSync(await file.path());
}

pageTest("it shows fronts, backs and counts, and loads only what is in view", async (page) => {
  assert.equal(await tile(page, "role/thief").locator(".count").textContent(), "×3");
  assert.notEqual(await front(page, "role/thief"), await front(page, "role/guard"));
  await tile(page, "role/thief").locator(".back .loaded").waitFor();
  assert.ok((await page.locator("img.picture[src]").count()) < 60);
  while ((await page.locator(".tile").count()) < 302) await page.mouse.wheel(0, 5000);
  await page.locator(".tile").last().scrollIntoViewIfNeeded();
  await untilItReads(page, ".tile:last-child:not([data-name^=role])", "Coin 300");
});

pageTest("a save changes its piece alone, and the page stays where it is", async (page, folder) => {
  await page.evaluate(() => scrollTo(0, 60));
  const guard = await front(page, "role/guard");
  edit(join(folder, "game.toml"), '"Thief"', '"Rogue"');
  await untilItReads(page, '[data-name="role/thief"] .front', "Rogue");
  await tile(page, "role/thief").getByText("changed").waitFor();
  assert.equal(await front(page, "role/guard"), guard);
  assert.equal(await page.evaluate(() => scrollY), 60);
  await page.getByText("Only these").click();
  assert.equal(await page.locator(".tile").count(), 1);
  await page.getByText("Clear marks").click();
  await tile(page, "role/guard").waitFor();
});

pageTest("a broken save shows its error over the last good state", async (page, folder) => {
  const good = await front(page, "role/thief");
  edit(join(folder, "game.toml"), "[vars]", "[vars");
  await page.getByText("Showing the last good version").waitFor();
  assert.match(await page.locator("#problems").innerText(), /game\.toml:\d+/);
  assert.equal(await front(page, "role/thief"), good);
  assert.ok(await page.locator("#download").isDisabled());
  edit(join(folder, "game.toml"), "[vars", "[vars]");
  await page.getByText("Ready to print").waitFor();
  assert.ok(await page.locator("#problems").isHidden());

  edit(join(folder, "game.toml"), '"Thief"', `"${"Thief ".repeat(40)}"`);
  await tile(page, "role/thief").getByText("overflow").waitFor();
  assert.equal(await tile(page, "role/guard").locator(".tag").count(), 0);
});

pageTest("the controls choose what is shown and downloaded", async (page, folder) => {
  const controls = page.locator("#vars :is(input, select)");
  const types = await controls.evaluateAll((all) => all.map((control) => Reflect.get(control, "type")));
  assert.deepEqual(types, ["number", "color", "checkbox", "select-one"]);
  await page.getByLabel("Language").selectOption("es");
  await untilItReads(page, '[data-name="role/thief"] .front', "Ladrón");
  await page.getByLabel("Paper").selectOption("Letter");
  await page.getByLabel("Sides").selectOption("fold");
  await page.getByLabel("Thieves").fill("5");
  await page.keyboard.press("Enter");
  await tile(page, "role/thief").getByText("×5").waitFor();
  await page.getByText("Ready to print").waitFor();

  const flags = "build --out out --lang es --paper letter --sides fold --set vars.thieves=5";
  execFileSync(program, `${flags} --only role/thief`.split(" "), { cwd: folder });
  await page.getByLabel("Select role/thief").check();
  assert.ok((await download(page, "Download these")).equals(readFileSync(join(folder, "out/kit.pdf"))));
  await page.getByRole("radio", { name: "Sheets" }).check();
  await untilItReads(page, "#sheets", "Mercado");
  await page.getByRole("radio", { name: "Rulebook" }).check();
  await untilItReads(page, "#rules", "Hide 5 thieves");
  execFileSync(program, flags.split(" "), { cwd: folder });
  assert.ok((await download(page, "Download rulebook")).equals(readFileSync(join(folder, "out/rules.pdf"))));
});

pageTest("it works by keyboard", async (page) => {
  const face = tile(page, "role/thief").locator(".front");
  const width = async () => (await face.boundingBox())?.width ?? 0;
  const trimmed = await width();
  for (const key of "tbs") await page.keyboard.press(key);
  assert.equal(await face.locator("path:is(.trim, .bleed, .safe)").count(), 3);
  assert.ok(Math.abs((await width()) / trimmed - 56 / 50) < 0.01);
  for (const key of "b++") await page.keyboard.press(key);
  assert.ok(Math.abs((await width()) / trimmed - 80 / 60) < 0.01);

  await page.keyboard.type("/role");
  assert.equal(await page.locator(".tile").count(), 2);
  for (let tabs = 0; tabs < 12 && (await page.locator(".open:focus").count()) === 0; tabs++) {
    await page.keyboard.press("Tab");
  }
  for (const key of ["ArrowRight", "x", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.locator("#detail h2").textContent(), "Guard");
  await page.keyboard.press("Escape");
  await tile(page, "role/guard").locator(".open:focus").waitFor();
  assert.equal(await page.locator("#selection b").textContent(), "1 piece selected");
});

pageTest("a game's text stays text, and its scripts are left out", async (page, folder) => {
  const markup = "<b id='made'>x</b>";
  edit(join(folder, "card.svg"), "</svg>", "<script>console.error('ran')</script></svg>");
  edit(join(folder, "game.toml"), '"Guard"', `"${markup}"`);
  edit(join(folder, "game.toml"), '"Market"', `"${markup}"`);
  await page.locator("#title").getByText(markup).waitFor();
  await tile(page, "role/guard").locator(".open").click();
  assert.equal(await page.locator("#detail h2").textContent(), markup);
  assert.equal(await page.locator("#made").count(), 0);
  await untilItReads(page, '[data-name="role/guard"] .front', "&lt;b");
  await page.goto(new URL((await front(page, "role/guard")) ?? "", page.url()).href);
  assert.equal(await page.locator("script, #made").count(), 0);
});

pageTest("it fits a narrow window, and follows light and dark", async (page) => {
  const ground = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const light = await ground();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await ground(), light);
  await page.setViewportSize({ width: 360, height: 640 });
  for (const key of "123") {
    await page.keyboard.press(key);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `tab ${key}`);
  }
  assert.ok(await page.getByLabel("Paper").isHidden());
  await page.getByRole("button", { name: "Settings" }).click();
  assert.ok(await page.getByLabel("Paper").isVisible());
});

pageTest(
  "with no game it offers the built-in ones",
  async (page) => {
    await page.locator("#games li", { hasText: "Tetrano" }).locator(".loaded").waitFor();
    await page.getByRole("button", { name: "Tetrano" }).click();
    await page.getByText("Ready to print").waitFor();
    assert.equal((await download(page, "Download kit")).subarray(0, 5).toString(), "%PDF-");
    await page.getByText("All games").click();
    await page.getByText("Pick a game to print").waitFor();
  },
  { hasGame: false },
);
