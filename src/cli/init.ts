import type { Command } from 'commander';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CHECK_FILE_PATH } from '../core/check-file/schema.js';
import { CountercheckError } from '../core/errors.js';
import { findRoot } from '../git/repository.js';
import { print } from './terminal.js';

const STARTERS = [
  { marker: 'package.json', run: 'npm test', link: ['node_modules'] },
  { marker: 'go.mod', run: 'go test ./...', link: [] },
  { marker: 'Cargo.toml', run: 'cargo test', link: [] },
  { marker: 'pyproject.toml', run: 'python3 -m pytest -q', link: [] },
];
const FALLBACK = { run: 'python3 -m unittest -q', link: [] };

export function addInit(program: Command): void {
  program.command('init').description(`write a first ${CHECK_FILE_PATH}`).action(init);
}

function init(): void {
  const root = findRoot('.');
  const file = path.join(root, CHECK_FILE_PATH);
  if (existsSync(file)) {
    throw new CountercheckError(
      'file_exists',
      `${CHECK_FILE_PATH} exists already. Edit it, or delete it first.`,
    );
  }
  const has = (name: string): boolean => existsSync(path.join(root, name));
  const { run, link } = STARTERS.find(({ marker }) => has(marker)) ?? FALLBACK;
  const tests = ['test', 'tests', '__tests__'].filter(has).map((folder) => `${folder}/**`);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(
    file,
    `# Taken from the base before the checks run.\nprotected = ${JSON.stringify(tests)}\n# Ignored dependency folders that checks can see.\nlink = ${JSON.stringify(link)}\n\n[[check]]\nname = "tests"\nrun = "${run}"\n`,
  );
  print(
    `Wrote ${CHECK_FILE_PATH}, which runs \`${run}\`. Read it, commit it, then run \`countercheck verify\`.\n`,
  );
}
