// Measures the editor in Chromium, in both homes, and prints a table.
//
//   PUNCHBOARD=target/release/punchboard node tests/browser/benchmark.js

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, cell, confirm, downloaded, drop, openTab, ready } from "./steps.js";
import { launchBrowser, startProgram, startSite } from "./support.js";

const RUNS = 9;
const browser = await launchBrowser();
const scratch = mkdtempSync(join(tmpdir(), "punchboard-"));

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function medianOf(page, measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await ready(page);
    await page.waitForTimeout(500);
    times.push(await measure(run));
  }
  return `${Math.round(median(times))} ms`;
}

/** From an event of the user's until the frame after the one in which something shown has been replaced. */
async function untilPainted(page, event, selector, act) {
  await page.evaluate(
    ([event, selector]) => {
      let start;
      addEventListener(event, ({ timeStamp }) => (start ??= timeStamp), { capture: true, once: true });
      window.painted = new Promise((done) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        observer.observe(document.querySelector(selector), { childList: true });
      });
    },
    [event, selector],
  );
  await act();
  return page.evaluate(() => window.painted);
}

/** The time between frames that 19 of 20 keep to, while a part is dragged round the card. */
async function dragFrames(page) {
  const { x, y, width, height } = await page.locator(".canvas .selected").boundingBox();
  const [left, top] = [x + width / 3, y + height / 2];
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.evaluate(() => {
    window.frames = [];
    const note = (time) => window.frames.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  for (let step = 0; step < 120; step++) await page.mouse.move(left + 30 * Math.sin(step / 10), top + step);
  const times = await page.evaluate(() => window.frames);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  const gaps = times.slice(1).map((time, place) => time - times[place]);
  return `${Math.round(gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.95)])} ms`;
}

async function inHome(home, measure) {
  const server = await (home === "site"
    ? startSite()
    : startProgram(home, mkdtempSync(join(scratch, "game-"))));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en" });
  await page.goto(server.url);
  await measure(page, server);
  await page.close();
  await server.stop();
}

const figures = new Map();
const note = (name, figure) => figures.set(name, [...(figures.get(name) ?? []), figure]);

for (const home of ["site", "edit"]) {
  await inHome(home, async (page, server) => {
    await page.locator("game-picture img").first().waitFor();
    note(
      "transferred until the first card shows",
      server.sent ? `${(server.sent.bytes / 1e6).toFixed(3)} MB` : "",
    );
    await page.getByRole("button", { name: /^Hiperlaberinto/ }).click();
    await button(page, "Download").click();
    const kit = async () => {
      const start = performance.now();
      readFileSync(await downloaded(page, () => button(page, "Kit (PDF)").click(), join(scratch, "kit.pdf")));
      return performance.now() - start;
    };
    await ready(page);
    note("Hiperlaberinto's kit, the first time", `${Math.round(await kit())} ms`);
  });

  for (const cards of [60, 1000]) {
    await inHome(home, async (page) => {
      const row = (_, n) =>
        `Card ${n},Place,${n % 7},Draw ${n} cards and then discard **one** of them to gain a coin.\n`;
      await page.locator(".drop").waitFor();
      await drop(page, ["deck.csv", `name,type,cost,text\n${Array.from({ length: cards }, row).join("")}`]);
      await page.getByRole("radio", { name: "Trading card" }).waitFor();
      await confirm(page, "Start");
      await cell(page, 2, 0).dblclick();
      const typed = () =>
        untilPainted(page, "keydown", ".preview .front game-picture", () => page.keyboard.press("i"));
      const deck = `${cards.toLocaleString("en")} cards`;
      note(`${deck}: a cell`, await medianOf(page, typed));
      await openTab(page, "design");
      await page.getByRole("treeitem", { name: "title" }).click();
      const nudge = (run) => () => page.locator(".canvas").press(run % 2 ? "ArrowUp" : "ArrowDown");
      note(
        `${deck}: their template`,
        await medianOf(page, (run) => untilPainted(page, "keydown", ".canvas .art", nudge(run))),
      );
      if (cards === 1000) note(`${deck}: a frame while dragging, 95th percentile`, await dragFrames(page));
    });
  }
}

console.log("| work | static site | `punchboard edit` |\n| --- | --- | --- |");
for (const [name, both] of figures) console.log(`| ${name} | ${both.join(" | ")} |`);
await browser.close();
rmSync(scratch, { recursive: true });
