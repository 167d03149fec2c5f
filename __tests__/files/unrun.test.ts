import { expect, test } from '@jest/globals';
import { findUnrunSteps } from '../../src/files/ci/unrun.js';
import { ci, npm, projectOf } from '../support/starter.js';

type Files = Record<string, string>;

const manifest = (name: string, scripts: object) => JSON.stringify({ name, scripts });
const WEB = {
  ...npm({ test: 'jest', ci: 'npm test', e2e: 'cypress run', api: 'jest -c api/jest.json' }),
  'api/jest.json': '{}',
};
const WORKSPACE = {
  ...npm({ test: 'turbo run test' }),
  'pnpm-workspace.yaml': 'packages:\n  - packages/*',
  'packages/a/package.json': manifest('a', { test: 'vitest run' }),
  'packages/b/package.json': manifest('b', { test: 'vitest run' }),
};
const PYTHON = { 'tests/unit/test_a.py': '', 'tests/slow/test_b.py': '' };
const GO = { 'go.mod': '', 'tool/go.mod': '', Makefile: 'test:\n\tgo test ./...' };

test.each<[string, string, boolean, Files]>([
  ['npm run ci', 'npx jest', true, WEB],
  ['npm run e2e', 'npm test', false, WEB],
  ['npm run e2e', 'npx cypress run --quiet', true, WEB],
  ['npm run api', 'npm test', false, WEB],
  ['npm run api', 'npm run api', true, WEB],
  ['npm run e2e || true', 'npm test', true, WEB],
  ['npm test', 'pnpm -r test', true, WORKSPACE],
  ['npm test', 'pnpm --filter a test', false, WORKSPACE],
  ['npm test', '(cd packages/a && npm test) && (cd packages/b && npm test)', true, WORKSPACE],
  ['uv run pytest tests/slow', '.venv/bin/python -m pytest', true, PYTHON],
  ['pytest tests/slow', 'pytest tests/unit', false, PYTHON],
  ['tox -e py', 'python -m unittest', true, PYTHON],
  ['make test', 'go test -race ./...', true, GO],
  ['cd tool && go test ./...', 'go test ./...', false, GO],
  ['bin/rails test:system', 'bin/rails test', false, {}],
  ['./test/smoke.sh', 'sh test/smoke.sh', true, { 'test/smoke.sh': './a' }],
  ['./test/smoke.sh', 'pytest', false, { 'test/smoke.sh': './a' }],
])('the step `%s` is run by the check `%s`: %s', (step, run, isRun, files) => {
  expect(findUnrunSteps(projectOf({ ...files, ...ci(step) }), [{ run }])).toHaveLength(+!isRun);
});

test('shards are one step, and a folder that CI works out stands for each project there', () => {
  const steps = [
    { run: 'pytest --shard=${{ matrix.n }}/2', 'working-directory': 'src/${{ inputs.name }}' },
  ];
  const job = { strategy: { matrix: { n: [1, 2] } }, steps };
  const files = {
    '.github/workflows/a.yml': JSON.stringify({ jobs: { job } }),
    'src/a/pyproject.toml': '',
    'src/b/pyproject.toml': '',
    'src/c/package.json': '{}',
  };
  expect(findUnrunSteps(projectOf(files), [{ run: 'pytest', cwd: 'src/a' }])).toEqual([
    { workflow: '.github/workflows/a.yml', command: 'pytest', folder: 'src/b' },
  ]);
});
