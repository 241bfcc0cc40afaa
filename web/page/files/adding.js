// Copies the user's files into the open game.

import { ask, upload } from "../base/api.js";
import { tryEdits } from "../base/edits.js";
import { tell } from "../base/notices.js";
import { counted, t } from "../base/words.js";

export const PICTURE_KINDS = ".png,.jpg,.jpeg,.gif,.webp,.svg";
export const FONT_KINDS = ".ttf,.otf,.ttc,.otc";

/**
 * @param {string} path
 * @param {string} kinds
 */
export function isOfKind(path, kinds) {
  return kinds.split(",").some((ending) => path.toLowerCase().endsWith(ending));
}

/**
 * A file takes the place of the one that has its name. Otherwise pictures go in `art`, and fonts
 * in `fonts`. It throws a refusal.
 * @param {DroppedFile[]} dropped
 * @returns {Promise<string[]>} their paths in the game
 */
export async function addFiles(dropped) {
  /** @type {GameFiles} */
  const { files } = await ask("edit/files", {});
  const present = files.map((file) => file.path);
  /** @type {Versioned[]} */
  const replaced = [];
  const edits = [];
  for (const { path: name, file } of dropped) {
    const path = placeFor(name, present);
    if (present.includes(path)) replaced.push(await ask("edit/text", { path }));
    edits.push({ kind: "upload", path, upload: await upload(file) });
  }
  await tryEdits(edits, replaced);
  const paths = edits.map((edit) => edit.path);
  const added =
    paths.length === 1
      ? t("Saved as {path}.", { path: paths[0] })
      : t("{n} files were added.", { n: paths.length });
  const lost = counted(
    replaced.length,
    "{n} file was replaced; Undo brings it back.",
    "{n} files were replaced; Undo brings them back.",
  );
  tell(replaced.length > 0 ? `${added} ${lost}` : added);
  return paths;
}

/**
 * @param {string} name
 * @param {string[]} present
 */
function placeFor(name, present) {
  const namesakes = present.filter((path) => `/${path}`.toLowerCase().endsWith(`/${name}`.toLowerCase()));
  if (namesakes.length === 1) return namesakes[0];
  if (isOfKind(name, FONT_KINDS)) return `fonts/${name.split("/").at(-1)}`;
  return isOfKind(name, PICTURE_KINDS) && !name.includes("/") ? `art/${name}` : name;
}
