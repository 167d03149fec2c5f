import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { parseCheckFile } from '../../src/config/parse.js';
import { PROJECT } from '../support/folders.js';
import { MANIFEST } from '../support/github-action.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const read = (file: string) => readFileSync(path.join(PROJECT, file), 'utf8');
const example = (name: string) => read(`examples/workflows/${name}`);
const workflowsIn = (folder: string) =>
  readdirSync(path.join(PROJECT, folder))
    .filter((name) => name.endsWith('.yml'))
    .map((name) => `${folder}/${name}`);
const EXAMPLES = workflowsIn('examples/workflows');

test("the Action's page shows the example workflow, and every input and output", () => {
  const page = read('docs/action.md');
  expect(page).toContain(read('examples/workflows/countercheck.yml'));
  for (const name of Object.keys({ ...MANIFEST.inputs, ...MANIFEST.outputs })) {
    expect(page).toContain(`| \`${name}\` `);
  }
});

test('the README shows the example workflow, and the page links to every example', () => {
  expect(read('README.md')).toContain(example('countercheck.yml'));
  for (const file of EXAMPLES) expect(read('docs/action.md')).toContain(`(../${file})`);
});

test("the database example's check file is valid and opens the network", () => {
  const file = parseCheckFile(Buffer.from(example('database.checks.toml')), 'the example');
  expect(file.check).toMatchObject([{ network: true }]);
});

test('the workflows that get a write token for any pull request check nothing out', () => {
  const [accept, relay] = [example('accept.yml'), example('fork-comment.yml')];
  expect(parse(accept).jobs.rerun.steps).toEqual([
    { name: expect.any(String), env: expect.any(Object), run: expect.not.stringContaining('${{') },
  ]);
  expect(JSON.stringify(parse(accept).jobs.rerun.steps)).not.toContain('comment.body');
  expect(parse(relay).jobs.comment.steps).toEqual([{ uses: 'OWNER/countercheck@v1' }]);
  expect(parse(relay).on.workflow_run.workflows).toEqual([parse(example('countercheck.yml')).name]);
});

describeWith(['actionlint'], 'workflows', () => {
  test.each([...EXAMPLES, ...workflowsIn('.github/workflows')])('%s passes', (file) => {
    // As a local action, action.yml is checked too, and the workflow's inputs against it.
    const workflow = read(file);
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
