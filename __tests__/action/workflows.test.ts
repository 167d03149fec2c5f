import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { parseCheckFile } from '../../src/config/parse.js';
import { followUpWorkflows } from '../../src/init/workflow-text.js';
import { cli } from '../support/cli.js';
import { type Files, PROJECT } from '../support/folders.js';
import { MANIFEST } from '../support/github-action.js';
import { evaluate } from '../support/github-expressions.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const read = (file: string) => readFileSync(path.join(PROJECT, file), 'utf8');
const example = (name: string) => read(`examples/workflows/${name}`);
const workflowsIn = (folder: string) =>
  readdirSync(path.join(PROJECT, folder))
    .filter((name) => name.endsWith('.yml'))
    .map((name) => `${folder}/${name}`);
const EXAMPLES = workflowsIn('examples/workflows');

test('the README shows the example workflow, and the page links to every example', () => {
  expect(read('README.md')).toContain(example('countercheck.yml'));
  for (const file of EXAMPLES) expect(read('docs/github.md')).toContain(`(../${file})`);
});

test("the database example's check file is valid, and has a service in place of the network", () => {
  const file = parseCheckFile(Buffer.from(example('database.checks.toml')), 'the example');
  expect(file.check).toMatchObject([{ network: false, services: [{ use: 'postgres' }] }]);
});

const FOLLOW_UP = parse(followUpWorkflows('OWNER/countercheck@v1')[1][1]);

test('the workflows that get a write token for any pull request check nothing out', () => {
  for (const { jobs } of [parse(example('accept.yml')), FOLLOW_UP]) {
    expect(jobs.rerun.steps).toEqual([
      {
        name: expect.any(String),
        id: 'rerun',
        env: expect.any(Object),
        run: expect.not.stringContaining('${{'),
      },
      {
        if: 'steps.rerun.outputs.run',
        uses: 'OWNER/countercheck@v1',
        with: { 'relay-run': '${{ steps.rerun.outputs.run }}' },
      },
    ]);
    expect(JSON.stringify(jobs.rerun.steps)).not.toContain('comment.body');
  }
  const relay = parse(example('fork-comment.yml'));
  expect(relay.jobs.comment.steps).toEqual([{ uses: 'OWNER/countercheck@v1' }]);
  expect(relay.on.workflow_run.workflows).toEqual([parse(example('countercheck.yml')).name]);
});

test('the accept and fork examples are parts of the follow-up that init writes', () => {
  const { permissions, jobs } = parse(example('fork-comment.yml'));
  expect({ ...jobs.comment, permissions }).toEqual(FOLLOW_UP.jobs.comment);
  const script = (workflow: typeof FOLLOW_UP) => workflow.jobs.rerun.steps[0].run;
  expect(script(parse(example('accept.yml')))).toBe(script(FOLLOW_UP));
});

test.each(['countercheck.yml', 'ubuntu.yml', 'database.yml', 'attest.yml', 'shards.yml'])(
  '%s judges a retargeted or queued pull request again',
  (name) => {
    const { on } = parse(example(name));
    expect(on.pull_request.types).toContain('edited');
    expect(on).toHaveProperty('merge_group');
  },
);

// A group holds one running and one pending run, so any run that shares one can be cancelled.
test.each(['countercheck.yml', 'ubuntu.yml', 'database.yml', 'shards.yml'])(
  'in %s a push cancels the runs of earlier pushes, and no run on the same commit shares its group',
  (name) => {
    const { concurrency } = parse(example(name));
    const pull_request = { number: 7 };
    const start = (event: object, run_id: number, run_attempt = '1') => {
      const github = { workflow: 'Countercheck', sha: 'a', event, run_id, run_attempt };
      const cancels = evaluate(concurrency['cancel-in-progress'], github);
      return { group: evaluate(concurrency.group, github), cancels };
    };
    const sameCommit = [
      ...['opened', 'edited', 'edited', 'reopened'].map((action) => ({ action, pull_request })),
      { action: 'checks_requested' },
      {},
    ].map((event, id) => start(event, 50 + id));
    expect(new Set(sameCommit.map(({ group }) => group)).size).toBe(sameCommit.length);
    const push = start({ action: 'synchronize', pull_request }, 100);
    expect(push).toEqual({ group: sameCommit[0].group, cancels: 'true' });
    const rerun = start({ action: 'synchronize', pull_request }, 99, '2');
    expect(rerun.group).not.toBe(push.group);
  },
);

describeWith(['actionlint'], 'actionlint', () => {
  function lint(workflows: string[]) {
    // As a local action, action.yml is checked too, and each workflow's inputs against it.
    const files = workflows.flatMap((text, index) => [
      [`.github/workflows/published-${index}.yml`, text],
      [`.github/workflows/local-${index}.yml`, text.replaceAll('OWNER/countercheck@v1', './')],
    ]);
    const action = { 'action.yml': read('action.yml'), [MANIFEST.runs.main]: '' };
    const repo = createRepository({ ...action, ...Object.fromEntries(files) });
    return spawnSync('actionlint', { cwd: repo.root, encoding: 'utf8' });
  }

  test.each([...EXAMPLES, ...workflowsIn('.github/workflows')])('passes %s', (file) => {
    expect(lint([read(file)])).toMatchObject({ stdout: '', status: 0 });
  });

  const scripts = { test: 'node --test' };
  test.each<[string, string[], Files, string[]]>([
    [
      'pnpm, Go, Maven, submodules and LFS',
      ['--github'],
      {
        'package.json': JSON.stringify({ scripts, packageManager: 'pnpm@9.1.0' }),
        'go.mod': 'module shop\n\ngo 1.19\n',
        'shop_test.go': 'package shop\n',
        'pom.xml': '<project/>',
        '.gitmodules': '',
        '.gitattributes': '*.bin filter=lfs',
      },
      ['pnpm@9.1.0', 'setup-go', 'setup-java', 'submodules', 'lfs'],
    ],
    [
      'Yarn, uv and Cargo on Ubuntu',
      ['--runner', 'ubuntu-latest'],
      {
        'package.json': JSON.stringify({ scripts }),
        'yarn.lock': '',
        'pyproject.toml': '[project]\nname = "shop"\n',
        'uv.lock': '',
        'tests/test_shop.py': 'def test_shop(): pass\n',
        'Cargo.toml': '[package]\nname = "shop"\n',
      },
      ['corepack', 'setup-python', 'setup-uv', 'ubuntu-latest'],
    ],
  ])('passes all that init writes for %s', async (_name, options, files, tools) => {
    const repo = createRepository(files);
    await cli(repo, ['init', ...options]);
    const written = repo.sh('ls .github/workflows/*').split('\n');
    expect(written).toHaveLength(3);
    for (const tool of tools)
      expect(repo.read('.github/workflows/countercheck.yml')).toContain(tool);
    expect(lint(written.map((file) => repo.read(file)))).toMatchObject({ stdout: '', status: 0 });
  });
});
