// Asks the engine, wherever it runs.

import { home } from "../home.js";
import { t } from "./words.js";

/** A request that the engine did not meet. Its status is 0 if the engine was not reached. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} name the route after `/api/`
 * @param {unknown} [body] without one, this is a GET
 */
export async function request(name, body) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await home.request(`/api/${name}`, content).catch(() => {
    throw new Refusal(0, t("Punchboard does not answer, so nothing was changed."));
  });
  if (!response.ok) throw new Refusal(response.status, await response.text());
  return response;
}

/**
 * @param {string} name
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function ask(name, body) {
  const response = await request(name, body);
  return response.status === 204 ? null : response.json();
}

/**
 * Sends a file, and gives the name by which one later request can use it.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export async function upload(file) {
  return (await ask("upload", file)).upload;
}

/** @param {unknown} fault */
export function messageOf(fault) {
  const text = fault instanceof Error ? fault.message : String(fault);
  return /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}
