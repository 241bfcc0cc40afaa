// Takes files and folders that are dropped anywhere on the page.

import { complain } from "../base/notices.js";
import { state } from "../base/state.js";
import { t } from "../base/words.js";
import { addFiles } from "../files/adding.js";
import { home } from "../home.js";
import { isAtStart } from "../shell/app.js";
import { holdsGame, startFromFiles } from "./new-game.js";

export function acceptDrops() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const canTake = () => Boolean(home.library || state.status?.editable);
  const show = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    show(canTake());
  });
  addEventListener("dragleave", (event) => event.relatedTarget || show(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || !event.dataTransfer) return;
    event.preventDefault();
    show(false);
    if (canTake()) droppedFiles(event.dataTransfer).then(take).catch(complain);
    else complain(t("The preview changes no file. Run punchboard edit for that."));
  });
}

/** @param {DroppedFile[]} files */
async function take(files) {
  if (isAtStart()) return startFromFiles(files);
  if (holdsGame(files)) throw new Error(t("A game is open already. Drop another one on the first screen."));
  await addFiles(files);
}

/**
 * The files from a file chooser, but for hidden ones.
 * @param {File[]} files
 * @returns {DroppedFile[]}
 */
export function chosenFiles(files) {
  const all = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return all.filter(({ path }) => !/(^|\/)\./.test(path));
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles([...transfer.files]);
  return (await Promise.all(entries.map(filesIn))).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<DroppedFile[]>}
 */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((take, fail) =>
      /** @type {FileSystemFileEntry} */ (entry).file(take, fail),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((take, fail) => reader.readEntries(take, fail));
    if (some.length === 0) return files;
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
}
