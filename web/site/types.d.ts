// What the site's workers send.

/** New contents by path. A file that is gone has none. */
type FileChanges = Map<string, Uint8Array | undefined>;

/** A session's state after something that may have changed it. */
interface News {
  status: Status;
  /** What makes another session like it. */
  order: string;
  edited: FileChanges;
}
