import { expect, test } from '@jest/globals';
import { detectStarter } from '../../src/init/detect.js';
import { workflowText } from '../../src/init/workflow-text.js';
import { matchAny } from '../../src/lib/globs.js';
import { ci, npm, projectOf, start, starterText } from '../support/starter.js';

type Files = Record<string, string>;

const job = (steps: (string | object)[], more = {}) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    jobs: { a: { ...more, steps: steps.map((run) => (typeof run === 'string' ? { run } : run)) } },
  }),
});
const lines = (files: Files) => start(files).check.map(({ run }) => run.trim().replace(/\n/g, ' '));
const NODE = npm({ test: 'jest', build: 'tsc', migrate: 'knex migrate:latest', lint: 'eslint .' });
const PYTHON = { 'requirements.txt': 'pytest', 'test_a.py': 'def test_a(): pass' };
const POSTGRES = {
  image: 'postgres:17',
  env: { POSTGRES_USER: 'shop', POSTGRES_PASSWORD: 'pw', POSTGRES_DB: 'orders' },
  ports: ['5433:5432'],
};
const ACCOUNT = { use: 'postgres', user: 'shop', password: 'pw', database: 'orders' };

test("a job's services keep their accounts, and take the variables that point at them", () => {
  const env = {
    DATABASE_URL: 'postgres://shop:pw@localhost:5433/orders',
    REDIS_HOST: 'cache',
    REDIS_PORT: '${{ job.services.cache.ports[6379] }}',
    MODE: 'test',
  };
  const services = { db: POSTGRES, cache: { image: 'valkey/valkey:8', ports: ['6379/tcp'] } };
  const { service, check } = start({ ...NODE, ...job(['npm test'], { services, env }) });
  expect(service).toMatchObject([
    { ...ACCOUNT, env: { DATABASE_URL: 'postgres://shop:pw@127.0.0.1:{port}/orders' } },
    { use: 'redis', env: { REDIS_HOST: '127.0.0.1', REDIS_PORT: '{port}' } },
  ]);
  expect(service.map(({ port }) => port)).toEqual([undefined, undefined]);
  expect(check[0].env).toEqual({ MODE: 'test' });
});

test.each<[Files, object]>([
  [{}, {}],
  [{ 'config/test.yaml': 'db:\n  port: 5433' }, { DB_PORT: 5433 }],
])('a port that the tests do not read from a variable stays fixed: %j', (files, env) => {
  const steps = job(['npm test'], { services: { db: POSTGRES }, env });
  expect(start({ ...NODE, ...files, ...steps }).service).toMatchObject([{ port: 5433 }]);
});

test.each([
  'KEY=$(openssl rand -hex 32)\necho "SECRET=$KEY" >> $GITHUB_ENV',
  'echo "SECRET=$(uuidgen)" >> "$GITHUB_ENV"',
])('a key that CI makes up gets a fixed value: %j', (step) => {
  expect(start({ ...NODE, ...job([step, 'npm test']) }).check[0].env.SECRET).toHaveLength(64);
});

test.each<[Files, string]>([
  [{ 'compose.yml': 'services: { db: { image: mongo } }' }, 'cp .env.example .env && npm test'],
  [{ 'compose.yml': 'services: { db: { image: mongo } }', '.env': '' }, 'npm test'],
  [{}, 'npm test'],
])('an application with no CI gets its example settings: %j', (files, run) => {
  expect(lines({ ...NODE, ...files, '.env.example': 'JWT_SECRET=a' })).toEqual([run]);
});

const COMPOSE = {
  'compose.yml': JSON.stringify({
    services: {
      db: { image: 'mariadb:${TAG:-11}', environment: ['MARIADB_ROOT_PASSWORD=${PASS?}'] },
      mail: { image: 'axllent/mailpit' },
      cache: { image: 'redis', profiles: ['full'] },
    },
  }),
  '.env': 'PASS=pw\nDB_URL=mysql://root:${PASS}@localhost:3306/test\nAPI_KEY=abc',
};
const MYSQL = {
  use: 'mysql',
  password: 'pw',
  env: { DB_URL: 'mysql://root:pw@127.0.0.1:{port}/test' },
};

test.each<[string[], object[]]>([
  [[], [MYSQL]],
  [['docker compose run app npm test'], [MYSQL]],
  [['docker compose up -d db mail', 'npm test'], [MYSQL]],
  [['docker compose up -d cache', 'npm test'], [{ use: 'redis' }]],
  [['npm test', 'docker compose up -d'], []],
  [['sudo systemctl start postgresql.service', 'npm test'], [{ use: 'postgres' }]],
  [
    ['docker run --rm -d -p 5432:5432 -e POSTGRES_DB=a postgis/postgis', 'npm test'],
    [{ use: 'postgres', database: 'a' }],
  ],
])('beside a Compose file, CI that runs %j gets its servers', (steps, expected) => {
  const files = { ...NODE, ...COMPOSE, ...ci(...steps) };
  expect(start(files).service).toMatchObject(expected);
  expect(starterText(files)).not.toContain('abc');
});

test('a secret reaches neither a service nor a check', () => {
  const db = { ...POSTGRES, env: { POSTGRES_PASSWORD: '${{ secrets.PW }}' } };
  const env = { DB: 'postgres://postgres:${{ secrets.PW }}@localhost:5433/a' };
  const files = { ...NODE, ...job(['npm test'], { services: { db }, env }) };
  expect(start(files).service).toMatchObject([{ use: 'postgres' }]);
  expect(starterText(files)).not.toContain('secrets');
});

test('the address of a server that is no service is left out', () => {
  const more = { services: { db: { image: 'mongo' } }, env: { DB: 'mongodb://localhost/a' } };
  expect(start({ ...NODE, ...job(['npm test'], more) }).check[0].env).toEqual({});
});

test.each<[Files, string[], string]>([
  [NODE, ['npm ci', 'npm run lint', 'npm run migrate', 'npm test'], 'npm run migrate && npm test'],
  [NODE, ['npm test', 'npm run migrate'], 'npm test'],
  [NODE, ['npm run build', 'npm test'], 'npm test'],
  [
    { ...NODE, 'a.test.js': "spawn(resolve(__dirname, './../dist/cli.js'))" },
    ['npm run build', 'npm test'],
    'npm run build && npm test',
  ],
  [
    { ...NODE, '.env.ci': '' },
    ['cp .env.ci .env', 'cp artifact/a b', 'mkdir ~/a', 'mkdir data', 'npm test'],
    'cp .env.ci .env && mkdir -p data && npm test',
  ],
  [
    PYTHON,
    ['poetry run alembic upgrade head', 'python manage.py makemigrations --check', 'pytest'],
    '. .venv/bin/activate && alembic upgrade head && .venv/bin/python -m pytest',
  ],
  [
    { ...PYTHON, 'up.sh': 'curl -O a\nMODE=a ./db migrate' },
    ['sh up.sh', 'pytest'],
    '. .venv/bin/activate && (export MODE=a && ./db migrate) && .venv/bin/python -m pytest',
  ],
  [
    { 'composer.json': '{}', 'phpunit.xml': '' },
    ['php8.1 artisan migrate', 'php8.1 vendor/bin/phpunit', 'php8.2 vendor/bin/phpunit'],
    'php artisan migrate && php vendor/bin/phpunit',
  ],
])('beside %j, the steps %j give one check', (files, steps, run) => {
  expect(lines({ ...files, ...ci(...steps) })).toEqual([run]);
});

test('tests in a folder of the project run there, after a build in a project that has none', () => {
  const { check, link, setup } = start({
    'requirements.txt': 'pytest',
    'api/test_a.py': 'def test_a(): pass',
    'web/package.json': '{"scripts":{"build":"vite build"},"dependencies":{"vite":"*"}}',
    ...job([
      { run: 'npm install && npm run build', 'working-directory': 'web' },
      { run: 'pytest', 'working-directory': 'api' },
    ]),
  });
  expect(check).toMatchObject([{ cwd: 'api' }]);
  expect(check[0].run).toMatch(/\(cd \.\.\/web && npm run build\) &&\s\.\.\/\.venv\/bin\/python/);
  expect(link).toEqual(['.venv', 'web/node_modules']);
  expect(setup[1]).toMatchObject({ run: 'npm install', cwd: 'web' });
});

test("steps that run side by side are read, and so are pip's groups", () => {
  const steps = job(['pip install --group main', { parallel: [{ run: 'pytest -x' }] }]);
  const files = { ...PYTHON, 'pyproject.toml': '[dependency-groups]\nmain = ["shop"]', ...steps };
  expect(lines(files)).toEqual(['.venv/bin/python -m pytest -x']);
  expect(start(files).setup[0].run).toMatch(/ -r requirements.txt shop\n/);
});

const member = (name: string, more = {}) => ({
  [`packages/${name}/a.test.js`]: '',
  [`packages/${name}/package.json`]: JSON.stringify({
    name,
    main: 'dist/index.js',
    scripts: { test: 'vitest run', build: 'tsc' },
    ...more,
  }),
});
const WORKSPACE = {
  'pnpm-workspace.yaml': 'packages:\n  - packages/*',
  ...member('app', { dependencies: { core: '*' } }),
  ...member('cli'),
  'packages/cli/a.js': "import '../app/a.js'",
  ...member('core'),
  'packages/core/a.js': '',
  ...member('aaa'),
};

test("a workspace's checks follow its packages, and each builds what it uses", () => {
  const scripts = npm({ test: 'pnpm -r test', build: 'turbo run build' });
  const { check } = start({ ...WORKSPACE, ...scripts, ...ci('pnpm build', 'pnpm test') });
  expect(check.find(({ name }) => name === 'packages/app tests')?.run).toBe(
    'pnpm exec turbo run build --filter=core --filter=app && pnpm --filter=app test',
  );
  expect(check.slice(1).map(({ standalone }) => standalone)).toEqual([true, true, true]);
  const calledBy = (path: string) =>
    check.filter(({ when }) => !when || matchAny(when)(path)).map(({ name }) => name.slice(9, -6));
  expect(calledBy('README.md')).toEqual(['aaa']);
  expect(calledBy('packages/cli/a.js')).toEqual(['cli']);
  expect(calledBy('packages/new/a.js')).toEqual(['aaa']);
  expect(calledBy('packages/core/a.js')).toEqual(['app', 'cli', 'core']);
  for (const path of ['pnpm-lock.yaml', '.npmrc', 'new/a.js'])
    expect(calledBy(path)).toHaveLength(4);
});

test.each([
  [{ test: 'pnpm -r test && node last.js' }],
  [{ test: 'pnpm --filter app... --filter cli test' }],
  [{ test: 'pnpm -r test', build: 'node build.js' }],
])('a workspace keeps one check where its parts would not do the same: %j', (scripts) => {
  const steps = Object.keys(scripts)
    .toSorted()
    .map((name) => `pnpm ${name}`);
  expect(start({ ...WORKSPACE, ...npm(scripts), ...ci(...steps) }).check).toHaveLength(1);
});

test('a package with no tests shares the check of one that has some', () => {
  const bare = { 'packages/new/package.json': '{"name":"new","scripts":{"test":"tsc"}}' };
  const all = lines({ ...WORKSPACE, ...bare, ...npm({ test: 'pnpm -r test' }) });
  expect(all).toHaveLength(4);
  expect(all[0]).toBe('pnpm --filter=aaa --filter=new test');
});

test('a folder that CI works out gives a check in each package there', () => {
  const step = { run: 'pnpm test', 'working-directory': 'packages/${{ inputs.name }}' };
  const files = { ...WORKSPACE, ...npm({}), ...job([step]) };
  expect(start(files).check.map(({ cwd }) => cwd.slice(9))).toEqual(['aaa', 'app', 'cli', 'core']);
  expect(starterText(files)).not.toContain('no check does');
});

test("a package's check first builds the packages that it uses and that an install builds", () => {
  const scripts = { test: 'vitest run', build: 'tsc', prepare: 'pnpm run build' };
  const step = { run: 'pnpm test', 'working-directory': 'packages/app' };
  const files = { ...WORKSPACE, ...npm({}), ...member('core', { scripts }), ...job([step]) };
  expect(lines(files)).toEqual([
    expect.stringMatching(/^\(cd \.\.\/core && pnpm run build\) && .*pnpm test$/),
  ]);
});

test.each([
  [['npm run build'], 'npm run build && cp -r dist site && npm test'],
  [[], 'npm test'],
])('a step that copies a build is kept only after that build: %j', (build, run) => {
  const steps = job([...build, 'cp -r dist site', 'cp coverage/a.json site', 'npm test']);
  expect(lines({ ...NODE, ...steps })).toEqual([run]);
});

const browserApp = (config: string) => ({
  ...npm(
    { test: 'jest', build: 'vite build', e2e: 'playwright test' },
    { devDependencies: { '@playwright/test': '*' } },
  ),
  'playwright.config.ts': config,
  ...ci('npm test', 'npx playwright install --with-deps chromium', 'npm run build', 'npm run e2e'),
});

test('a browser suite that starts its own server gets a check, and its browser', () => {
  const { check, setup } = start(browserApp('({ use: { baseURL }, webServer })'));
  expect(check[1]).toMatchObject({ name: 'browser tests', run: 'npm run build && npm run e2e' });
  expect(setup[1].run).toBe('npx --no -- playwright install chromium');
});

test('a browser suite that needs a running site is only listed', () => {
  const files = browserApp('({ use: { baseURL },\n// webServer\n})');
  expect(lines(files)).toEqual(['npm test']);
  expect(starterText(files)).toMatch(/^# +npm run e2e .*needs a site/m);
});

test('a browser suite whose script starts the site beside it gets a check', () => {
  const e2e = 'concurrently -k -s first "vite preview" "playwright test"';
  const files = { ...browserApp('({ use: { baseURL } })'), ...npm({ test: 'jest', e2e }) };
  expect(lines(files)[1]).toContain('npm run e2e');
});

test('a benchmark in the folder of tests gets no check', () => {
  const steps = ci('npm test', 'node test/benchmark.js', 'node test/smoke.js');
  expect(lines({ ...NODE, ...steps })).toEqual(['npm test', 'node test/smoke.js']);
});

test.each([
  ['c8 --reporter=lcov npm test', ['npm run cover']],
  ['c8 npm test -- test/a.js', ['npm test', 'npm run cover']],
])('a suite that CI also runs as `%s` gets %j', (cover, expected) => {
  const files = { ...npm({ test: 'mocha', cover }), ...ci('npm test', 'npm run cover') };
  expect(lines(files)).toEqual(expected);
});

test.each<[Files, string | undefined, RegExp]>([
  [NODE, undefined, /runs-on: macos-latest[^]*run: brew install postgresql@/],
  [NODE, 'ubuntu-24.04', /update \|\| true; sudo apt-get install -y postgresql\n/],
  [browserApp(''), undefined, /runs-on: ubuntu-latest/],
])('the gate installs the servers, on Ubuntu for browsers: %#', (files, runner, expected) => {
  const project = projectOf({ ...files, ...job(['npm test'], { services: { db: POSTGRES } }) });
  const text = workflowText(project, detectStarter(project), 'main', { action: 'a/b@v1', runner });
  expect(text).toMatch(expected);
});
