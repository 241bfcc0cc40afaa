// Fetches the engine, and calls a worker that runs it.

/** @import { Tasks } from "./worker.js" */

/**
 * One of the site's large files, which a worker unpacks.
 * @param {string} name
 */
export async function fetchPacked(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @type {Promise<[WebAssembly.Module, Uint8Array]> | undefined} What every worker starts from. */
let parts;

export class EngineWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, { resolve: (result: any) => void, reject: (fault: Error) => void }>} */
  #waiting = new Map();
  #calls = 0;
  started = this.#fetchParts().then((parts) => this.#send("start", parts));
  /** @type {Error | null} Why it has stopped. An engine that has failed is not used again. */
  fault = null;

  /** @param {(findings: string) => void} [hear] */
  constructor(hear) {
    this.#worker.onerror = (event) => this.#stop(event.message || "the worker did not load");
    this.#worker.onmessage = ({ data }) => {
      if ("findings" in data) return hear?.(data.findings);
      if ("fault" in data) return this.#stop(data.fault);
      this.#waiting.get(data.number)?.resolve(data.result);
      this.#waiting.delete(data.number);
    };
  }

  #fetchParts() {
    const unpacked = async (/** @type {string} */ name) => this.#send("unpack", [await fetchPacked(name)]);
    parts ??= Promise.all([
      unpacked("engine.bin").then((bytes) => WebAssembly.compile(bytes)),
      unpacked("shared.bin"),
    ]);
    return parts;
  }

  /**
   * Tasks are done in the order in which they are asked for.
   * @template {keyof Tasks} Name
   * @param {Name} task
   * @param {Parameters<Tasks[Name]>} values
   * @returns {Promise<Awaited<ReturnType<Tasks[Name]>>>}
   */
  async call(task, ...values) {
    await this.started;
    return this.#send(task, values);
  }

  /**
   * @param {string} task
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  #send(task, values) {
    if (this.fault) return Promise.reject(this.fault);
    const number = this.#calls++;
    this.#worker.postMessage({ number, task, values });
    return new Promise((resolve, reject) => this.#waiting.set(number, { resolve, reject }));
  }

  /** @param {string} why */
  #stop(why) {
    this.fault = new Error(why);
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.fault);
    this.#waiting.clear();
  }
}
