import { existsSync } from 'node:fs';
import path from 'node:path';
import { Minimatch } from 'minimatch';
import * as z from 'zod';
import { loadParser } from '../../lib/parsers.js';
import { tidyPattern } from '../../lib/globs.js';
import { decodeText } from '../../lib/text.js';
import { entriesOf, readPlainFile } from '../copy-files.js';

const LARGEST_RECORD = 64 * 1024 * 1024;
const LARGEST_MANIFEST = 1024 * 1024;
const GLOB = {
  dot: true,
  nocomment: true,
  nonegate: true,
  magicalBraces: true,
  braceExpandMax: 99,
};

const YARN_STATE = '.yarn/install-state.gz';
const PLUG_N_PLAY = '.pnp.cjs .pnp.loader.mjs .pnp.data.json .yarn/cache .yarn/unplugged'.split(
  ' ',
);

const patterns = z.array(z.string());
const packageList = z.object({ packages: patterns }).transform(({ packages }) => packages);
const versions = z.record(z.string(), z.string()).catch({});
const manifest = z.object({
  workspaces: z.union([patterns, packageList]).catch([]),
  dependencies: versions,
  devDependencies: versions,
});

/** Reads a package manager's file. Empty if it is missing, too large or reached through a link. */
export function readRecord(file: string, limit = LARGEST_RECORD): string {
  try {
    const content = readPlainFile(file, limit);
    return typeof content === 'string' ? '' : decodeText(content);
  } catch {
    return '';
  }
}

/** Null if the file does not hold what `schema` describes. */
export function parseRecord<T>(file: string, schema: z.ZodType<T>): T | null {
  const text = readRecord(file, LARGEST_MANIFEST);
  try {
    return schema.parse(
      file.endsWith('.json')
        ? JSON.parse(text)
        : loadParser('yaml').parse(text, { logLevel: 'silent' }),
    );
  } catch {
    return null;
  }
}

/** Enters only the folders that can lead to a match, and no link or installed package. */
function search(root: string, globs: readonly Minimatch[], folder = ''): string[] {
  return entriesOf(path.join(root, folder)).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.isFile() || entry.name === '.git') return [];
    const enters =
      entry.isDirectory() &&
      entry.name !== 'node_modules' &&
      globs.some((glob) => glob.match(name, true));
    const itself = globs.some((glob) => glob.match(name)) ? [name] : [];
    return enters ? [...itself, ...search(root, globs, name)] : itself;
  });
}

/** The folders and links that match, or null if `entry` is a plain name. */
export function expandGlob(root: string, entry: string): string[] | null {
  const glob = new Minimatch(entry, GLOB);
  return glob.hasMagic() ? search(root, [glob]).sort() : null;
}

/** A project's workspace packages and `file:` folders, which may each have a node_modules. */
function packagesOf(project: string): string[] {
  const own = parseRecord(path.join(project, 'package.json'), manifest);
  const local = Object.values({ ...own?.dependencies, ...own?.devDependencies }).flatMap(
    (version) => /^(?:file|link|portal):(.+)/.exec(version)?.slice(1) ?? [],
  );
  const listed = [
    ...(own?.workspaces ?? []),
    ...(parseRecord(path.join(project, 'pnpm-workspace.yaml'), packageList) ?? []),
    ...local,
  ].filter((pattern) => pattern.length < 1024);
  const compile = (pattern: string): Minimatch => new Minimatch(tidyPattern(pattern), GLOB);
  const included = listed.filter((pattern) => !pattern.startsWith('!')).map(compile);
  const excluded = listed.flatMap((pattern) =>
    pattern.startsWith('!') ? [compile(pattern.slice(1))] : [],
  );
  return search(project, included)
    .filter((name) => !excluded.some((glob) => glob.match(name)))
    .filter((name) => readRecord(path.join(project, name, 'package.json')) !== '')
    .sort();
}

/** What a package manager installs together with `folder`. */
export function companionsOf(root: string, folder: string): string[] {
  const existing = (project: string, names: string[]): string[] =>
    names
      .map((name) => path.join(project, name))
      .filter((name) => existsSync(path.join(root, name)));
  if (path.basename(folder) === 'node_modules') {
    const project = path.dirname(folder);
    const nested = packagesOf(path.join(root, project)).map((name) => `${name}/node_modules`);
    return existing(project, [...nested, YARN_STATE]);
  }
  const yarnPart = ['.yarn', ...PLUG_N_PLAY].find((name) => `/${folder}`.endsWith(`/${name}`));
  return yarnPart ? existing(folder.slice(0, -yarnPart.length), [...PLUG_N_PLAY, YARN_STATE]) : [];
}
