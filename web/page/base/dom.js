// Describes elements as plain objects, and brings the document into line with such a description.
//
// Text is only ever set as text. The program embeds this page and is built without npm, so the page
// uses no library.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);

/**
 * An attribute, a listener whose name starts with `on`, or one of these:
 * - `key` tells an element from its siblings;
 * - `style` is an object of CSS properties;
 * - `made` is called once the element is in the document, and `shown` after every update;
 * - `gone` is called before it is taken out;
 * - `keepsChildren` leaves its content to those.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{ tag: string, props: Props, children: View[], text?: string, node?: any }} View */
/** @typedef {View | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * @param {string} name a tag, and any classes after dots
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {View}
 */
export function h(name, props, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || undefined }, children: views(children, []) };
}

/**
 * A child that is left out keeps its place, so that its siblings keep their elements.
 * @param {Children} children
 * @param {View[]} list
 */
function views(children, list) {
  for (const child of children) {
    if (Array.isArray(child)) views(child, list);
    else if (child && typeof child === "object") list.push(child);
    else list.push({ tag: "", props: {}, children: [], text: child || child === 0 ? `${child}` : "" });
  }
  return list;
}

/** @type {WeakMap<Element, View[]>} */
const rendered = new WeakMap();

/**
 * @param {Element} root
 * @param {Child} content
 */
export function render(root, content) {
  /** @type {(() => void)[]} */
  const hooks = [];
  const children = views([content], []);
  patchChildren(root, rendered.get(root) ?? [], children, hooks);
  rendered.set(root, children);
  for (const hook of hooks) hook();
}

/**
 * @param {Element} parent
 * @param {View[]} before
 * @param {View[]} after
 * @param {(() => void)[]} hooks
 */
function patchChildren(parent, before, after, hooks) {
  const unused = new Map(named(before));
  const pairs = named(after).map(([name, view]) => {
    const old = unused.get(name);
    unused.delete(name);
    return { old, view };
  });
  for (const old of unused.values()) {
    takeLeave(old);
    old.node.remove();
  }
  let place = parent.firstChild;
  for (const { old, view } of pairs) {
    view.node = old?.node ?? create(view, parent);
    if (view.node === place) place = view.node.nextSibling;
    else parent.insertBefore(view.node, place);
    patch(old, view, hooks);
  }
}

/**
 * Each view with what tells it from its siblings: its key, or its place among those without one.
 * @param {View[]} list
 * @returns {[string, View][]}
 */
function named(list) {
  let place = 0;
  return list.map((view) => [`${view.tag} ${view.props.key ?? `#${place++}`}`, view]);
}

/**
 * @param {View} view
 * @param {Element} parent
 */
function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {View} view */
function takeLeave(view) {
  view.props.gone?.(view.node);
  view.children.forEach(takeLeave);
}

/**
 * @param {View | undefined} old
 * @param {View} view
 * @param {(() => void)[]} hooks
 */
function patch(old, view, hooks) {
  const { node, props } = view;
  if (!view.tag) {
    if (view.text !== old?.text) node.data = view.text;
    return;
  }
  const before = old?.props ?? {};
  for (const name in { ...before, ...props }) {
    if (!PROPERTIES.has(name)) setProp(node, name, before[name], props[name]);
  }
  if (!props.keepsChildren) patchChildren(node, old?.children ?? [], view.children, hooks);
  for (const name of PROPERTIES) {
    // What the user is typing stays, unless the value behind it has changed.
    const isTyping = node === document.activeElement && name === "value" && node.tagName !== "SELECT";
    const isDue = name in props && (props[name] !== before[name] || !isTyping);
    if (isDue && node[name] !== props[name]) node[name] = props[name];
  }
  if (!old && props.made) hooks.push(() => props.made(node));
  if (props.shown) hooks.push(() => props.shown(node));
}

const NOT_ATTRIBUTES = new Set(["key", "made", "shown", "gone", "keepsChildren"]);

/**
 * @param {any} node
 * @param {string} name
 * @param {any} old
 * @param {any} value
 */
function setProp(node, name, old, value) {
  if (old === value || NOT_ATTRIBUTES.has(name)) return;
  if (name === "style") {
    for (const property in { ...old, ...value }) {
      if (old?.[property] !== value?.[property]) node.style.setProperty(property, value?.[property] ?? "");
    }
  } else if (name.startsWith("on")) {
    if (old) node.removeEventListener(name.slice(2), old);
    if (value) node.addEventListener(name.slice(2), value);
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/**
 * The field that an event came from.
 * @param {Event} event
 */
export function fieldOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement | null} */ (document.querySelector(selector));
}
