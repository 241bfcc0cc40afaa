// Starts the program that PUNCHBOARD names, and the Chromium that is on the PATH or in CHROMIUM.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const here = fileURLToPath(new URL(".", import.meta.url));
export const program = resolve(process.env.PUNCHBOARD ?? join(here, "../../target/debug/punchboard"));

export function launchBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** @param {string} folder */
export async function startPreview(folder) {
  const server = spawn(program, ["preview", "--port", "0", "--no-open"], { cwd: folder });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const url = String(line).trim();
  if (!url.startsWith("http")) throw new Error(`the preview did not start: ${server.stderr.read()}`);
  return { url, stop: () => server.kill() };
}

/**
 * Changes a file as most editors do: by writing another and renaming it.
 * @param {string} path
 * @param {string} from
 * @param {string} to
 */
export function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  if (!text.includes(from)) throw new Error(`${path} has no ${from}`);
  writeFileSync(`${path}.new`, text.replace(from, to));
  renameSync(`${path}.new`, path);
}
