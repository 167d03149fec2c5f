// The packages of a workspace, and the commands that run a script in several of them.
import { posix } from 'node:path';
import { minimatch } from 'minimatch';
import { matchAny, parentFolders, tidyPattern } from '../../lib/globs.js';
import { literalValue, shellWord } from '../../lib/shell.js';
import type { Scripts } from '../project-rules.js';
import { type Project, subProject, within } from '../shared/starter.js';
import { type StatedCommand, type StatedScript, textOf } from '../shared/stated.js';
import { readManifest, tableAt } from '../shared/tables.js';
import { packageScripts, withHooks } from './package-scripts.js';

export interface Package {
  readonly name: string;
  readonly folder: string;
  readonly scripts: Scripts;
  /** The names of the packages that it depends on. */
  readonly needs: readonly string[];
}

const DEPENDENCY_KEYS = ['dependencies', 'devDependencies', 'peerDependencies'];

export function packagesOf(project: Project): Package[] {
  const { workspaces } = tableAt(readManifest(project, 'package.json'));
  const lists = [
    tableAt(workspaces).packages ?? workspaces,
    tableAt(readManifest(project, 'pnpm-workspace.yaml')).packages,
  ];
  const globs = lists.flat().filter((glob) => typeof glob === 'string');
  const lastMatch = (folder: string): string | undefined =>
    globs.findLast((glob) => minimatch(folder, tidyPattern(glob.replace(/^!/, ''))));
  return project.files
    .flatMap((path) => /^(.+)\/package\.json$/.exec(path)?.[1] ?? [])
    .filter((folder) => lastMatch(folder)?.startsWith('!') === false)
    .map((folder) => {
      const path = `${folder}/package.json`;
      const fields = tableAt(readManifest(project, path));
      return {
        name: typeof fields.name === 'string' ? fields.name : '',
        folder,
        scripts: packageScripts.read(project.read(path)),
        needs: DEPENDENCY_KEYS.flatMap((key) => Object.keys(tableAt(fields, key))),
      };
    });
}

/** For each tool, the words that choose every package, and the flags that choose some. */
const CHOOSERS: Record<string, { all: RegExp; some: RegExp; flag?: string }> = {
  npm: { all: /^(--workspaces|--?ws)$/, some: /^(-w|--workspace)$/, flag: '--workspace' },
  pnpm: { all: /^(-r|--recursive|recursive)$/, some: /^(-F|--filter)$/, flag: '--filter' },
  bun: { all: /^--workspaces$/, some: /^(-F|--filter)$/, flag: '--filter' },
  yarn: { all: /^workspaces$/, some: /^(workspace|--include)$/ },
  turbo: { all: /^turbo$/, some: /^(-F|--filter)$/, flag: '--filter' },
  lerna: { all: /^lerna$/, some: /^--scope$/, flag: '--scope' },
  nx: { all: /^nx$/, some: /^(-p|--projects)$/ },
};

export interface FanOut {
  /** The names of the scripts that it runs. */
  readonly scripts: readonly string[];
  /** The chosen packages that have one of them. */
  readonly packages: readonly Package[];
  /** The same command for just these packages, where the tool has a flag for that. */
  readonly only: ((packages: readonly Package[]) => string) | undefined;
}

function isChosen({ name, folder }: Package, filters: readonly string[]): boolean {
  const matches = (filter: string): boolean => {
    const glob = tidyPattern(filter.replace(/^!|\^?\.\.\.\^?|\[.*\]|^\{|\}$/g, ''));
    const names = [name, posix.basename(name), folder];
    return glob === '' || names.some((each) => minimatch(each, glob));
  };
  const wanted = filters.filter((filter) => !filter.startsWith('!'));
  const isLeftOut = filters.some((filter) => filter.startsWith('!') && matches(filter));
  return !isLeftOut && (wanted.length === 0 || wanted.some(matches));
}

/** Reads a simple command that runs scripts in the packages of a workspace. */
export function fanOutOf(words: readonly string[], project: Project): FanOut | undefined {
  const start = words.findLastIndex((word) => Object.hasOwn(CHOOSERS, word));
  const chooser = CHOOSERS[words[start] ?? ''];
  if (!chooser) return undefined;
  const end = words.includes('--', start) ? words.indexOf('--', start) : words.length;
  const own = words.slice(start, end).flatMap((word) => word.split(/(?<=^-[\w-]+)=/));
  const isFilter = (_: string, at: number): boolean => chooser.some.test(own[at - 1] ?? '');
  const filters = own.filter(isFilter).map((word) => literalValue(word) ?? '');
  if (filters.length === 0 && !own.some((word) => chooser.all.test(word))) return undefined;
  const all = packagesOf(project);
  const chooses = (word: string, at: number): boolean =>
    isFilter(word, at) || chooser.some.test(word) || chooser.all.test(word);
  const rest = own.filter((word, at) => at > 0 && !chooses(word, at));
  const scripts = rest.filter((word) => all.some((each) => each.scripts.has(word)));
  const { flag } = chooser;
  const rootTasks = /"\/\/#/.exec(project.read('turbo.json'))?.[0] ?? '';
  const typed = words
    .slice(start + 1, end)
    .filter((word, at, list) =>
      [word.replace(/=[^]*/, ''), list[at - 1] ?? ''].every((each) => !chooser.some.test(each)),
    )
    .filter((word) => !chooser.all.test(word));
  const only = (packages: readonly Package[]): string => {
    const flags = packages.map(({ name }) => `${flag ?? ''}=${shellWord(name)}`);
    // pnpm and Bun hand whatever follows a script's name to the script.
    const middle = /^(pnpm|bun)$/.test(own[0] ?? '') ? [...flags, ...typed] : [...typed, ...flags];
    return [...words.slice(0, start + 1), ...middle, ...words.slice(end)].join(' ');
  };
  return {
    scripts,
    packages: all.filter(
      (each) => isChosen(each, filters) && scripts.some((name) => each.scripts.has(name)),
    ),
    // Such filters, and tasks of the root's, reach more than the packages that were found.
    only: flag && !/\.\.\.|\[|\/\/#/.test(filters.join() + rootTasks) ? only : undefined,
  };
}

/** The package scripts that a command runs, each in its folder. */
export function scriptsRunBy(
  root: Project,
  { words, folder }: StatedCommand,
): Pick<StatedScript, 'text' | 'folder'>[] | undefined {
  const text = textOf({ words });
  const names = /\bbun test\b/.test(text) ? [] : packageScripts.calledBy(text);
  if (names.length === 0) return undefined;
  for (const home of ['', ...parentFolders(`${folder}/`)]) {
    const fanOut = fanOutOf(words, subProject(root, home));
    if (!fanOut?.packages.length) continue;
    return fanOut.packages.map((each) => ({
      text: fanOut.scripts.flatMap((name) => withHooks(name, each.scripts)).join('\n'),
      folder: within(home, each.folder),
    }));
  }
  const scripts = packageScripts.read(root.read(within(folder, 'package.json')));
  const called = [...scripts.keys()].filter(matchAny(names.map((name) => `./${name}`)));
  if (called.length === 0) return words.includes('--if-present') ? [] : undefined;
  return called.map((name) => {
    const args = words.includes(name) ? words.slice(words.indexOf(name) + 1) : [];
    const whole = [scripts.get(name), ...args.filter((word) => word !== '--')].join(' ');
    return { text: withHooks(name, new Map(scripts).set(name, whole)).join('\n'), folder };
  });
}
