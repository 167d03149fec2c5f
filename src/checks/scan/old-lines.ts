import { sha256 } from '../../lib/digest.js';
import type { ScanFile } from './files.js';

// Files that are gone and files that are new share one account, so a rename adds no lines.
const MOVED = '';

/** What one rule matched at the base. Each old line excuses one like it in the change. */
export class OldLines {
  /** The files that differ, as the base has them and as the change does. */
  readonly before: ScanFile[];
  readonly after: ScanFile[];
  readonly #edited: Set<string>;
  readonly #counts = new Map<string, number>();

  constructor(base: readonly ScanFile[], change: readonly ScanFile[]) {
    const baseIds = new Map(base.map(({ path, id }) => [path, id]));
    const changeIds = new Map(change.map(({ path, id }) => [path, id]));
    this.before = base.filter(({ path, id }) => changeIds.get(path) !== id);
    this.after = change.filter(({ path, id }) => baseIds.get(path) !== id);
    this.#edited = new Set(this.after.map(({ path }) => path).filter((path) => baseIds.has(path)));
  }

  /** Indenting a line doesn't make it new. A digest, so that the file's text can be let go. */
  #key(path: string, line: string): string {
    return sha256(`${this.#edited.has(path) ? path : MOVED}\0${line.trim()}`);
  }

  add(path: string, line: string): void {
    const key = this.#key(path, line);
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  /** Whether the base had this line, which is then used up. */
  take(path: string, line: string): boolean {
    if (this.#counts.size === 0) return false;
    const key = this.#key(path, line);
    const count = this.#counts.get(key) ?? 0;
    if (count > 0) this.#counts.set(key, count - 1);
    return count > 0;
  }
}
