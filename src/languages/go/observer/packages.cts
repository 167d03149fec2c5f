import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { attempt } from '../../shared/observer/relay.cjs';
import type { Command } from './arguments.cjs';

// Go's build cache knows a package by its folder, and every copy has another. Only the packages from
// outside the copy are therefore worth building in advance.
// Go lets no stranger import these. They are built for the packages that use them.
const PRIVATE = /(^|\/)(internal|vendor)(\/|$)/;

/** The arguments that build and vet, under the command's own flags, all that its tests import from outside. */
export function buildDependencies(program: string, command: Command, root: string): string[] {
  const imports = goList(program, command, '{{.ImportPath}}\t{{.Dir}}', ['-deps', '-test'])
    .filter(([, folder]) => folder && !`${folder}/`.startsWith(`${root}/`))
    // A name with a space is a variant that is built against the project's own tests.
    .filter(([name = '']) => !PRIVATE.test(name) && !name.includes(' '))
    .map(([name]) => `import _ ${JSON.stringify(name)}\n`);
  const file = path.join(mkdtempSync(path.join(tmpdir(), 'imports-')), 'imports_test.go');
  writeFileSync(file, `package imports\n${imports.join('')}`);
  return [...command.head, '-exec=true', '-count=1', file, ...command.tail];
}

/** For each import path, in the order that go prints them: its tests' names, with their files. */
export type Packages = Map<string, Map<string, string>>;

const FORMAT =
  '{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}';
const CHOOSE_FILES = ['C', 'tags', 'mod', 'modfile', 'overlay', 'race', 'msan', 'asan'];
const DECLARATION = /\bfunc\s+((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\s*\(/gu;

export function askGo(program: string, args: string[]): string {
  const options = { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 } as const;
  return spawnSync(program, args, options).stdout || '';
}

/** The fields of each line that `go list` prints for the command's packages. */
export function goList(
  program: string,
  command: Command,
  format: string,
  more: readonly string[] = [],
): string[][] {
  const flags = CHOOSE_FILES.filter((name) => command.flags.has(name)).map(
    (name) => `-${name}=${command.flags.get(name) ?? ''}`,
  );
  const args = ['list', ...flags, ...more, '-e', '-f', format, ...command.packages];
  const lines = askGo(program, args).split('\n').filter(Boolean);
  return lines.map((line) => line.split('\t'));
}

export function listPackages(program: string, command: Command, root: string): Packages {
  const packages: Packages = new Map();
  for (const [importPath = '', folder = '', ...names] of goList(program, command, FORMAT)) {
    const tests = new Map<string, string>();
    for (const file of names.map((name) => path.join(folder, name))) {
      const source = attempt(() => readFileSync(file, 'utf8')) ?? '';
      for (const [, test = ''] of source.matchAll(DECLARATION)) {
        if (!tests.has(test)) tests.set(test, path.relative(root, file));
      }
    }
    packages.set(importPath, tests);
  }
  return packages;
}
