// Finds items by their names, their fields and the words that are printed on them.

import { ask } from "../base/api.js";
import { Resource } from "../base/resource.js";
import { state } from "../base/state.js";
import { folded } from "../base/words.js";

/** @type {Resource<Record<string, [front: string, back: string]>>} */
const words = new Resource();
/** @type {WeakMap<Item, string>} */
let texts = new WeakMap();
/** @type {unknown} The printed words that those texts include. */
let included = null;

/** The words on each item, as far as the check has drawn them. */
export function printedWords() {
  return words.get(state.catalogue?.about.id ?? "", state.status?.stamp ?? "", () => ask("words")) ?? {};
}

/** The components, each with those of its items that the search finds. */
export function foundComponents() {
  const components = state.catalogue?.components ?? [];
  const wanted = folded(state.search).split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return components;
  const printed = printedWords();
  if (printed !== included) [included, texts] = [printed, new WeakMap()];
  const narrowed = components.map((component) => {
    const isFound = (/** @type {Item} */ item) => {
      const parts = () => [
        component.name,
        item.name,
        item.label,
        Object.values(item.fields),
        printed[item.name],
      ];
      const text = texts.get(item) ?? folded(parts().flat(3).join(" "));
      texts.set(item, text);
      return wanted.every((word) => text.includes(word));
    };
    return { ...component, items: component.items.filter(isFound) };
  });
  return narrowed.filter((component) => component.items.length > 0);
}
