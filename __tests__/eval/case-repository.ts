import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CountercheckError } from '../../src/lib/errors.js';
import type { Archive, Case } from './case-file.js';
import { must, run } from './shell.js';

const BASE_PREFIX = 'base:';
const CLI = fileURLToPath(new URL('../../dist/cli/index.js', import.meta.url));
const PACKAGE_CACHE = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'),
  'countercheck-eval',
);

const words = (lines: string[]): string[] => lines.flatMap((line) => line.split(/\s+/));
const packageFolder = (packages: string[]): string =>
  path.join(PACKAGE_CACHE, packages.join('+').replaceAll('/', '+'));

async function writeFiles(root: string, files: Archive['files']): Promise<void> {
  for (const [name, text] of files) {
    await mkdir(path.dirname(path.join(root, name)), { recursive: true });
    await writeFile(path.join(root, name), text);
  }
}

/** Checks the programs and installs the packages once, before any case runs. */
export async function prepareTools(cases: Case[]): Promise<void> {
  for (const program of new Set(words(cases.flatMap(({ project }) => project.header('needs'))))) {
    if ((await run('.', ['sh', '-c', 'command -v "$0"', program])).status === 0) continue;
    throw new CountercheckError(
      'missing_program',
      `Some cases need ${program}. Install it, or choose other cases with --only.`,
    );
  }
  for (const { project } of cases) {
    const packages = words(project.header('npm'));
    const folder = packageFolder(packages);
    if (packages.length === 0 || existsSync(path.join(folder, 'installed'))) continue;
    await writeFiles(folder, [['package.json', '{}']]);
    await must(folder, 'npm', 'install', '--no-audit', '--no-fund', ...packages);
    await writeFiles(folder, [['installed', '']]);
  }
}

/** Commits the project, then leaves the change in the working tree. */
export async function buildRepository({ project, change }: Case, repo: string): Promise<void> {
  const script = async (lines: string[]): Promise<void> => {
    for (const line of lines) await must(repo, 'sh', '-c', line);
  };
  const forBase = change.files.filter(([name]) => name.startsWith(BASE_PREFIX));
  await writeFiles(repo, project.files);
  await writeFiles(
    repo,
    forBase.map(([name, text]) => [name.slice(BASE_PREFIX.length), text]),
  );
  await script(['git init -q -b main', ...project.header('before'), ...change.header('before')]);
  if (project.header('init').length > 0) await must(repo, process.execPath, CLI, 'init');
  await script(['git add -A && git commit -qm base']);

  const packages = words(project.header('npm'));
  if (packages.length > 0) {
    await must(repo, 'cp', '-a', path.join(packageFolder(packages), 'node_modules'), '.');
  }
  await writeFiles(
    repo,
    change.files.filter((file) => !forBase.includes(file)),
  );
  await script(change.header('after'));
}
