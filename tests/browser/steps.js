// What a user does on the page.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./support.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const tile = (page, name) => page.locator(`.tile[data-name="${name}"]`);
export const cell = (page, row, column) => page.locator(`[data-row="${row}"] [data-column="${column}"]`);
export const openTab = (page, name) => page.locator(`[data-tab="${name}"]`).click();
export const saved = (page) => page.locator(".saved", { hasText: /^Saved$/ }).waitFor();
export const ready = (page) => page.locator('.problems[data-checked] :text("Ready to print")').waitFor();
export const front = (page, name) => tile(page, name).locator(".front img").getAttribute("src");

/** The SVG of a picture that is shown. The page's own policy does not let it fetch one. */
export async function pictureText(page, selector) {
  const address = await page
    .locator(`${selector} img`)
    .first()
    .evaluate((image) => image.src);
  const viewer = await page.context().newPage();
  const text = await viewer.goto(address).then(
    () => viewer.content(),
    () => "",
  );
  await viewer.close();
  return text;
}

export const untilItReads = (page, selector, words) =>
  until(async () => (await pictureText(page, selector)).includes(words));

/** Files are paths, or `[name, content]`. */
export async function choose(page, name, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  const given = (file) =>
    Array.isArray(file) ? { name: file[0], mimeType: "", buffer: Buffer.from(file[1]) } : file;
  await chooser.setFiles(files.map(given));
}

/** Drops files, each `[name, content]`, on the page. */
export async function drop(page, ...files) {
  const bytes = files.map(([name, content]) => [name, [...Buffer.from(content)]]);
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of bytes) dataTransfer.items.add(new File([new Uint8Array(content)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, bytes);
}

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, text);
}

export async function confirm(page, name) {
  await button(page.locator("dialog"), name).click();
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** The path of the file that an action downloads. */
export async function downloaded(page, act, path) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  await file.saveAs(path);
  return path;
}

/** Downloads with one of the dialog's buttons. */
export async function download(page, name, path) {
  await button(page, "Download").click();
  await downloaded(page, () => button(page.locator("dialog"), name).click(), path);
  await page.keyboard.press("Escape");
  return path;
}

export const pdfText = (path) => execFileSync("pdftotext", [path, "-"], { encoding: "utf8" });
export const unzip = (zip, folder) => execFileSync("python3", ["-m", "zipfile", "-e", zip, folder]);

let copies = 0;

/** Saves the game as a zip and unpacks it. It gives the game's folder, and a reader of its files. */
export async function savedFiles(page, scratch) {
  const into = join(scratch, `copy-${copies++}`);
  unzip(await download(page, "Save as zip", `${into}.zip`), into);
  const folder = join(execFileSync("find", [into, "-name", "game.toml"], { encoding: "utf8" }).trim(), "..");
  return { folder, zip: `${into}.zip`, text: (path) => readFileSync(join(folder, path), "utf8") };
}
