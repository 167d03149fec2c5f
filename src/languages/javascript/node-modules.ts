// How npm, pnpm, Yarn and Bun lay out their packages, and where that names the project's own path.
import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import type { Minimatch } from 'minimatch';
import * as z from 'zod';
import { entriesOf } from '../../lib/files.js';
import { tidyPattern } from '../../lib/globs.js';
import {
  compileGlob,
  type DependencyLayout,
  findFolders,
  parseRecord,
  type PathHolders,
  readRecord,
  type Repointing,
} from '../../workspace/dependencies/layout.js';

const DAY_MS = 86_400_000;
const PNPM_STATE = /^\.(modules\.yaml|pnpm-workspace-state.*\.json|package-map\.json)$/;
/** Where projects have TypeScript keep its build state. */
const TOOLS_FOLDER = /^\.(te?mp|cache|ts\w*|typescript|build\w*)$/;
const DEEPEST_STATE = 4;
/** In node_modules: a scope holds packages, and so do the stores of pnpm, Yarn and Bun. */
const HOLDS_PACKAGES = /^(@.*|\.pnpm|\.store|\.bun|node_modules)$/;

/** Where npm, pnpm, Yarn Berry and Yarn 1 note a package that they copied from a local path. */
const PACKED = {
  '.package-lock.json': /"resolved": "file:([^"\n]+)/g,
  '.pnpm/lock.yaml': /(?<![\w-])(?:tarball: file:|directory: )(?!\d+\.\d)([^,}\n]+)/g,
  // This path is relative to an unknown workspace package, so it is assumed to be in the project.
  '.yarn-state.yml': /@file:(?:\.\.\/)*([^#:"\n]+)/g,
  '.yarn-integrity': /@file:([^"\n]+)/g,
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
  const compile = (pattern: string): Minimatch => compileGlob(tidyPattern(pattern));
  const included = listed.filter((pattern) => !pattern.startsWith('!')).map(compile);
  const excluded = listed.flatMap((pattern) =>
    pattern.startsWith('!') ? [compile(pattern.slice(1))] : [],
  );
  return findFolders(project, included, ['node_modules'])
    .filter((name) => !excluded.some((glob) => glob.match(name)))
    .filter((name) => readRecord(path.join(project, name, 'package.json')) !== '')
    .sort();
}

function companionsOf(root: string, folder: string): string[] {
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

function packedOrigins(modules: string): string[] {
  return Object.entries(PACKED).flatMap(([name, pattern]) =>
    [...readRecord(path.join(modules, name)).matchAll(pattern)].map(([, source = '']) => source),
  );
}

function findBuildState(file: string, isFolder: boolean, depth = 0): string[] {
  if (!isFolder) return /tsbuildinfo/i.test(path.basename(file)) ? [file] : [];
  return (depth < DEEPEST_STATE ? entriesOf(file) : []).flatMap((entry) =>
    findBuildState(`${file}/${entry.name}`, entry.isDirectory(), depth + 1),
  );
}

/** Stays out of the packages themselves, whose files hold no path. */
function walkModules(folder: string, holders: PathHolders): void {
  for (const entry of entriesOf(folder)) {
    const file = `${folder}/${entry.name}`;
    if (entry.isSymbolicLink()) holders.links.push(file);
    else if (!entry.isDirectory()) {
      if (PNPM_STATE.test(entry.name)) holders.texts.push(file);
      holders.buildState.push(...findBuildState(file, false));
    } else if (entry.name === '.bin') holders.addScripts(file);
    else if (HOLDS_PACKAGES.test(entry.name)) walkModules(file, holders);
    else if (TOOLS_FOLDER.test(entry.name)) holders.buildState.push(...findBuildState(file, true));
    else {
      const nested = `${file}/node_modules`;
      const found = lstatSync(nested, { throwIfNoEntry: false });
      if (found?.isDirectory()) walkModules(nested, holders);
      else if (found?.isSymbolicLink()) holders.links.push(nested);
    }
  }
}

/** Yarn's Plug'n'Play names its global cache relative to the project. */
function repointPlugNPlay(file: string, text: string, means: Repointing): string {
  return text.replace(/(?<="packageLocation": ")(?:\.\/)?\.\.\/[^"\n]*/g, (location) => {
    const wanted = means.destination(location);
    means.refer(/^(.*)\/[^/]+\.zip\//.exec(wanted)?.[1] ?? wanted);
    const relative = path.relative(path.dirname(file), wanted);
    return `${relative.startsWith('../') ? '' : './'}${relative}/`;
  });
}

export const nodeModules: DependencyLayout = {
  packageFolders: ['node_modules'],
  // Vite's templates have `tsc -b` keep its state in `.tmp`.
  cacheFolders: ['.astro', '.tmp', '.vite', '.vite-temp', '.vitest'],
  builds: { inCopy: /\.vite/, inTemp: /jest(_\w+)?|tsx-\w+|(node|v8)-compile-cache.*|home\/\.npm/ },
  companionsOf,
  originsOf: (folder, name) => (name === 'node_modules' ? packedOrigins(folder) : []),
  holdsPaths: /^\.pnp\.(cjs|data\.json)$/,
  visit(folder, holders) {
    const isOwn = folder.endsWith('/node_modules');
    if (isOwn) walkModules(folder, holders);
    return isOwn;
  },
  repoint(file, text, means) {
    const name = path.basename(file);
    if (name.startsWith('.pnp.')) return repointPlugNPlay(file, text, means);
    if (!name.startsWith('.pnpm-workspace-state')) return undefined;
    // pnpm installs again if a manifest or patch is newer than this, as all are in a new copy.
    const validUntil = String(Date.now() + DAY_MS);
    return means.inText(text).replace(/(?<="lastValidatedTimestamp": ?)\d+/, validUntil);
  },
};
