import { RULES_FOLDER } from '../../config/schema.js';
import type { Finding } from '../../findings/finding.js';
import { matchAny, parentFolders, type PathTest } from '../../lib/globs.js';
import { followLinks } from '../../lib/paths.js';
import { listSome } from '../../lib/text.js';
import { type FileVersion, SUBMODULE_MODE, SYMLINK_MODE } from '../../model/tree.js';

export const MOST_SHOWN = 20;
export const LARGEST_FILE_MIB = 64;

/** What the scan could not do. */
export interface ScanGaps {
  readonly unread: ScanFile[];
  readonly binary: ScanFile[];
  /** The time ran out before these. */
  readonly unreached: ScanFile[];
}

/** A forbid or coverage rule, from the files that it asks for to its findings. */
export interface ScanRule {
  readonly kind: 'forbid' | 'coverage';
  readonly rule: { readonly name: string; readonly pattern: string };
  readonly label: string;
  readonly files: readonly ScanFile[];
  findings(gaps: ScanGaps): Finding[];
}

export function withRest(shown: readonly string[], total: number): string[] {
  return total > shown.length ? [...shown, `and ${total - shown.length} more`] : [...shown];
}

export function pathsOf(files: readonly ScanFile[]): string[] {
  return files.map(({ path }) => path);
}

export function describeUnread(files: readonly ScanFile[]): string {
  return `${listSome(pathsOf(files))} (over ${LARGEST_FILE_MIB} MiB, or not fetched from Git LFS)`;
}

export interface ScanFile {
  readonly path: string;
  readonly id: string;
  /** The real file, when `path` leads to it through a link. */
  readonly target?: ScanFile;
}

// Links to folders that hold more links can multiply the number of paths without end.
const MOST_LINKED_FILES = 200_000;

const isRule = matchAny([RULES_FOLDER]);

/** The files of a tree that rules can name. `links` holds the target of each symlink. */
export class ScanFiles {
  /** Links that lead to no file of the tree. */
  readonly deadEnds: string[] = [];
  readonly hasTooManyLinks: boolean = false;
  readonly #real = new Map<string, ScanFile>();
  readonly #linked: ScanFile[] = [];
  readonly #matching = new Map<string, ScanFile[]>();

  constructor(tree: ReadonlyMap<string, FileVersion>, links: ReadonlyMap<string, string>) {
    for (const [path, { mode, id }] of tree) {
      if (mode === SYMLINK_MODE || mode === SUBMODULE_MODE || isRule(path)) continue;
      this.#real.set(path, { path, id });
    }
    if (links.size > 0) this.hasTooManyLinks = !this.#followAll(links);
  }

  #followAll(links: ReadonlyMap<string, string>): boolean {
    const resolve = (link: string): string | undefined => {
      const reached = followLinks(link, (at) => links.get(at));
      return typeof reached === 'string' ? undefined : reached.path;
    };
    const targets = new Map([...links.keys()].map((link) => [link, resolve(link)]));
    const below = new Map([...targets.values()].map((target) => [target, [] as string[]]));
    for (const path of [...this.#real.keys(), ...links.keys()]) {
      for (const folder of ['', ...parentFolders(path), path]) below.get(folder)?.push(path);
    }
    const queue = [...links.keys()].flatMap((link) =>
      isRule(link) ? [] : { name: link, link, passed: [link] },
    );
    for (const { name, link, passed } of queue) {
      const target = targets.get(link);
      const paths = below.get(target) ?? [];
      if (paths.length === 0) this.deadEnds.push(name);
      for (const path of paths) {
        const alias = target ? name + path.slice(target.length) : `${name}/${path}`;
        const file = this.#real.get(path);
        if (file) this.#linked.push({ path: alias, id: file.id, target: file });
        else if (!passed.includes(path)) {
          queue.push({ name: alias, link: path, passed: [...passed, path] });
        }
      }
      if (this.#linked.length + queue.length > MOST_LINKED_FILES) return false;
    }
    return true;
  }

  /** Lists the files that match a glob, without following symlinks. */
  matching(globs: readonly string[]): ScanFile[] {
    const key = globs.join('\0');
    const isWanted: PathTest = matchAny(globs);
    const files =
      this.#matching.get(key) ?? [...this.#real.values()].filter(({ path }) => isWanted(path));
    this.#matching.set(key, files);
    return files;
  }

  /** Like `matching`, but adds files that a symlink makes reachable at a matching path. */
  reachable(globs: readonly string[]): ScanFile[] {
    const real = this.matching(globs);
    if (this.#linked.length === 0) return real;
    const isWanted = matchAny(globs);
    const files = new Map(real.map((file) => [file, file]));
    for (const file of this.#linked) {
      if (file.target && !files.has(file.target) && isWanted(file.path)) {
        files.set(file.target, file);
      }
    }
    return [...files.values()];
  }
}
