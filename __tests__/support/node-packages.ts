import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { type Files, PROJECT } from './folders.js';
import { createRepository } from './repository.js';

const PACKAGES = path.join(PROJECT, '__tests__/packages');

/** The top-level folders of node_modules that `runners` need, by the lock file. */
function foldersOf(runners: string[], locked: Record<string, any>) {
  const needed = new Set(runners.map((runner) => `node_modules/${runner}`));
  for (const folder of needed) {
    const { dependencies, optionalDependencies, peerDependencies = {} } = locked[folder];
    const peers = Object.keys(peerDependencies).filter(
      (name) => !locked[folder].peerDependenciesMeta?.[name]?.optional,
    );
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
      if (locked[`node_modules/${name}`]) needed.add(`node_modules/${name}`);
    }
    for (const nested of Object.keys(locked)) {
      if (nested.startsWith(`${folder}/node_modules/`)) needed.add(nested);
    }
  }
  return [...needed].filter((folder) => !folder.includes('/node_modules/'));
}

/** Gives `root` a node_modules with only these runners, since every stage copies it. */
export function installRunner(root: string, ...names: string[]) {
  // A name such as `newest/vitest` is from that folder's packages.
  const cwd = path.join(PACKAGES, /^(oldest|newest)\//.exec(names[0])?.[1] ?? '');
  const runners = names.map((name) => name.replace(/^(oldest|newest)\//, ''));
  const { packages } = JSON.parse(readFileSync(path.join(cwd, 'package-lock.json'), 'utf8'));
  // Other platforms' builds are in the lock file but not on disk.
  const copy = 'ls -d "$@" 2>/dev/null | tar -cf - -T - | tar -xf - -C "$0"';
  execFileSync('sh', ['-c', copy, root, ...foldersOf(runners, packages)], { cwd });
  mkdirSync(path.join(root, 'node_modules/.bin'));
  for (const runner of runners) {
    // An old version is installed under an alias, such as `mocha-6`.
    const { name = runner, bin } = packages[`node_modules/${runner}`];
    renameSync(path.join(root, 'node_modules', runner), path.join(root, 'node_modules', name));
    const command = name === '@playwright/test' ? 'playwright' : name;
    const program = bin?.[command];
    if (program)
      symlinkSync(path.join('..', name, program), path.join(root, 'node_modules/.bin', command));
  }
}

/** A committed project whose one check is `npm test`, which runs `script`. */
export function createNodeProject(
  script: string,
  files: Files,
  ...packages: (string | undefined)[]
) {
  const runners = packages.filter((name) => name !== undefined);
  const link = runners.length > 0 ? 'link = ["node_modules"]\n' : '';
  const repo = createRepository({
    '.countercheck/checks.toml': `protected = ["**/test/**"]\n${link}\n[[check]]\nname = "tests"\nrun = "npm test"\n`,
    '.gitignore': 'node_modules/\n',
    'package.json': JSON.stringify({ private: true, scripts: { test: script } }),
    ...files,
  });
  if (link) installRunner(repo.root, ...runners);
  return repo;
}
