// Small helpers for the document. Text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null | undefined)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * An element that is known to be there.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`no ${selector}`);
  return element;
}

/** @param {string} selector */
export const findInput = (selector) => /** @type {HTMLInputElement} */ (find(selector));

/**
 * Gives a parent these children, and moves as few as it can, so that focus and scrolling stay.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Whether an element showed other data when this was last asked.
 * @param {Element} element
 * @param {unknown} data
 */
export function isOutdated(element, data) {
  const [before, now] = [shown.get(element), JSON.stringify(data)];
  shown.set(element, now);
  return before !== now;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * A language's own name for itself.
 * @param {string} code
 */
export function languageName(code) {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
    return name.charAt(0).toUpperCase() + name.slice(1);
  } catch {
    return code;
  }
}

/**
 * Words in which `backticks` stand for code.
 * @param {string} text
 */
export const prose = (text) => text.split("`").map((part, at) => (at % 2 ? make("code", {}, part) : part));
