// The site in Firefox, which is on the PATH or named by FIREFOX. Playwright drives only its own build of it.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { onPath, PATIENCE_MS, run, startSite, until } from "./support.js";

test("firefox: the site makes a kit that the program verifies", {
  timeout: 5 * PATIENCE_MS,
}, async (running) => {
  const folder = mkdtempSync(join(tmpdir(), "punchboard-"));
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  const extraPrefsFirefox = {
    "browser.download.folderList": 2,
    "browser.download.dir": folder,
    "pdfjs.disabled": true,
  };
  const [site, browser] = await Promise.all([
    startSite(),
    launch({ browser: "firefox", executablePath, extraPrefsFirefox }),
  ]);
  running.after(async () => {
    await browser.close();
    site.stop();
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(`${site.url}#game=tetrano&view=pieces`);
  await page.waitForSelector(".tile img");
  await page.waitForSelector(".problems[data-checked] .verdict.check");
  await page.click(".top .primary");
  await (await page.waitForSelector("dialog .primary")).click();
  const kit = join(folder, "tetrano-kit.pdf");
  await until(() => existsSync(kit) && statSync(kit).size > 0);
  assert.equal(JSON.parse(run(folder, `verify tetrano ${kit} --json`)).ok, true);
});
