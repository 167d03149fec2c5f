import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { entriesOf } from '../../lib/files.js';
import { parentFolders } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import { escapeRegExp } from '../../lib/text.js';
import { realPath, vacate } from '../../sandbox/paths.js';
import { readPlainFile } from '../copy-files.js';
import type { DependencyLayout, PathHolders, Repointing } from './layout.js';

/** Describes the copying of dependency folders from `root` to `copyRoot`. */
export interface Move {
  readonly root: string;
  readonly folders: readonly string[];
  readonly layouts: readonly DependencyLayout[];
  readonly copyRoot: string;
  /** Whether paths outside `root` may be looked at. */
  readonly trusted: boolean;
}

const NAME = String.raw`\p{L}\p{N}_.@+~%\-`;
const PATH_START = String.raw`(?<![${NAME}})])`;
const PLAIN_PATH = new RegExp(`${PATH_START}(?:/[${NAME}]+)+`, 'gu');
const DEEPEST_ALIAS = 24;

const ancestry = (file: string): string[] => [...parentFolders(file).slice(1), file];

/** Translates a path in the checkout to the same path in the copy. */
class PathMap {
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
      if (owner && fs.existsSync(`${owner}/.git`)) this.#places.set(owner, copyRoot);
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

const LARGEST_SCRIPT = 1024 * 1024;
const LARGEST_STATE = 64 * 1024 * 1024;

interface Relocation extends Move {
  readonly paths: PathMap;
  /** The copied folder, and the real place that it came from. */
  readonly top: string;
  readonly source: string;
  /** Collects the outside paths that the folder refers to. */
  readonly referred: Set<string>;
  readonly rewritten: string[];
}

export interface Relocated {
  /** The outside paths that the folder refers to. */
  readonly referred: readonly string[];
  /** The files into which the copy's path was written, relative to the copy's root. */
  readonly rewritten: readonly string[];
}

type Target = Pick<Move, 'copyRoot' | 'layouts'>;

function clear(file: string, { copyRoot }: Target): string {
  return vacate(copyRoot, path.relative(copyRoot, file));
}

/** Where a path that `file` refers to should lead, now that `file` is in the copy. */
function destination(file: string, target: string, job: Relocation): string {
  const { root, copyRoot, top, source, paths } = job;
  const asWritten = path.resolve(path.dirname(file), target);
  const original = path.resolve(path.dirname(source + file.slice(top.length)), target);
  const moved = paths.inCopy(original);
  if (moved) return moved;
  // A folder that is kept elsewhere still reaches the project's packages as `../packages/a`.
  const isOwn = !path.isAbsolute(target) && isWithin(asWritten, copyRoot);
  return isOwn && fs.existsSync(root + asWritten.slice(copyRoot.length)) ? asWritten : original;
}

function repointLink(link: string, job: Relocation): void {
  const target = fs.readlinkSync(link);
  const wanted = destination(link, target, job);
  const isInside = isWithin(wanted, job.copyRoot);
  if (!isInside) job.referred.add(wanted);
  if (wanted === path.resolve(path.dirname(link), target)) return;
  const relative = path.relative(path.dirname(link), wanted) || '.';
  fs.symlinkSync(isInside ? relative : wanted, clear(link, job));
}

/** Writes a copied file anew, and deletes what was derived from its old text. */
export function rewrite(file: string, text: string, move: Target): void {
  const { mode } = fs.lstatSync(file);
  fs.writeFileSync(clear(file, move), text, { mode, flag: 'wx' });
  for (const layout of move.layouts) {
    for (const derived of layout.derivedFrom?.(file) ?? []) clear(derived, move);
  }
}

function repointText(file: string, job: Relocation): void {
  const isState = path.basename(file).startsWith('.');
  const bytes = readPlainFile(file, isState ? LARGEST_STATE : LARGEST_SCRIPT);
  if (typeof bytes === 'string' || bytes.includes(0) || !isUtf8(bytes)) return;
  const before = bytes.toString();
  const means: Repointing = {
    copyRoot: job.copyRoot,
    inText: (text) => job.paths.inText(text),
    destination: (target) => destination(file, target, job),
    refer: (place) => job.referred.add(place),
  };
  let after: string | undefined;
  for (const layout of job.layouts) after ??= layout.repoint?.(file, before, means);
  after ??= means.inText(before);
  if (after === before) return;
  rewrite(file, after, job);
  job.rewritten.push(path.relative(job.copyRoot, file));
}

/** Lists folders, but opens no file and follows no link. */
function findPathHolders({ top, layouts }: Relocation): PathHolders {
  const walk = (folder: string, holdsScripts = folder.endsWith('/bin')): void => {
    if (layouts.some((layout) => layout.visit?.(folder, holders))) return;
    for (const entry of entriesOf(folder)) {
      const file = `${folder}/${entry.name}`;
      if (entry.isSymbolicLink()) holders.links.push(file);
      else if (!entry.isFile()) walk(file);
      else if (holdsScripts || layouts.some(({ holdsPaths }) => holdsPaths?.test(entry.name)))
        holders.texts.push(file);
    }
  };
  const holders: PathHolders = {
    links: [],
    texts: [],
    buildState: [],
    added: new Map(),
    addScripts(folder) {
      walk(folder, true);
    },
  };
  if (fs.lstatSync(top).isDirectory()) walk(top);
  else holders.texts.push(top);
  return holders;
}

/** Rewrites the links and paths in a copied folder, so that they point into the copy. */
export function relocateFolder(given: Move, folder: string): Relocated {
  const move = { ...given, copyRoot: fs.realpathSync(given.copyRoot) };
  const job: Relocation = {
    ...move,
    paths: new PathMap(move),
    top: path.join(move.copyRoot, folder),
    source: fs.realpathSync(path.join(move.root, folder)),
    referred: new Set(),
    rewritten: [],
  };
  const { links, texts, buildState, added } = findPathHolders(job);
  for (const file of buildState) clear(file, job);
  for (const link of links) repointLink(link, job);
  for (const file of texts) repointText(file, job);
  for (const [file, text] of added) fs.writeFileSync(clear(file, job), text, { flag: 'wx' });
  const referred = [...job.referred].filter((place) => !isWithin(place, move.copyRoot));
  return { referred, rewritten: job.rewritten };
}
