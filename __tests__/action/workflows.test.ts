import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PROJECT } from '../support/folders.js';
import { MANIFEST } from '../support/github-action.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const read = (file: string) => readFileSync(path.join(PROJECT, file), 'utf8');

test("the Action's page shows the example workflow, and every input and output", () => {
  const page = read('docs/action.md');
  expect(page).toContain(read('examples/workflows/countercheck.yml'));
  for (const name of Object.keys({ ...MANIFEST.inputs, ...MANIFEST.outputs })) {
    expect(page).toContain(`| \`${name}\` `);
  }
});

describeWith(['actionlint'], 'example workflows', () => {
  test.each(readdirSync(path.join(PROJECT, 'examples/workflows')))('%s passes', (name) => {
    // As a local action, action.yml is checked too, and the workflow's inputs against it.
    const workflow = read(`examples/workflows/${name}`);
    const repo = createRepository({
      'action.yml': read('action.yml'),
      [MANIFEST.runs.main]: '',
      '.github/workflows/published.yml': workflow,
      '.github/workflows/local.yml': workflow.replaceAll('OWNER/countercheck@v1', './'),
    });
    const lint = spawnSync('actionlint', { cwd: repo.root, encoding: 'utf8' });
    expect(lint).toMatchObject({ stdout: '', status: 0 });
  });
});
