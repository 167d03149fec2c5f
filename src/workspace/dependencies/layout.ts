// What a language says of its dependency folders, and the means by which it reads them.
import path from 'node:path';
import { Minimatch } from 'minimatch';
import type * as z from 'zod';
import { orUndefined } from '../../lib/errors.js';
import { entriesOf } from '../../lib/files.js';
import { GLOB_OPTIONS } from '../../lib/globs.js';
import { loadParser } from '../../lib/parsers.js';
import { decodeText } from '../../lib/text.js';
import type { ToolSettings } from '../../sandbox/toolchains.js';
import { readPlainFile } from '../copy-files.js';

/** Collects the files of a copied folder that may contain the path where it was installed. */
export interface PathHolders {
  readonly links: string[];
  readonly texts: string[];
  /** Files that tell a compiler that its output, which is not copied, is up to date. */
  readonly buildState: string[];
  /** Files to add to the folder, with their text. */
  readonly added: Map<string, string>;
  /** Takes in a folder whose files are all scripts. */
  addScripts(folder: string): void;
}

/** The means to make one copied file point into the copy. */
export interface Repointing {
  readonly copyRoot: string;
  /** Replaces each of the checkout's paths in a text. */
  inText(text: string): string;
  /** Where a path that the file refers to should now lead. */
  destination(target: string): string;
  /** Notes a path that must stay readable. */
  refer(place: string): void;
}

export interface DependencyLayout extends ToolSettings {
  /** The names of folders that hold installed packages. No search for a project's files enters one. */
  readonly packageFolders?: readonly string[];
  /** The names of folders that running the tests rewrites, though no dependency changes. */
  readonly cacheFolders?: readonly string[];
  /** What compilers and package managers keep in a copy, or in its temp folder, as whole names. */
  readonly builds?: {
    readonly inCopy?: RegExp;
    readonly inTemp?: RegExp;
    /** A folder of the copy that holds builds among other things. */
    readonly parent?: RegExp;
  };
  /** What a package manager installs together with `folder`, from `root`. */
  readonly companionsOf?: (root: string, folder: string) => string[];
  /** The local paths that the folder's packages were copied from, by the installer's records. */
  readonly originsOf?: (realFolder: string, name: string) => string[];
  /** Matches the names of files that may hold a path. Links and scripts are always looked at. */
  readonly holdsPaths?: RegExp;
  /** Is shown each copied folder. Returns true if it has dealt with all that is inside. */
  readonly visit?: (folder: string, holders: PathHolders) => boolean;
  /** The new text of a file of its own, where more is needed than `inText`. */
  readonly repoint?: (file: string, text: string, means: Repointing) => string | undefined;
  /** The files that were derived from one that has been rewritten, and so must go. */
  readonly derivedFrom?: (file: string) => string[];
}

const LARGEST_RECORD = 64 * 1024 * 1024;
const LARGEST_MANIFEST = 1024 * 1024;
const GLOB = { ...GLOB_OPTIONS, magicalBraces: true, braceExpandMax: 99 };

/** Reads a package manager's file. Empty if it is missing, too large or reached through a link. */
export function readRecord(file: string, limit = LARGEST_RECORD): string {
  const content = orUndefined(() => readPlainFile(file, limit));
  return typeof content === 'object' ? decodeText(content) : '';
}

/** Null if the file does not hold what `schema` describes. */
export function parseRecord<T>(file: string, schema: z.ZodType<T>): T | null {
  const text = readRecord(file, LARGEST_MANIFEST);
  const parse = (): unknown =>
    file.endsWith('.json')
      ? JSON.parse(text)
      : loadParser('yaml').parse(text, { logLevel: 'silent' });
  return orUndefined(() => schema.parse(parse())) ?? null;
}

export const compileGlob = (pattern: string): Minimatch => new Minimatch(pattern, GLOB);

/** The folders and links that match. It enters no link, and no folder with a `skipped` name. */
export function findFolders(
  root: string,
  globs: readonly Minimatch[],
  skipped: readonly string[],
  folder = '',
): string[] {
  return entriesOf(path.join(root, folder)).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.isFile() || entry.name === '.git') return [];
    const enters =
      entry.isDirectory() &&
      !skipped.includes(entry.name) &&
      globs.some((glob) => glob.match(name, true));
    const itself = globs.some((glob) => glob.match(name)) ? [name] : [];
    return enters ? [...itself, ...findFolders(root, globs, skipped, name)] : itself;
  });
}
