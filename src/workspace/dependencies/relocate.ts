import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentFolders } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import { realPath, vacate } from '../../sandbox/paths.js';
import { entriesOf, readPlainFile } from '../copy-files.js';
import { findSites } from './relocate-sites.js';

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

const LARGEST_SCRIPT = 1024 * 1024;
const LARGEST_STATE = 64 * 1024 * 1024;
const LONGEST_SHEBANG = 127;
const DAY_MS = 86_400_000;

/** Loads the observer even where a command replaces PYTHONPATH. */
const OBSERVER_PTH =
  'import os, sys; "COUNTERCHECK_OBSERVERS" in os.environ and sys.path.insert(0, os.environ["COUNTERCHECK_OBSERVERS"] + "/python")\n';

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

function clear(file: string, { copyRoot }: Pick<Move, 'copyRoot'>): string {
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

/** Starts Python through sh if its new path has a space or is too long for a shebang line. */
function withUsableShebang(script: string, copyRoot: string): string {
  if (!script.startsWith(`#!${copyRoot}/`)) return script;
  const end = script.indexOf('\n');
  const [name = '', ...flags] = script.slice(copyRoot.length + 2, end).split(' ');
  const fits = Buffer.byteLength(script.slice(0, end)) <= LONGEST_SHEBANG && !/\s/.test(copyRoot);
  if (fits || !/\/(python|pypy)[^/]*$/.test(name)) return script;
  const program = `"${(copyRoot + name).replace(/["$`\\]/g, '\\$&')}"`;
  // sh runs the second line as a command, and Python reads it as a string.
  return `#!/bin/sh\n'''exec' ${[program, ...flags].join(' ')} "$0" "$@"\n' '''${script.slice(end)}`;
}

/** Yarn's Plug'n'Play names its global cache relative to the project. */
function repointPlugNPlay(file: string, text: string, job: Relocation): string {
  return text.replace(/(?<="packageLocation": ")(?:\.\/)?\.\.\/[^"\n]*/g, (location) => {
    const wanted = destination(file, location, job);
    job.referred.add(/^(.*)\/[^/]+\.zip\//.exec(wanted)?.[1] ?? wanted);
    const relative = path.relative(path.dirname(file), wanted);
    return `${relative.startsWith('../') ? '' : './'}${relative}/`;
  });
}

function repointedText(file: string, text: string, job: Relocation): string {
  const name = path.basename(file);
  if (name.startsWith('.pnp.')) return repointPlugNPlay(file, text, job);
  const moved = job.paths.inText(text);
  if (!name.startsWith('.pnpm-workspace-state')) return withUsableShebang(moved, job.copyRoot);
  // pnpm installs again if a manifest or patch is newer than this, as all are in a new copy.
  return moved.replace(/(?<="lastValidatedTimestamp": ?)\d+/, String(Date.now() + DAY_MS));
}

/** A venv's interpreter, and the packages that are installed as editable from elsewhere. */
function pythonReferences(file: string, text: string): string[] {
  if (file.endsWith('.pth')) return text.split(/\r?\n/).filter((line) => line.startsWith('/'));
  if (file.endsWith('_finder.py')) {
    const mapping = /^MAPPING.*/m.exec(text)?.[0] ?? '';
    return [...mapping.matchAll(/'(\/[^']+)'/g)].flatMap(([, place = '']) => [
      place,
      `${place}.py`,
    ]);
  }
  const home = file.endsWith('/pyvenv.cfg') && /^home = (\/.*)\/bin$/m.exec(text)?.[1];
  return home ? [home] : [];
}

/** Deletes a rewritten module's .pyc, which Python would still use if the size and time match. */
export function dropCompiled(module: string, copyRoot: string): void {
  const cache = path.join(path.dirname(module), '__pycache__');
  if (!module.endsWith('.py') || realPath(cache) !== cache) return;
  for (const { name } of entriesOf(cache)) {
    if (name.startsWith(`${path.basename(module, '.py')}.`))
      clear(path.join(cache, name), { copyRoot });
  }
}

function repointText(file: string, job: Relocation): void {
  const isState = path.basename(file).startsWith('.');
  const bytes = readPlainFile(file, isState ? LARGEST_STATE : LARGEST_SCRIPT);
  if (typeof bytes === 'string' || bytes.includes(0) || !isUtf8(bytes)) return;
  const before = bytes.toString();
  const after = repointedText(file, before, job);
  for (const place of pythonReferences(file, after)) job.referred.add(place);
  if (after === before) return;
  const { mode } = fs.lstatSync(file);
  fs.writeFileSync(clear(file, job), after, { mode, flag: 'wx' });
  job.rewritten.push(path.relative(job.copyRoot, file));
  dropCompiled(file, job.copyRoot);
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
  const { links, texts, pythonSites } = findSites(job.top);
  for (const link of links) repointLink(link, job);
  for (const file of texts) repointText(file, job);
  for (const site of pythonSites) {
    fs.writeFileSync(clear(`${site}/_countercheck.pth`, job), OBSERVER_PTH, { flag: 'wx' });
  }
  const referred = [...job.referred].filter((place) => !isWithin(place, move.copyRoot));
  return { referred, rewritten: job.rewritten };
}
