// The page's own words. They are written in English, and looked up in the other languages.

import { recall, remember } from "./remembered.js";
import { update } from "./state.js";

export const LANGUAGES = { en: "English", es: "Español", fr: "Français" };

const preferred = navigator.languages.map((code) => code.slice(0, 2)).find((code) => code in LANGUAGES);
export let language = recall("localStorage", "language", preferred ?? "en");
let translations = await translationsInto(language);

/**
 * Only the language in use is fetched.
 * @param {string} code
 * @returns {Promise<Record<string, string>>}
 */
async function translationsInto(code) {
  return code !== "en" && code in LANGUAGES ? (await import(`../words/${code}.js`)).default : {};
}

/** @param {string} code */
export async function setLanguage(code) {
  translations = await translationsInto(code);
  language = code;
  remember("localStorage", "language", code);
  update();
}

/**
 * @param {string} english with `{name}` for each value
 * @param {Record<string, string | number>} [values]
 */
export function t(english, values = {}) {
  const text = translations[english] ?? english;
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(language) : value;
  });
}

/**
 * @param {number} n
 * @param {string} one
 * @param {string} many
 */
export function counted(n, one, many) {
  return t(new Intl.PluralRules(language).select(n) === "one" ? one : many, { n });
}

/**
 * A language's name for itself.
 * @param {string} code
 */
export function languageName(code) {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
    return name[0].toLocaleUpperCase(code) + name.slice(1);
  } catch {
    return code;
  }
}

/**
 * A text as searches compare it: without case and accents.
 * @param {string} text
 */
export function folded(text) {
  return text
    .normalize("NFD")
    .replace(/\p{M}|\u00ad/gu, "")
    .toLowerCase();
}
