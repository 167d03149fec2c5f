import { posix } from 'node:path';
import type { Check, Setup } from '../../config/schema.js';
import type { FileRules, Rewrite } from '../file-rules.js';
import type { StatedCommand } from './stated-command.js';

/** A folder of a checkout, as detection sees it. Paths are relative to that folder. */
export interface Project {
  /** Tracked and unignored files. */
  readonly files: readonly string[];
  /** Empty if the file is missing or unreadable. */
  read(path: string): string;
  /** Unlike `files`, this also sees ignored paths, such as `.venv`. */
  exists(path: string): boolean;
  isInstalled(program: string): boolean;
  /** Whether this variable names a path outside the repository. */
  pointsOutside(variable: string): boolean;
}

export type StarterSetup = Pick<Setup, 'run'> &
  Partial<Pick<Setup, 'cwd' | 'env'>> & { comment?: string };

export type StarterCheck = StarterSetup &
  Pick<Check, 'name'> &
  Partial<Pick<Check, 'tree' | 'report' | 'shell' | 'standalone' | 'when'>> & {
    /**
     * The file in which the project names this command or its tool: from the project's folder, or
     * after a slash from the root. Without one, the command is a guess.
     */
    source?: string | undefined;
    /** The arguments and variables that the project gives this command, and the check does not. */
    dropped?: readonly string[];
    /** The command of the project's that it stands for. */
    stated?: StatedCommand;
    /** The steps to run first. Their folders are from the root. */
    before?: readonly StatedCommand[];
  };

/** A workflow step that provides a toolchain. None may run the project's code. */
export type ToolStep = { uses: string; with?: Record<string, string | boolean> } | { run: string };

/** How to test one project. */
export interface Recipe {
  readonly tool: string;
  readonly checks: readonly StarterCheck[];
  readonly setup?: readonly StarterSetup[];
  readonly link?: readonly string[];
  readonly steps?: readonly ToolStep[];
  /** The command that builds it, where its tests may need that. */
  readonly build?: string | undefined;
  /** The command that puts its dependencies in reach of a script, given the way to its folder. */
  readonly activate?: ((path: string) => string) | undefined;
}

/** Matches the path of a file that the project did not write, or that is no part of its product. */
export const OTHERS_CODE =
  /(^|\/)(node_modules|vendor|third[-_]party|site-packages|\.countercheck|\.github)\//;

/** Matches the path of a manifest that marks no project of the repository's own. */
export const NO_PROJECTS =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[-_]party|examples?|samples?|templates?|docs?|bench(es|marks?)?|fuzz|(__)?(tests?|fixtures)(__)?|testdata)\//;

/** The glob for test files that are named like this one, if it has such a name. */
export function testGlobOf(path: string, globs: readonly Rewrite[]): string | undefined {
  for (const [name, shape] of OTHERS_CODE.test(path) ? [] : globs) {
    const found = name.exec(posix.basename(path))?.[0];
    if (found) return `**/${found.replace(name, shape)}`;
  }
  return undefined;
}

export function looksLikeTest(
  path: string,
  project: Project,
  { testGlobs, doubtfulTests }: Pick<FileRules, 'testGlobs' | 'doubtfulTests'>,
): boolean {
  if (!testGlobOf(path, testGlobs)) return false;
  return !doubtfulTests?.names.test(path) || doubtfulTests.text.test(project.read(path));
}

export function within(folder: string, path: string): string {
  return folder === '' ? path : `${folder}/${path}`;
}

export function subProject(project: Project, folder: string): Project {
  const prefix = within(folder, '');
  return {
    ...project,
    files: project.files.flatMap((path) =>
      path.startsWith(prefix) ? path.slice(prefix.length) : [],
    ),
    read: (path) => project.read(prefix + path),
    exists: (path) => project.exists(prefix + path),
  };
}

/**
 * The checks for a script that also lints. The base's tests may trip the linter on new code, so
 * where `lint` fails, `rest` stands in for the script. A check of `lint` alone then fails the
 * change, if it fails there too. Either way, the tests run once.
 */
export function lintAndTests(
  script: string | null,
  { lint, rest, lintsFirst }: { lint: string; rest: string; lintsFirst: boolean },
): StarterCheck[] {
  const passes = `(${lint}) >/dev/null 2>&1`;
  const whole = script && {
    comment: 'The script runs whole. Where its lint steps fail, the check above decides on them.',
    run: lintsFirst
      ? `${script} || { ! ${passes} && ${rest}; }`
      : `if ${passes}; then ${script}; else ${rest}; fi`,
  };
  return [
    { name: 'lint', run: lint, tree: 'submitted' },
    { name: 'tests', run: rest, ...(whole || {}) },
  ];
}
