import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentFolders } from '../../lib/globs.js';
import { realPath } from '../../sandbox/paths.js';

/** Describes the copying of dependency folders from `root` to `copyRoot`. */
export interface Move {
  readonly root: string;
  readonly folders: readonly string[];
  readonly copyRoot: string;
  /** Whether paths outside `root` may be looked at. */
  readonly trusted: boolean;
}

const NAME = String.raw`\p{L}\p{N}_.@+~%\-`;
const PATH_START = String.raw`(?<![${NAME}})])`;
const PLAIN_PATH = new RegExp(`${PATH_START}(?:/[${NAME}]+)+`, 'gu');
const DEEPEST_ALIAS = 24;

const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const ancestry = (file: string): string[] => [...parentFolders(file).slice(1), file];

/** Translates a path in the checkout to the same path in the copy. */
export class PathMap {
  readonly #places = new Map<string, string>();
  readonly #examined = new Set<string>();
  readonly #trusted: boolean;

  constructor({ root, folders, copyRoot, trusted }: Move) {
    this.#trusted = trusted;
    for (const folder of folders) {
      const real = realPath(path.join(root, folder));
      if (!real || real === path.join(root, folder)) continue;
      this.#places.set(real, path.join(copyRoot, folder));
      // A worktree often borrows the main checkout's folder, which names that checkout's code.
      const owner = real.endsWith(`/${folder}`) && real.slice(0, -folder.length - 1);
      if (owner && existsSync(`${owner}/.git`)) this.#places.set(owner, copyRoot);
    }
    this.#places.set(root, copyRoot);
  }

  /** An installer may have reached the checkout through a link, as /tmp is one on macOS. */
  #learnAliases(file: string): void {
    if (!this.#trusted) return;
    for (const folder of ancestry(file).slice(0, DEEPEST_ALIAS)) {
      if (this.#places.has(folder)) return;
      if (this.#examined.has(folder)) continue;
      this.#examined.add(folder);
      const real = realPath(folder);
      const moved = real && real !== folder && this.#lookUp(real);
      if (moved) this.#places.set(folder, moved);
      if (moved || !real) return;
    }
  }

  #lookUp(file: string): string | undefined {
    const place = ancestry(file).findLast((folder) => this.#places.has(folder));
    return place && `${this.#places.get(place) ?? place}${file.slice(place.length)}`;
  }

  /** The same path in the copy, or undefined if it lies outside everything that was copied. */
  inCopy(file: string): string | undefined {
    this.#learnAliases(file);
    return this.#lookUp(file);
  }

  /** Replaces whole paths only: /app is no part of /app-data or /srv/app. */
  inText(text: string): string {
    for (const [file] of text.matchAll(PLAIN_PATH)) this.#learnAliases(file.slice(0, 1024));
    const spellings = new Map(
      [...this.#places].flatMap(([from, to]) => [
        [from, to],
        [pathToFileURL(from).href, pathToFileURL(to).href],
      ]),
    );
    const names = [...spellings.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
    const pattern = new RegExp(`${PATH_START}(?:${names.join('|')})(?![${NAME}])`, 'gu');
    return text.replace(pattern, (found) => spellings.get(found) ?? found);
  }
}
