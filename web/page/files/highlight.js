// Draws a file's lines, coloured and numbered, behind the field that takes the typing.

/** A longer line, such as an embedded picture, is left plain. */
const LONGEST_COLOURED = 2000;

/** By a file's ending. The name of each group is the class of what it finds. */
const PATTERNS = new Map([
  [
    "toml",
    /(?<name>^\s*\[.*\]\s*$)|(?<value>"(?:[^"\\]|\\.)*"|'[^']*')|(?<comment>#.*)|(?<key>[\w.-]+(?=\s*=))/g,
  ],
  [
    "svg",
    /(?<comment><!--.*?(?:-->|$)|\{#.*?#\})|(?<key>\{[{%].*?[}%]\}|data-[\w-]+)|(?<name><\/?[\w:]+|\/?>)|(?<value>"[^"{]*")/g,
  ],
  ["md", /(?<name>^#+ .*)|(?<key>\{[{%].*?[}%]\})|(?<value>\*\*.+?\*\*|!?\[.*?\]\(.*?\))/g],
  [
    "rhai",
    /(?<value>"(?:[^"\\]|\\.)*")|(?<comment>\/\/.*)|(?<key>\b(?:fn|let|const|if|else|for|in|while|return|this)\b)/g,
  ],
]);

/** @type {WeakMap<HTMLElement, string[]>} */
const shownLines = new WeakMap();

/**
 * Only the lines that differ from those shown are drawn again.
 * @param {HTMLElement} holder
 * @param {string} text
 * @param {string} path
 * @param {Problem[]} problems
 */
export function showLines(holder, text, path, problems) {
  const [old, lines] = [shownLines.get(holder) ?? [], text.split("\n")];
  shownLines.set(holder, lines);
  const shorter = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === lines[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
  for (const gone of [...holder.children].slice(head, old.length - tail)) gone.remove();
  const pattern = PATTERNS.get(path.split(".").at(-1)?.toLowerCase() ?? "");
  const added = document.createDocumentFragment();
  for (const line of lines.slice(head, lines.length - tail)) added.append(coloured(line, pattern));
  holder.insertBefore(added, holder.children[head] ?? null);

  for (const marked of holder.querySelectorAll("[data-problem]")) marked.removeAttribute("data-problem");
  for (const { line = 0, severity } of problems) {
    const node = holder.children[line - 1];
    if (node && node.getAttribute("data-problem") !== "error") node.setAttribute("data-problem", severity);
  }
}

/**
 * @param {string} line
 * @param {RegExp | undefined} pattern
 */
function coloured(line, pattern) {
  const node = document.createElement("div");
  let end = 0;
  for (const found of pattern && line.length <= LONGEST_COLOURED ? line.matchAll(pattern) : []) {
    const className = Object.entries(found.groups ?? {}).find(([, text]) => text)?.[0];
    const span = Object.assign(document.createElement("span"), { className, textContent: found[0] });
    node.append(line.slice(end, found.index), span);
    end = found.index + found[0].length;
  }
  node.append(line.slice(end));
  return node;
}
