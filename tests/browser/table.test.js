// The figures, and playing on the Table.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { button, choose, confirm, openTab, untilItReads } from "./steps.js";
import { edit, here, pageTest, run, until } from "./support.js";

const idle = (page) => page.locator('.table[aria-busy="false"][data-moves]').waitFor();
const moves = async (page) => Number(await page.locator(".table").getAttribute("data-moves"));
const untilMoves = (page, count) =>
  page.locator(`.table[aria-busy="false"][data-moves="${count}"]`).waitFor();
const thing = (page, id) => page.locator(`[data-id="${id}"]`).first();

/** Tests a built-in game with the computer at full speed. Only the site shows it in the browser's language. */
function gameTest(home, game, name, body, options) {
  const open = async (given) => {
    const { page } = given;
    if (home === "site") await page.goto(`${given.server.url}#game=${game}`);
    await openTab(page, "table");
    await idle(page);
    await body(given);
  };
  const prepare = (folder) => run(folder, `new . --from ${game}`);
  pageTest(home, `${game}: ${name}`, open, { prepare, reducedMotion: "reduce", ...options });
}

async function startGame(page, ...players) {
  await page.locator(".toolbar").getByRole("button", { name: "New game" }).click();
  await page.locator("dialog select").first().selectOption(`${players.length}`);
  for (const [seat, player] of players.entries())
    await page
      .locator("dialog select")
      .nth(seat + 1)
      .selectOption(player);
  await confirm(page, "Start");
  await idle(page);
}

/** Makes the move that the hint shows, with `act` on each thing or button. It is false once the game is over. */
async function followHint(page, act = (target) => target.click()) {
  await page.locator('.ending, .curtain, [data-key="h"][aria-disabled="false"]').first().waitFor();
  if (await page.locator(".ending").count()) return false;
  if (await page.locator(".curtain").count()) await act(page.locator(".curtain"));
  await page.locator('[data-key="h"][aria-disabled="false"]').click();
  const before = await moves(page);
  const hinted = page.locator(".lit.hinted, .choice.hinted, form.hinted button").first();
  await hinted.waitFor();
  while ((await moves(page)) === before && (await hinted.count())) await act(hinted);
  await until(async () => (await moves(page)) > before);
  return true;
}

async function playToTheEnd(page, act) {
  while (await followHint(page, act));
  assert.match(await page.locator(".ending").textContent(), /wins!|share the win!|A draw/);
}

for (const [home, refusal, logged] of [
  ["preview", "déjà un disque", /Soleil · Taille 1 en B2/],
  ["site", "already holds a disc", /Sun · Size 1 on B2/],
]) {
  gameTest(
    home,
    "tetrano",
    "a wrong move has a reason, and a game survives undo and a reload",
    async ({ page }) => {
      await startGame(page, "person", "person");
      for (const id of ["disc-0-0", "cell-5"]) await thing(page, id).click();
      await untilMoves(page, 1);
      await thing(page, "disc-1-0").click();
      assert.equal(await page.locator(".lit").count(), 15);
      await thing(page, "cell-5").click();
      await page.locator(".refusal", { hasText: refusal }).waitFor();
      await page.keyboard.press("u");
      await untilMoves(page, 0);
      await page.keyboard.press("y");
      await untilMoves(page, 1);
      await page.reload();
      await untilMoves(page, 1);
      assert.match(await page.locator(".log li").textContent(), logged);
      await startGame(page, "person", "script");
      await playToTheEnd(page);
    },
  );
}

gameTest(
  "preview",
  "tetrano",
  "keys alone make a move, and a replay is stepped through",
  async ({ page, folder }) => {
    await thing(page, "disc-0-0").focus();
    for (const key of ["ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await untilMoves(page, 2);
    assert.match(await page.locator(".log li").last().textContent(), /Taille 2 en B1/);
    const { runs } = JSON.parse(run(folder, "playtest --games 1 --json --replay replay.json"));
    await button(page, "New game").click();
    await choose(page, "Open a replay…", join(folder, "replay.json"));
    await untilMoves(page, 0);
    await page.locator("input[type=range]").press("End");
    await untilMoves(page, runs[0].moves.max);
    await page.locator(".ending").waitFor();
  },
);

gameTest(
  "preview",
  "pingouins",
  "it is played to its end by touch on a phone",
  async ({ page }) => {
    await startGame(page, "person", "script", "random");
    await playToTheEnd(page, (target) => target.tap());
    const scores = await page.locator(".score").allTextContents();
    assert.ok(scores.length === 3 && scores.every((fish) => Number(fish) >= 3));
  },
  { hasTouch: true, viewport: { width: 400, height: 800 } },
);

gameTest(
  "preview",
  "coupe-de-bois",
  "plans are secret, and the contest goes cut by cut",
  async ({ page }) => {
    await startGame(page, "person", "person");
    for (let move = 0; move < 12; move++) await followHint(page);
    await page.locator(".curtain").waitFor();
    assert.equal(await page.locator(".status").count(), 0);
    assert.equal(await page.locator(".log li").count(), 2);
    await playToTheEnd(page);
    assert.equal(await page.locator(".log li", { hasText: "Coupe " }).count(), 20);
  },
);

gameTest("preview", "hiperlaberinto", "hands are hidden, and a whole game is played", async ({ page }) => {
  await startGame(page, "person", "person");
  const shown = page.locator('[data-id^="hand"]');
  assert.equal(await shown.count(), 0);
  await page.locator(".curtain").click();
  await until(async () => (await shown.count()) === 3);
  await startGame(page, "person", "script");
  await playToTheEnd(page, (target) => target.press("Enter"));
  assert.equal(await page.locator('[data-id^="ghost"]').count(), 4);
});

for (const home of ["edit", "site"]) {
  gameTest(home, "tetrano", "the figures are those of the program", async ({ page, folder }) => {
    await openTab(page, "figures");
    await page.locator('[data-component="piece"] .bar').first().waitFor();
    await button(page, "Simulate").click();
    const [{ draws, win_shares }] = JSON.parse(run(folder, "playtest --games 200 --json")).runs;
    await page.getByText(`200 simulated games: 200 finished, 0 stuck, ${draws} drawn.`).waitFor();
    assert.equal(
      Number.parseFloat(await page.locator(".run td").nth(1).textContent()),
      Math.round(win_shares[0].share * 1000) / 10,
    );
    await page.getByLabel("Bots").selectOption("random");
    await button(page, "Simulate").click();
    await page.locator("tr", { hasText: "moves" }).getByText("a real change").waitFor();
  });
}

const stack = (page, name) => page.locator(`.surface [aria-label^="${name}"]`);

async function dragOnto(page, from, to, offset = 0) {
  const centre = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [start, [x, y]] = [await centre(from), await centre(to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(x + offset, y + offset, { steps: 3 });
  await page.mouse.up();
}

gameTest(
  "preview",
  "hiperlaberinto",
  "on a free table a tile snaps to a cell, and the die rolls",
  async ({ page }) => {
    await button(page, "Free table").click();
    const [board, tiles] = [stack(page, "Región roja"), stack(page, "Losetas")];
    await dragOnto(page, tiles, board, 7);
    const [outer, inner] = [await board.boundingBox(), await page.locator(".picked").boundingBox()];
    const scale = outer.width / 275;
    assert.deepEqual(
      [inner.x - outer.x, inner.y - outer.y, inner.width].map((pixels) => Math.round(pixels / scale)),
      [140, 140, 45],
    );
    await page.locator('.surface [aria-label="Dado"]').click();
    const faces = new Set();
    await until(async () => {
      await page.keyboard.press("r");
      return faces.add(await page.getByText("The die shows").textContent()).size === 6;
    });
  },
);

pageTest(
  "preview",
  "a deck with no script is dealt, played and edited",
  async ({ page, folder }) => {
    await openTab(page, "table");
    const [deck, hands] = [page.locator('[data-stack="1"]'), page.locator("[data-hand]")];
    const size = Number(await deck.locator(".badge").textContent());
    await deck.click();
    await page.getByLabel("To each player").fill("1");
    for (const name of ["Shuffle", "Deal"]) await button(page, name).click();
    await deck.getByText(`${size - 2}`).waitFor();
    assert.deepEqual(
      [await hands.nth(0).locator(".thing").count(), await hands.nth(1).locator(".thing").count()],
      [1, 0],
    );
    await button(page, "Take back").click();
    await deck.getByText(`${size}`).waitFor();
    await deck.click();
    for (let card = 0; card < size; card++) await page.keyboard.press("d");
    await hands
      .locator(".held", { has: page.locator('[title="Thief"]') })
      .first()
      .getByLabel("Play face up")
      .click();
    edit(join(folder, "game.toml"), "Thief", "Burglar");
    await untilItReads(page, ".picked", "Burglar");
    await page.reload();
    await stack(page, "Burglar").waitFor();
    await hands.getByText(`Player 1 (${size - 1})`).waitFor();
    assert.equal(await hands.locator(".thing").count(), 0);
  },
  { prepare: (folder) => cpSync(join(here, "game"), folder, { recursive: true }) },
);
