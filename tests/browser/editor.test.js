// A designer's journeys, in both homes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  cell,
  choose,
  confirm,
  download,
  downloaded,
  drop,
  openTab,
  paste,
  pdfText,
  ready,
  saved,
  savedFiles,
  untilItReads,
  unzip,
} from "./steps.js";
import { here, pageTest, run, serve, until } from "./support.js";

const CARDS =
  "name,cost,text,count\nFox,2,Draw a card.,2\nOwl,3,Look at the top three cards and keep one.,1\nHare,1,Run.,3\n";
const PREVIEW = ".preview .front";
const PLAIN_GAME = {
  "game.toml": `# My notes stay.
format = 1

[game]
id = "plain"

[components.cards]
size = ["60mm", "80mm"]  # as the sleeves
template = "card.svg"
data = "cards.csv"
`,
  "card.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80">
  <!-- My comment stays. -->
  <rect id='ground' width="60"   height="80" fill="#eee"/>
  <rect id="gem" x="10" y="40" width="10" height="10" fill="red"/>
  <text id="title" x="6" y="12" font-size="5" data-text="item.name">Name</text>
</svg>
`,
  "cards.csv": CARDS,
};

async function startPlainGame(page, changes = {}) {
  await page.locator(".drop").waitFor();
  await drop(page, ...Object.entries({ ...PLAIN_GAME, ...changes }));
  await page.locator(".grid").waitFor();
}

async function type(page, row, column, text) {
  await cell(page, row, column).click();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await saved(page);
}

const column = (page, place) => page.locator(`[role=gridcell][data-column="${place}"]`).allTextContents();
const untilColumn = (page, place, texts) => until(async () => `${await column(page, place)}` === `${texts}`);

/** Where a point of the card, in millimetres, is on the screen. */
async function onScreen(page, x, y) {
  const box = await page.locator(".canvas").boundingBox();
  const scale = box.width / 68;
  return [box.x + (x + 4) * scale, box.y + (y + 4) * scale];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await onScreen(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, ...to)), { steps: 5 });
  await page.mouse.up();
  await settled(page);
}

const settled = (page) => page.locator('.design[aria-busy="false"]').waitFor();
const layers = (page) => page.locator(".layers .name").allTextContents();

for (const home of ["edit", "site"]) {
  pageTest(
    home,
    "a spreadsheet becomes a deck, a kit, a reprint and a zip that the program builds",
    async ({ page, scratch }) => {
      await choose(page, "Choose files…", ["wood land.csv", CARDS]);
      await page.getByRole("radio", { name: "Event" }).check();
      await confirm(page, "Start");
      await untilItReads(page, PREVIEW, "Fox");
      await ready(page);
      const first = await download(page, "Kit (PDF)", join(scratch, "first.pdf"));
      assert.match(pdfText(first), /Wood land/);

      await type(page, 1, 0, "Raven");
      await cell(page, 1, 0).click();
      await untilItReads(page, PREVIEW, "Raven");
      await button(page, "Download").click();
      const changes = await downloaded(
        page,
        () => choose(page, "Choose the earlier kit…", first),
        join(scratch, "changes.pdf"),
      );
      assert.match(pdfText(changes), /Raven/);
      assert.doesNotMatch(pdfText(changes), /Draw a card/);
      await page.keyboard.press("Escape");

      const kit = await download(page, "Kit (PDF)", join(scratch, "kit.pdf"));
      const { folder } = await savedFiles(page, scratch);
      run(folder, "build --out out --deny-warnings");
      run(folder, `verify . ${kit}`);
    },
  );

  pageTest(home, "finished pictures become a deck", async ({ page, scratch }) => {
    const art = (name) => join(here, "../../docs/cookbook/finished-art/art", name);
    await choose(page, "Choose files…", ...["dawn.png", "dusk.png", "back.png"].map(art));
    await confirm(page, "Start");
    await untilColumn(page, 0, ["dawn", "dusk"]);
    await ready(page);
    const kit = await download(page, "Kit (PDF)", join(scratch, "kit.pdf"));
    run((await savedFiles(page, scratch)).folder, `verify . ${kit}`);
  });

  pageTest(home, "a PDF of sheets is cut up by its grid", async ({ page, scratch }) => {
    run(scratch, `build ${join(here, "../../docs/cookbook/boxes")} --only cards --out out`);
    execFileSync("pdfseparate", ["-f", "3", "-l", "3", "out/kit.pdf", "sheet.pdf"], { cwd: scratch });
    await choose(page, "Choose files…", join(scratch, "sheet.pdf"));
    await page.getByLabel("Columns and rows").fill("3x3");
    await page.getByLabel("Size of a card").fill("poker");
    await confirm(page, "Start");
    await ready(page);
    const kit = await download(page, "Kit (PDF)", join(scratch, "kit.pdf"));
    assert.match(pdfText(kit), /9 pieces/);
  });

  pageTest(home, "the wargame opens, and gives its booklet", async ({ page, scratch }) => {
    const folder = join(here, "../../examples/emberford");
    await page.locator(".drop").waitFor();
    await drop(page, ...readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
    await ready(page);
    const booklet = await download(page, "Rules as a booklet", join(scratch, "booklet.pdf"));
    assert.match(pdfText(booklet), /Setting up/);
  });

  pageTest(home, "rows are typed, pasted, sorted and undone", async ({ page, scratch }) => {
    await startPlainGame(page);
    await type(page, 0, 0, "Vixen");
    await button(page, "Add a row").click();
    await untilColumn(page, 0, ["Vixen", "Owl", "Hare", "New card"]);
    await paste(page, 'Elk\t10\t"Two\nlines"\t1\r\nAnt\t0\t"Tiny" is fine\t1\r\n');
    await untilColumn(page, 0, ["Vixen", "Owl", "Hare", "Elk", "Ant"]);
    await cell(page, 0, 1).click();
    await button(page, "Sort by cost, highest first").click();
    await untilColumn(page, 1, [10, 3, 2, 1, 0]);
    const csv = (await savedFiles(page, scratch)).text("cards.csv");
    assert.ok(csv.includes('Elk,10,"Two\nlines",1\n') && csv.includes('Ant,0,"""Tiny"" is fine",1'), csv);

    for (let steps = 0; steps < 4; steps++) await page.keyboard.press("Control+z");
    await untilColumn(page, 0, ["Fox", "Owl", "Hare"]);
    assert.equal((await savedFiles(page, scratch)).text("cards.csv"), CARDS);
    await button(page, "Redo").click();
    await untilColumn(page, 0, ["Vixen", "Owl", "Hare"]);
  });

  pageTest(home, "a workbook is left as it is, and the work goes on in a CSV", async ({ page, scratch }) => {
    const workbook = readFileSync(join(here, "../../examples/saltlight/saltlight.xlsx"));
    await startPlainGame(page, {
      "game.toml": PLAIN_GAME["game.toml"].replace("cards.csv", "book.xlsx"),
      "book.xlsx": workbook,
      "card.svg": PLAIN_GAME["card.svg"].replace("item.name", "item.id"),
    });
    const before = await cell(page, 0, 1).textContent();
    await cell(page, 0, 1).click();
    await page.keyboard.type("no");
    assert.equal(await cell(page, 0, 1).textContent(), before);
    await button(page, "Carry on in a CSV").click();
    await button(page, "Add a row").waitFor();
    await type(page, 0, 1, "Changed");
    const { folder, text } = await savedFiles(page, scratch);
    assert.ok(readFileSync(join(folder, "book.xlsx")).equals(workbook));
    assert.match(text(text("game.toml").match(/data = "(.*)"/)[1]), /Changed/);
  });

  pageTest(
    home,
    "a linked sheet is copied by Refresh, and by nothing else",
    async ({ page, scratch, running }) => {
      const sheet = { text: "name,count\nWolf,1\n", type: "text/csv", asked: [] };
      const mock = await serve((request, response) => {
        sheet.asked.push(request.url);
        response
          .writeHead(200, { "Content-Type": sheet.type, "Access-Control-Allow-Origin": "*" })
          .end(sheet.text);
      });
      running.after(mock.stop);
      await startPlainGame(page);
      await button(page, "Link a Google Sheet").click();
      await page
        .getByRole("textbox", { name: "Link" })
        .fill(`${mock.url}spreadsheets/d/e/2PACX-key/pubhtml?gid=7`);
      await confirm(page, "Copy the sheet");
      await untilColumn(page, 0, ["Wolf"]);

      sheet.text += "Lynx,2\n";
      await ready(page);
      await download(page, "Kit (PDF)", join(scratch, "kit.pdf"));
      run((await savedFiles(page, scratch)).folder, "build --out out");
      assert.deepEqual(sheet.asked, ["/spreadsheets/d/e/2PACX-key/pub?output=csv&single=true&gid=7"]);
      await button(page, "Refresh").click();
      await untilColumn(page, 0, ["Wolf", "Lynx"]);

      Object.assign(sheet, { text: "<html>Sign in</html>", type: "text/html" });
      await button(page, "Refresh").click();
      await page.getByText("gave no sheet").waitFor();
      assert.deepEqual(await column(page, 0), ["Wolf", "Lynx"]);
    },
  );

  pageTest(
    home,
    "parts are dragged, snapped and resized, and the rest of the file stays",
    async ({ page, scratch }) => {
      await startPlainGame(page);
      await openTab(page, "design");
      await settled(page);
      await drag(page, [15, 45], [30.3, 64.8]);
      const left = page.getByLabel("Left (mm)");
      assert.equal(await left.inputValue(), "25");
      await page.getByLabel("Top (mm)").fill("60");
      await page.keyboard.press("Enter");
      await settled(page);
      await drag(page, [35, 65], [56.8, 65]);
      await button(page, "Align top").click();
      await settled(page);
      await page.locator(".canvas").press("Shift+ArrowDown");
      await saved(page);
      const expected = PLAIN_GAME["card.svg"].replace('x="10" y="40" width="10"', 'x="25" y="2" width="32"');
      assert.equal((await savedFiles(page, scratch)).text("card.svg"), expected);

      assert.deepEqual(await layers(page), ["title", "gem", "ground"]);
      await button(page, "Move up the list").click();
      await until(async () => `${await layers(page)}` === "gem,title,ground");
      await page
        .getByRole("treeitem", { name: "gem" })
        .dragTo(page.getByRole("treeitem", { name: "ground" }), { targetPosition: { x: 60, y: 26 } });
      await until(async () => `${await layers(page)}` === "title,ground,gem");
    },
  );

  pageTest(home, "parts are added, bound to columns and styled", async ({ page, scratch }) => {
    await startPlainGame(page);
    await openTab(page, "design");
    const step = async (act) => {
      await settled(page);
      await act();
      await settled(page);
    };
    await step(() => button(page, "Add a column of parts").click());
    await step(() => button(page, "Add a paragraph").click());
    await step(() => page.getByLabel("Shows").selectOption("text"));
    await step(() => page.getByLabel("Font").selectOption("Alegreya"));
    await step(() => page.locator(".colour input").fill("#aa2200"));
    await button(page, "Longest text").click();
    await page.locator(".stepper", { hasText: "Owl" }).waitFor();
    await page.locator('.canvas [aria-label*="three"]').first().waitFor();
    await step(() => page.locator(".stage").click({ position: { x: 4, y: 4 } }));
    const dot =
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>';
    await choose(page, "Add a picture", ["dot.svg", dot]);
    await page.getByLabel("Fit").waitFor();
    await ready(page);

    const svg = (await savedFiles(page, scratch)).text("card.svg");
    assert.match(
      svg,
      /data-flow="column"[\s\S]*'Alegreya'.*#aa2200.*data-text="item.text \| markdown"[\s\S]*<\/g>\s*<image .*href="art\/dot.svg"/,
    );
    assert.match(pdfText(await download(page, "Kit (PDF)", join(scratch, "kit.pdf"))), /Draw a card/);
  });

  pageTest(home, "a program has a code pane, with its error at its line", async ({ page }) => {
    const program = PLAIN_GAME["card.svg"].replace(
      ' data-text="item.name">Name',
      ">{% if true %}{{ item.name }}{% endif %}",
    );
    await startPlainGame(page, { "card.svg": program });
    await openTab(page, "design");
    const code = page.getByRole("textbox", { name: "card.svg" });
    await code.fill(program.replace("item.name", "item.name | uper"));
    await page.locator('.lines > :nth-child(5)[data-problem="error"]').waitFor();
    await button(page, "card.svg:5").click();
    await page.locator(".files textarea:focus").waitFor();
    await code.fill(program.replace("item.name", "item.name | upper"));
    await untilItReads(page, PREVIEW, "FOX");
    await ready(page);
  });

  pageTest(home, "components, sizes, backs, totals and checks need no TOML", async ({ page, scratch }) => {
    await startPlainGame(page);
    await openTab(page, "box");
    await page.getByLabel("Has a back").click();
    await button(page, "Design the back").waitFor();
    await page.getByLabel("Must add up to").fill("7");
    await page.keyboard.press("Enter");
    await page.locator(".problems li", { hasText: "7" }).waitFor();
    await page.getByLabel("Must add up to").fill("6");
    await page.keyboard.press("Enter");
    await ready(page);

    await button(page, "Add a component").click();
    const dialog = page.locator("dialog");
    await dialog.getByLabel("Name").fill("Gold coins");
    await dialog.getByLabel("Shape").selectOption("circle");
    await confirm(page, "Add");
    await page.getByRole("listitem", { name: "Gold coins" }).getByText("⌀ 30 mm").waitFor();
    await button(page, "Add a check").click();
    await dialog.getByLabel("Counting").selectOption("cost");
    await dialog.getByLabel("Number", { exact: true }).fill("3");
    await confirm(page, "Add");
    await page.locator(".problems li", { hasText: "at least 3 must have the cost 2" }).waitFor();
    await button(page, "Undo").click();
    await button(page, "Write the rules").click();
    await page.getByRole("textbox", { name: "rules.md" }).waitFor();
    await ready(page);

    const { text, folder } = await savedFiles(page, scratch);
    assert.ok(
      ["# My notes stay.", "# as the sleeves", "total = 6"].every((part) => text("game.toml").includes(part)),
    );
    run(folder, "check --deny-warnings");
    unzip(await download(page, "Kit and rules (zip)", join(scratch, "print.zip")), scratch);
    assert.match(pdfText(join(scratch, "rules.pdf")), /Setting up/);
  });

  pageTest(home, "every export can be downloaded", async ({ page, scratch }) => {
    await startPlainGame(page);
    await ready(page);
    await button(page, "Download").click();
    for (const to of ["png", "svg", "shop", "cut", "tts"]) {
      await page.getByLabel("Destination").selectOption(to);
      if (to === "tts")
        await page.getByLabel("Web folder of the pictures").fill("https://example.org/plain/");
      unzip(
        await downloaded(page, () => button(page, "Export").click(), join(scratch, "export.zip")),
        scratch,
      );
      assert.ok(existsSync(join(scratch, to)), to);
    }
  });

  pageTest(home, "pictures become a deck, and a stranger's game runs no script", async ({ page }) => {
    const art = (more) =>
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3" onload="console.error('ran')"><rect width="4" height="3" fill="teal"/>${more}</svg>`;
    await choose(
      page,
      "Choose files…",
      ["wolf-10.svg", art("<script>console.error('ran')</script>")],
      ["wolf-9.svg", art("")],
    );
    await confirm(page, "Start");
    await untilColumn(page, 0, ["wolf 9", "wolf 10"]);
    await cell(page, 1, 0).click();
    await untilItReads(page, PREVIEW, "wolf 10");
    await openTab(page, "design");
    await page.locator('.canvas [aria-label*="wolf 10"]').first().waitFor();
    assert.equal(await page.locator(".canvas :is(script, [onload], foreignObject, a)").count(), 0);
  });

  pageTest(
    home,
    "two tabs follow each other, and neither undoes the other's work",
    async ({ page, context }) => {
      await startPlainGame(page);
      const other = await context.newPage();
      await other.goto(page.url());
      await type(page, 0, 0, "Vixen");
      await untilColumn(other, 0, ["Vixen", "Owl", "Hare"]);
      await type(other, 2, 0, "Rabbit");
      await untilColumn(page, 0, ["Vixen", "Owl", "Rabbit"]);
      await button(page, "Undo").click();
      await page.getByText("was changed elsewhere").waitFor();
      assert.deepEqual(await column(page, 0), ["Vixen", "Owl", "Rabbit"]);
    },
  );
}

pageTest("edit", "typing is never written over a newer file, and is not lost", async ({ page, folder }) => {
  await startPlainGame(page);
  await openTab(page, "files");
  const code = page.getByRole("textbox", { name: "game.toml" });
  await code.waitFor();
  const path = join(folder, "game.toml");
  await page.route(
    "**/api/edit/apply",
    (route) => {
      writeFileSync(path, `${PLAIN_GAME["game.toml"]}# From elsewhere\n`);
      return route.continue();
    },
    { times: 1 },
  );
  await code.fill(`${PLAIN_GAME["game.toml"]}# Typed\n`);
  await page.getByText("your typing is not saved").waitFor();
  assert.match(readFileSync(path, "utf8"), /From elsewhere/);
  assert.match(await code.inputValue(), /Typed/);
  await ready(page);
  await button(page, "Save my text").click();
  await until(() => readFileSync(path, "utf8").includes("Typed"));
});

pageTest(
  "site",
  "a game outlasts a crash, and opens and prints offline",
  async ({ page, context, server, scratch }) => {
    await startPlainGame(page);
    await type(page, 0, 0, "Vixen");
    await page.evaluate(async () => navigator.serviceWorker.ready.then(() => true));
    const crashed = page.waitForEvent("crash");
    (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
    await crashed;
    assert.deepEqual([...server.sent.methods], ["GET"]);
    server.stop();

    const again = await context.newPage();
    await again.goto(server.url);
    await again.getByRole("button", { name: /^plain/ }).click();
    await untilColumn(again, 0, ["Vixen", "Owl", "Hare"]);
    await ready(again);
    assert.match(pdfText(await download(again, "Kit (PDF)", join(scratch, "kit.pdf"))), /Vixen/);
  },
);

pageTest(
  "site",
  "it says when storage fails, and the zip opens again with the edit",
  async ({ page, scratch }) => {
    await startPlainGame(page);
    await page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("The disk is full.", "QuotaExceededError");
      };
    });
    await cell(page, 0, 0).click();
    await page.keyboard.type("V\n");
    await page.getByText("could not store your latest changes").waitFor();
    await page.getByText("Not saved").waitFor();
    const zip = await downloaded(page, () => button(page, "Save as zip").click(), join(scratch, "game.zip"));
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = window.put;
    });
    await type(page, 1, 0, "W");
    await page.reload();
    await untilColumn(page, 0, ["V", "W", "Hare"]);

    await button(page, "All games").click();
    await choose(page, "Choose files…", zip);
    await untilColumn(page, 0, ["V", "Owl", "Hare"]);
  },
);
