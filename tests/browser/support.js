// Starts Chromium, and the page in each of its homes.
//
// PUNCHBOARD names the program, SITE the folder that web/build wrote, and CHROMIUM the browser if it is
// not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const here = fileURLToPath(new URL(".", import.meta.url));
export const program = resolve(process.env.PUNCHBOARD ?? join(here, "../../target/debug/punchboard"));
export const site = resolve(process.env.SITE ?? join(here, "../../target/site"));
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

export function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function run(folder, line) {
  return execFileSync(program, line.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** Runs `preview` or `edit` in a folder. */
export async function startProgram(command, folder, port = 0) {
  const server = spawn(program, [command, "--port", port, "--no-open"], { cwd: folder });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const url = String(line).trim();
  if (!url.startsWith("http")) throw new Error(`${command} did not start: ${server.stderr.read()}`);
  return { url, stop: () => server.kill("SIGKILL") && once(server, "exit") };
}

export async function serve(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, stop };
}

/** Serves the site from a folder of a plain file host, which compresses nothing. */
export async function startSite() {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
  };
  const sent = { bytes: 0, methods: new Set() };
  const { url, stop } = await serve((request, response) => {
    sent.methods.add(request.method);
    const path = join(site, request.url.replace(/^\/tools\//, "") || "index.html");
    if (!existsSync(path)) return response.writeHead(404).end();
    const content = readFileSync(path);
    sent.bytes += content.length;
    response
      .writeHead(200, { "Content-Type": types[extname(path)] ?? "application/octet-stream" })
      .end(content);
  });
  return { url: `${url}tools/`, stop, sent };
}

let browser;

/**
 * Tests the page in a home: `preview`, `edit` or `site`. The page must throw nothing, and ask nothing of
 * any other host. `prepare` fills the working folder first.
 */
export function pageTest(home, name, body, { prepare, ...options } = {}) {
  if (!browser) {
    browser = launchBrowser();
    after(async () => (await browser).close());
  }
  test(`${home}: ${name}`, { timeout: 5 * PATIENCE_MS }, async (running) => {
    const [folder, scratch] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "punchboard-")));
    prepare?.(folder);
    const server = await (home === "site" ? startSite() : startProgram(home, folder));
    const context = await (await browser).newContext({
      viewport: { width: 1360, height: 820 },
      locale: "en",
      ...options,
    });
    running.after(async () => {
      await context.close();
      await server.stop();
      for (const made of [folder, scratch]) rmSync(made, { recursive: true });
    });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => {
      const isRefusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isRefusal) faults.push(message.text());
    });
    context.on(
      "request",
      (request) =>
        /^(data:|(blob:)?http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    const page = await context.newPage();
    await page.goto(server.url);
    try {
      await body({ page, folder, scratch, server, context, running });
    } catch (fault) {
      await page.screenshot({ path: join(here, `../../target/tmp/browser/${home} ${name}.png`) });
      throw new Error(`${fault.stack}\n${faults.join("\n")}`);
    }
    assert.deepEqual(faults, []);
  });
}

/** Changes a file as most editors do: by writing another and renaming it. */
export function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  if (!text.includes(from)) throw new Error(`${path} has no ${from}`);
  writeFileSync(`${path}.new`, text.replace(from, to));
  renameSync(`${path}.new`, path);
}

/** Asks again and again, until the answer is true. */
export async function until(ask) {
  const end = Date.now() + PATIENCE_MS;
  while (!(await ask())) {
    assert.ok(Date.now() < end, `this never came true: ${ask}`);
    await new Promise((resume) => setTimeout(resume, 50));
  }
}
