import { expect, test } from '@jest/globals';
import { ci, npm, runs, start, starterText } from '../support/starter.js';

const SCRIPTS = { test: 'jest', migrate: 'knex migrate:latest' };
const NODE = npm(SCRIPTS);
const job = (keys: object) => ({
  '.github/workflows/ci.yml': JSON.stringify({ jobs: { a: keys } }),
});
const lines = (files: Record<string, string>) =>
  runs(start(files).check).map((run) => run.trim().replace(/\n/g, ' '));

test.each([
  'heroku run rails db:migrate -a shop',
  'kubectl delete job db-migrate',
  'ssh shop "cd app && npm run db:migrate"',
  'npx supabase db push',
  'npx wrangler d1 migrations apply shop --remote',
  'psql -h db.shop.io -c "drop schema public cascade"',
  'npx knex migrate:latest --connection postgres://app:pw@10.0.0.5/shop',
  'npm run generate',
])('`%s` does not prepare the tests', (step) => {
  const project = npm({ ...SCRIPTS, generate: 'orval && git push' });

  expect(lines({ ...project, ...ci(step, 'npm test') })).toEqual(['npm test']);
});

test.each([
  'npx prisma migrate deploy',
  'npx prisma db push',
  'npx wrangler d1 migrations apply shop --local',
  'psql -h 127.0.0.1 -f schema.sql',
  'psql postgres://first.last:pw@localhost/shop -f schema.sql',
])('`%s` prepares the tests', (step) => {
  expect(lines({ ...NODE, ...ci(step, 'npm test') })).toEqual([`${step} && npm test`]);
});

test.each([
  ['npm run ci', npm({ ...SCRIPTS, ci: 'jest && npm publish' })],
  ['npx turbo run test deploy', {}],
  ['make test ship', { Makefile: 'test:\n\tnpx jest\nship:\n\trsync -a --delete . shop:/app\n' }],
  ['./ci.sh', { 'ci.sh': '#!/bin/sh\nnpx jest\nnode scripts/deploy.js\n' }],
])('of `%s`, which also deploys, only the tests become a check', (step, files) => {
  expect(lines({ ...NODE, ...files, ...ci(step) })).toEqual([
    expect.stringMatching(/^(npm test|npx --no -- jest)$/),
  ]);
});

test('a script that only tries a release, or tests the code that deploys, runs whole', () => {
  const project = npm({ ...SCRIPTS, ci: 'jest deploy -t "(ssh or scp)" && npm publish --dry-run' });

  expect(lines({ ...project, ...ci('npm run ci') })).toEqual(['npm run ci']);
});

test("the address of another machine's database is left out, and a made-up one is kept", () => {
  const kept = { OTHER_URL: 'mysql://db.example.com/a', DB: 'Host=localhost' };
  const env = {
    DATABASE_URL: 'postgres://app:pw@db.shop.io/shop',
    PGHOST: 'db.shop.io',
    ConnectionStrings__Main: 'Server=tcp:shop.io,1433;Password=pw',
    ...kept,
  };
  const run = 'export REDIS_URL=$(heroku config:get REDIS_URL -a shop)\nnpm run migrate\nnpm test';
  const files = { ...NODE, ...job({ env, steps: [{ run }] }) };

  expect(starterText(files)).not.toContain('shop');
  expect(start(files).check).toMatchObject([{ env: kept }]);
});

test.each([
  [{ include: '${{ fromJSON(needs.plan.outputs.rows) }}' }, 'matrix.kind'],
  [{ row: '${{ fromJSON(needs.plan.outputs.rows) }}' }, 'matrix.row.kind'],
])('a step of the computed matrix %j may run', (matrix, name) => {
  const steps = [{ run: 'npm test' }, { run: 'npm run test:api', if: `${name} == 'api'` }];
  const project = npm({ ...SCRIPTS, 'test:api': 'jest -c api.json' });

  expect(lines({ ...project, ...job({ strategy: { matrix }, steps }) })).toEqual([
    'npm test',
    'npm run test:api',
  ]);
});
