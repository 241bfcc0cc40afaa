// Asks the game's script.

import { ask, messageOf } from "./api.js";

class ScriptFault extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * @param {string} question
 * @param {object} [about]
 * @returns {Promise<any>}
 */
export async function askScript(question, about) {
  const { answer, problem } = await ask("play", { ask: question, ...about });
  if (problem) throw new ScriptFault(problem);
  return answer;
}

/**
 * @param {unknown} fault
 * @returns {Problem}
 */
export function problemOf(fault) {
  if (fault instanceof ScriptFault) return { ...fault.problem, pieces: [] };
  return { severity: "error", code: "script", message: messageOf(fault), pieces: [] };
}
