// Looking at a game, and downloading it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  download,
  downloaded,
  front,
  openTab,
  pictureText,
  ready,
  tile,
  untilItReads,
} from "./steps.js";
import { edit, here, pageTest, run, startProgram, until } from "./support.js";

const prepare = (folder) => cpSync(join(here, "game"), folder, { recursive: true });
const THIEF = '[data-name="role/thief"] .front';

function previewTest(name, body, options) {
  const whenReady = async (given) => {
    await ready(given.page);
    await body({ ...given, gameFile: join(given.folder, "game.toml") });
  };
  pageTest("preview", name, whenReady, { prepare, ...options });
}

const scrolled = (page) => page.locator(".scroller").evaluate((node) => node.scrollTop);
const scrollTo = (page, top) => page.locator(".scroller").evaluate((node, top) => node.scrollTo(0, top), top);

previewTest("it shows fronts, backs and counts, and holds only what is in view", async ({ page }) => {
  assert.equal(await tile(page, "role/thief").locator(".count").textContent(), "×3");
  assert.notEqual(await front(page, "role/thief"), await front(page, "role/guard"));
  await tile(page, "role/thief").locator(".back img").waitFor();
  assert.ok((await page.locator(".tile").count()) < 80);
  await scrollTo(page, 1e6);
  await untilItReads(page, '[data-name="coin/300"] .front', "Coin 300");
  assert.equal(await page.locator('[data-tab="cards"]').count(), 0);
});

previewTest(
  "a save marks its piece alone, through an error and another language",
  async ({ page, gameFile }) => {
    await scrollTo(page, 60);
    const guard = await front(page, "role/guard");
    edit(gameFile, '"Thief"', '"Rogue"');
    await untilItReads(page, THIEF, "Rogue");
    await tile(page, "role/thief").getByText("changed").waitFor();
    assert.equal(await front(page, "role/guard"), guard);
    assert.equal(await scrolled(page), 60);

    edit(gameFile, "[vars]", "[vars");
    await page.getByText("The last state that could be read is shown.").waitFor();
    await button(page, "1 changed item").waitFor();
    edit(gameFile, "[vars", "[vars]");
    await button(page, "Settings").click();
    await page.getByRole("combobox", { name: "Language", exact: true }).selectOption("es");
    await untilItReads(page, THIEF, "Ladrón");
    await ready(page);
    await button(page, "1 changed item").click();
    await page.getByText("1 selected item").waitFor();
    await button(page, "Clear marks").click();
    await page.locator(".tag.changed").waitFor({ state: "detached" });
  },
);

pageTest(
  "preview",
  "a new row in a sheet with no ids marks one card, and the selection stays",
  async ({ page, folder }) => {
    await ready(page);
    await page.getByLabel("Select Card 7", { exact: true }).check();
    edit(join(folder, "cards.csv"), "Card 1\n", "Card 0\nCard 1\n");
    await button(page, "1 changed item").waitFor();
    assert.equal(await page.locator(".tile:has(.tag) .name").textContent(), "Card 0");
    assert.equal(await page.locator(".tile.ticked .name").textContent(), "Card 7");
  },
  {
    prepare(folder) {
      prepare(folder);
      const rows = Array.from({ length: 20 }, (_, place) => `Card ${place + 1}\n`);
      writeFileSync(join(folder, "cards.csv"), `title\n${rows.join("")}`);
      const head = readFileSync(join(folder, "game.toml"), "utf8").split("[components")[0];
      const cards =
        "[components.cards]\nsize = ['50mm', '70mm']\ntemplate = 'card.svg'\ndata = 'cards.csv'\n";
      writeFileSync(join(folder, "game.toml"), head + cards);
    },
  },
);

previewTest(
  "an error shows beside the close-up, stops downloads, and goes with its cause",
  async ({ page, gameFile }) => {
    await page.getByLabel("Select Thief").check();
    const good = await front(page, "role/thief");
    edit(gameFile, "[vars]", "[vars");
    await page.locator(".problems li", { hasText: /game\.toml:\d+/ }).waitFor();
    assert.equal(await front(page, "role/thief"), good);
    assert.ok(await button(page, "Download these").isDisabled());
    await tile(page, "role/thief").locator(".open").click();
    await page.locator(".problems li").first().click({ trial: true });
    edit(gameFile, "[vars", "[vars]");
    await ready(page);
    assert.equal(await page.locator(".problems li").count(), 0);
  },
);

previewTest("the settings choose what is shown and downloaded", async ({ page, folder, scratch }) => {
  await button(page, "Settings").click();
  await page.getByRole("combobox", { name: "Language", exact: true }).selectOption("es");
  await untilItReads(page, THIEF, "Ladrón");
  await page.getByRole("combobox", { name: "Paper" }).selectOption("Letter");
  await page.getByLabel("Sides").selectOption("fold");
  await page.getByLabel("Thieves").fill("5");
  await page.keyboard.press("Enter");
  await tile(page, "role/thief").getByText("×5").waitFor();
  await ready(page);

  const flags = "build --out out --lang es --paper letter --sides fold --set vars.thieves=5";
  run(folder, `${flags} --only role/thief`);
  await page.getByLabel("Select Ladrón").check();
  const some = await downloaded(
    page,
    () => button(page, "Download these").click(),
    join(scratch, "some.pdf"),
  );
  assert.ok(readFileSync(some).equals(readFileSync(join(folder, "out/kit.pdf"))));
  await openTab(page, "sheets");
  await untilItReads(page, ".paper", "Mercado");
  run(folder, flags);
  const rules = await download(page, "Rules (PDF)", join(scratch, "rules.pdf"));
  assert.ok(readFileSync(rules).equals(readFileSync(join(folder, "out/rules.pdf"))));
});

previewTest("the print settings give the kit that their flags give", async ({ page, folder, scratch }) => {
  await button(page, "Settings").click();
  for (const group of ["Copies and page order", "Layout of the sheets"]) await page.getByText(group).click();
  await page.getByLabel("Gap between pieces").fill("4mm");
  await page.keyboard.press("Enter");
  await page.getByLabel("Page order").selectOption("fronts-first");
  await button(page, "Usual print settings").waitFor();
  run(folder, "build --out out --gap 4mm --order fronts-first");
  const built = readFileSync(join(folder, "out/kit.pdf"));
  await ready(page);
  assert.ok(readFileSync(await download(page, "Kit (PDF)", join(scratch, "kit.pdf"))).equals(built));
});

previewTest(
  "a declared setting marks a wrong value at its field, and hides other vars",
  async ({ page, gameFile }) => {
    edit(
      gameFile,
      "[components.role]",
      '[settings.thieves]\nlabel = "Gang"\nmin = 1\nstep = 1\n\n[components.role]',
    );
    await button(page, "Settings").click();
    for (const [typed, fault] of [
      ["1.5", "whole number"],
      ["-10", "at least 1"],
    ]) {
      await page.getByLabel("Gang").fill(typed);
      await page.keyboard.press("Enter");
      await page.locator(".field:has([aria-invalid=true])", { hasText: fault }).waitFor();
    }
    assert.equal(await page.getByLabel("tint").count(), 0);
    assert.equal(await tile(page, "role/thief").locator(".count").textContent(), "×3");
  },
);

previewTest(
  "a restart is announced, and keeps the settings and the pictures",
  async ({ page, folder, server, running }) => {
    await button(page, "Settings").click();
    await page.getByRole("combobox", { name: "Language", exact: true }).selectOption("es");
    await untilItReads(page, THIEF, "Ladrón");
    await server.stop();
    await page.getByText("Punchboard is not running").waitFor();
    running.after((await startProgram("preview", folder, new URL(server.url).port)).stop);
    await page.getByText("Your settings were put back.").waitFor();
    await untilItReads(page, THIEF, "Ladrón");
    await scrollTo(page, 1e6);
    await untilItReads(page, '[data-name="coin/300"] .front', "Coin 300");
  },
);

previewTest("many tabs share one waiting request", async ({ page, context, server, scratch, gameFile }) => {
  const waiting = new Set();
  context.on("request", (request) => request.url().includes("after=") && waiting.add(request.frame().page()));
  let last;
  for (let tabs = 1; tabs < 8; tabs++) {
    last = await context.newPage();
    await last.goto(server.url);
    await ready(last);
  }
  edit(gameFile, '"Thief"', '"Rogue"');
  await tile(last, "role/thief").getByText("Rogue").waitFor();
  await download(last, "Rules (PDF)", join(scratch, "rules.pdf"));
  assert.ok([...waiting].every((tab) => tab === page));
});

previewTest("it works by keyboard, and search finds printed words", async ({ page, folder }) => {
  const face = page.locator(THIEF);
  const width = async () => (await face.boundingBox()).width;
  const trimmed = await width();
  for (const key of "tbs") await page.keyboard.press(key);
  assert.equal(await face.locator("path:is(.trim, .bleed, .safe)").count(), 3);
  assert.ok(Math.abs((await width()) / trimmed - 56 / 50) < 0.01);
  await page.getByText("No bleed").waitFor();
  for (const key of "b+") await page.keyboard.press(key);
  assert.ok(Math.abs((await width()) / trimmed - 1.4) < 0.01);

  edit(
    join(folder, "card.svg"),
    "</svg>",
    '{% if item.id == "guard" %}<text x="6" y="64" font-size="4">Halberd</text>{% endif %}</svg>',
  );
  await page.keyboard.type("/halberd");
  await until(async () => (await page.locator(".tile").count()) === 1);
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".close-up h2").textContent(), "Guard");
  for (const key of ["x", "Escape"]) await page.keyboard.press(key);
  await tile(page, "role/guard").locator(".open:focus").waitFor();
  await page.getByText("1 selected item").waitFor();

  await button(page, "Download").press("Enter");
  await page.keyboard.press("Escape");
  await page.locator(".top .primary:focus").waitFor();
});

previewTest(
  "on a phone, pages zoom and keep their place, and the rules are text",
  async ({ page }) => {
    for (const view of ["pieces", "rules", "sheets"]) {
      await openTab(page, view);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    }
    const middle = () =>
      page.evaluate(
        () => document.elementsFromPoint(200, 380).find((node) => node.matches(".paper"))?.textContent,
      );
    await page.locator(".paper").first().waitFor();
    await scrollTo(page, 5550);
    await until(middle);
    const [before, { width }] = [await middle(), await page.locator(".paper").first().boundingBox()];
    await button(page, "Zoom in").click();
    await until(async () => (await middle()) === before);
    assert.ok((await page.locator(".paper").first().boundingBox()).width > width * 1.3);
    await page.reload();
    await until(async () => (await middle()) === before);

    await openTab(page, "rules");
    await page.getByText("Hide 3 thieves.").waitFor();
    assert.ok(await page.evaluate(() => window.find("3 thieves")));
  },
  { viewport: { width: 400, height: 760 }, hasTouch: true },
);

previewTest("a game's text stays text, and its scripts are left out", async ({ page, folder, gameFile }) => {
  const markup = "<b id='made'>x</b>";
  edit(join(folder, "card.svg"), "</svg>", "<script>console.error('ran')</script></svg>");
  edit(gameFile, '"Guard"', `"${markup}"`);
  edit(gameFile, '"Market"', `"${markup}"`);
  await page.locator("h1").getByText(markup).waitFor();
  await untilItReads(page, '[data-name="role/guard"] .front', "&lt;b");
  assert.doesNotMatch(await pictureText(page, '[data-name="role/guard"] .front'), /<script|<b /);
  await tile(page, "role/guard").locator(".open").click();
  assert.equal(await page.locator(".close-up h2").textContent(), markup);
  assert.equal(await page.locator("#made").count(), 0);
});

for (const home of ["preview", "site"]) {
  pageTest(
    home,
    "a player on a phone chooses a game, adjusts it and gets the program's kit",
    async ({ page, scratch }) => {
      await page.getByRole("button", { name: /^Tetrano/ }).tap();
      await button(page, "Réglages").tap();
      await page.getByRole("combobox", { name: "Langue", exact: true }).selectOption("en");
      await page.getByLabel("Cells along a side").fill("3");
      await page.keyboard.press("Enter");
      await button(page, "Fermer").tap();
      await page.getByRole("searchbox").fill("sun");
      await button(page, "Télécharger").tap();
      const kit = await downloaded(page, () => button(page, "Kit (PDF)").tap(), join(scratch, "kit.pdf"));
      await page.keyboard.press("Escape");
      run(scratch, "build tetrano --lang en --set vars.grid=3 --out out");
      assert.deepEqual(JSON.parse(run(scratch, `diff ${kit} out/kit.pdf --json`)).changes, []);

      await page.goBack();
      await page.getByRole("button", { name: /^Coupe de bois/ }).tap();
      await page.locator(".gallery h2", { hasText: "Tree" }).waitFor();
      assert.equal(await page.getByRole("searchbox").inputValue(), "");
    },
    { viewport: { width: 400, height: 760 }, hasTouch: true, isMobile: true, locale: "fr" },
  );
}
