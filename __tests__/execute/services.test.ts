import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { expect, test } from '@jest/globals';
import { parseCheckFile } from '../../src/config/parse.js';
import { findProgram } from '../../src/execute/services/presets.js';
import { describeHost } from '../../src/lib/host.js';
import { CLI, startCli, userEnv, verify, waitFor } from '../support/cli.js';
import { tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { CHECK_FILE, oneCheck } from '../support/shop.js';

const CLAIM = ['--claim', 'All tests pass.'];
const ECHO = `require('net').createServer((socket) => socket.end('pong ' + process.pid)).listen(process.argv[2], '127.0.0.1');`;
const ASK = `require('net').connect(process.argv[2], 'localhost').pipe(process.stdout);`;

const project = (service: string, run: string, keys = '') =>
  createRepository({
    ...oneCheck(run, keys, service && `[[service]]\n${service}\n`),
    'echo.js': ECHO,
    'ask.js': ASK,
  }).write({ 'notes.txt': 'new\n' });
const outputOf = ({ receipt }) => receipt.checks.at(-1).output_tail;

async function withHostServer(work: (port: number) => Promise<void>) {
  const server = net
    .createServer((socket) => socket.on('error', () => undefined).end('the host'))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  await work((server.address() as net.AddressInfo).port).finally(() => server.close());
}

describeWith(['sandbox', 'postgres'], 'PostgreSQL', () => {
  const LATE = "exports.late = 'days > 30';\n";
  const loansTest = (name: string, rows: string, count: number) => `
    require('node:test').test('${name}', () => {
      const sql = 'SELECT count(*) FROM (VALUES ${rows}) AS loans (days) WHERE ' + require('../loans.js').late;
      const said = require('child_process').execFileSync('psql', ['-At', process.env.DATABASE_URL, '-c', sql]);
      require('assert').equal(Number(said), ${count});
    });\n`;

  test('is new for the base, the change and each planted bug, so a migration can run every time', async () => {
    const run = `psql -v ON_ERROR_STOP=1 -c 'CREATE TABLE loans (days int)' && node --test tests/*.js`;
    const top =
      'protected = ["tests"]\n[[service]]\nuse = "postgres"\nuser = "shop"\ndatabase = "shop-test"\n';
    const repo = createRepository({
      ...oneCheck(run, '', top),
      'loans.js': LATE,
      'tests/old.js': loansTest('counts late loans', '(1), (40)', 1),
    }).write({
      'loans.js': LATE.replace('>', '>='),
      'tests/new.js': loansTest('counts the last day', '(29), (30)', 1),
    });

    const { status, receipt } = await verify(repo, ['--proof', 'full', ...CLAIM]);

    expect([status, receipt.proof.status]).toEqual([0, 'proven']);
    expect(receipt.proof.red_to_green).toEqual(['tests/new.js > counts the last day']);
    expect(receipt.checks[0].services).toEqual(['postgres']);
  });

  test('runs with no sandbox too, on a free port, and is gone afterwards', async () => {
    const repo = project('use = "postgres"', `psql -Atc 'SHOW port' -c 'SHOW data_directory'`);

    const ran = await verify(repo, ['--sandbox', 'none']);

    const [port, folder] = outputOf(ran).trim().split('\n');
    expect([ran.status, port === '5432']).toEqual([0, false]);
    expect(spawnSync('test', ['-e', folder]).status).toBe(1);
    await expect(once(net.connect(port, '127.0.0.1'), 'connect')).rejects.toThrow('ECONNREFUSED');
  });
});

describeWith(['sandbox', 'redis-server'], 'Redis', () => {
  test("the first of two keeps the usual variables, and a check's own follow it to a free port", async () => {
    const services = `use = "redis"\nuser = "shop"\npassword = "pw"\n[[service]]\nuse = "redis"\nenv = { QUEUE = "{port}" }`;
    const keys = 'env = { CACHE = "redis://localhost:6379/1", CACHE_PORT = 6379, SIZE = 6379 }';
    const run =
      'echo $REDIS_URL $QUEUE $CACHE $CACHE_PORT $SIZE && redis-cli -u $REDIS_URL acl whoami 2>/dev/null';

    const ran = await verify(project(services, run, keys), ['--sandbox', 'none']);

    expect(outputOf(ran)).toMatch(/^\S+:(?!6379\b)(\d+)\/0 (?!\1 )\d+ \S+:\1\/1 \1 6379\nshop\n$/);
  });

  test('tests that ignore its port are told so, and not to add it', async () => {
    const repo = project('use = "redis"', 'echo connect ECONNREFUSED 127.0.0.1:6379; exit 1');

    const { status, receipt } = await verify(repo, ['--sandbox', 'none']);

    expect([status, receipt.reasons[0].message]).toEqual([
      3,
      expect.stringContaining('not to the service "redis"'),
    ]);
  });
});

describeWith(['sandbox', 'redis-server'], "a machine's own server on a well-known port", () => {
  const onLinux = process.platform === 'linux' ? test : test.skip;
  // The server and Countercheck share a loopback of their own, so that no other test meets it.
  function verifyBesideServer(port: number, repo: TestRepository, mode = 'auto') {
    const apart = '--unshare-user --unshare-net --uid 0 --gid 0 --cap-add ALL --dev-bind / /';
    const script = `node echo.js ${port} >&2 & until node ask.js ${port} >/dev/null 2>&1; do :; done; "$@"; kill $!`;
    const argv = ['sh', '-c', script, 'sh', process.execPath, CLI, 'verify', '--json'];
    const options = { cwd: repo.root, env: userEnv(repo), encoding: 'utf8' as const };
    const ran = spawnSync('bwrap', [...apart.split(' '), ...argv, '--sandbox', mode], options);
    const receipt = JSON.parse(ran.stdout);
    return [receipt.reasons.map(({ code }) => code), outputOf({ receipt }).includes('pong')];
  }

  onLinux.each([
    ['', 'none', ['service_unavailable']],
    ['network = true', 'auto', ['service_unavailable']],
    ['', 'auto', []],
  ])("is not reached in a service's place with %j under --sandbox %s", (keys, mode, codes) => {
    const repo = project('use = "redis"', 'redis-cli -p 6379 echo hello', keys);

    expect(verifyBesideServer(6379, repo, mode)).toEqual([codes, false]);
  });

  onLinux('is reached through "ports", also below 1024', () => {
    const repo = project('', 'node ask.js 80', 'ports = [80]');

    expect(verifyBesideServer(80, repo)).toEqual([[], true]);
  });
});

describeWith(['sandbox', 'mysql', 'redis-server'], 'MySQL and Redis', () => {
  test('each has the account that the check file names', async () => {
    const services = `use = "mysql"\nuser = "shop"\npassword = "s$cret"\ndatabase = "orders"\n[[service]]\nuse = "redis"`;
    const run = `mysql --no-defaults -ushop '-ps$cret' -Ne 'SELECT database()' orders && redis-cli -u "$REDIS_URL" incr visits && echo "$DATABASE_URL"`;

    const ran = await verify(project(services, run));

    expect(outputOf(ran)).toMatch(/orders\n1\nmysql:\/\/shop:s%24cret@127.0.0.1:\d+\/orders\n$/);
    expect(ran.status).toBe(0);
  });
});

describeWith(['sandbox'], 'any other server', () => {
  const echo =
    'name = "echo"\nrun = "node echo.js {port}"\nenv = { ECHO = "{port}", WHO = "service" }';

  test("gives the checks its variables, but for those that a check sets, and each run's id is new", async () => {
    const run = 'node ask.js "$ECHO" && echo " $WHO $COUNTERCHECK_RUN_ID"';
    const repo = project(
      echo,
      run,
      `env = { WHO = "check" }\n[[check]]\nname = "second"\nrun = '${run}'`,
    );

    const { status, receipt } = await verify(repo);

    const [first, second] = receipt.checks.slice(-2).map((it) => it.output_tail.trim().split(' '));
    expect([status, first[0], first[2], second[2]]).toEqual([0, 'pong', 'check', 'service']);
    expect(first[3]).not.toBe(second[3]);
  });

  test.each([
    ['is missing', 'run = "no-such-server {port}"', /is not installed/, /no-such-server/],
    ['ends', 'run = "echo disk is full; exit 3"', /ended before it was up/, /disk is full/],
    ['never listens', 'run = "echo waiting; sleep 60"\ntimeout_secs = 1', /after 1 s/, /waiting/],
  ])('one that %s blames nobody, and shows its log', async (_, keys, sentence, log) => {
    const ran = await verify(project(`name = "search"\n${keys}`, 'true'), CLAIM);

    expect([ran.status, ran.receipt.claim.status]).toEqual([3, 'unchecked']);
    expect(ran.codes).toEqual(['service_unavailable']);
    expect(ran.receipt.reasons[0].message).toMatch(sentence);
    expect(outputOf(ran)).toMatch(log);
  });

  test('a check that fails beside a healthy one still fails', async () => {
    const ran = await verify(project(echo, 'test ! -e notes.txt'));

    expect([ran.status, ran.codes]).toEqual([2, ['check_failed']]);
  });

  test('one that was not up for the base is no failure of the base', async () => {
    const ran = await verify(
      project('name = "echo"\nrun = "test -e notes.txt && node echo.js {port}"', 'false'),
    );

    expect([ran.status, ran.receipt.reasons[0].message]).toEqual([
      2,
      expect.not.stringContaining('base'),
    ]);
  });

  test("a fixed port that the host's own server has is refused, not shared", () =>
    withHostServer(async (port) => {
      const repo = project(`${echo}\nport = ${port}`, 'node ask.js "$ECHO"');

      const ran = await verify(repo, ['--sandbox', 'none']);

      expect(ran.receipt.reasons[0].message).toContain(`another program has port ${port}`);
      expect(outputOf(ran)).not.toContain('the host');
    }));

  test.each([
    ['auto', 'a time-out'],
    ['auto', 'kill -9'],
    ['none', 'kill -9'],
  ])('under --sandbox %s it is stopped after %s', async (mode, ending) => {
    const folder = tempFolder();
    const service = `name = "echo"\nrun = "node echo.js {port} ${folder}"`;
    const keys = `writes = ["${folder}"]\ntimeout_secs = ${ending === 'a time-out' ? 3 : 600}`;
    const repo = project(service, `echo up > ${folder}/up; sleep 600`, keys);
    repo
      .write({ [CHECK_FILE]: `baseline = false\n${readFileSync(`${repo.root}/${CHECK_FILE}`)}` })
      .commit();
    const isRunning = () =>
      spawnSync('pgrep', ['-f', `node echo.js [0-9]+ ${folder}`]).status === 0;

    const { child, done } = startCli(repo, ['verify', '--sandbox', mode]);
    await waitFor(isRunning);
    if (ending === 'kill -9') child.kill('SIGKILL');
    await done;

    await waitFor(() => !isRunning());
    expect(isRunning()).toBe(false);
  });
});

describeWith(['sandbox'], 'ports', () => {
  test("reaches that server of the host's, and plants no bug there", () =>
    withHostServer(async (port) => {
      const repo = project(
        '',
        `node ask.js ${port} && node --test sum.test.js`,
        `ports = [${port}]`,
      );
      const sumTest =
        "require('node:test').test('sums', () => require('assert').equal(require('./sum.js')(1, 2), 3));";
      repo.write({ 'sum.js': 'module.exports = () => 3;\n', 'sum.test.js': sumTest }).commit();
      repo.write({ 'sum.js': 'module.exports = (a, b) => a + b;\n' });

      const ran = await verify(repo, ['--proof', 'full']);

      expect([ran.status, outputOf(ran).slice(0, 8)]).toEqual([0, 'the host']);
      expect(ran.receipt.checks.at(-1)).toMatchObject({ ports: [port], network: false });
      expect(JSON.stringify(ran.receipt.proof.not_measured)).toContain('allow_side_effects');
    }));

  (process.platform === 'linux' ? test : test.skip)('leaves every other port shut', () =>
    withHostServer((open) =>
      withHostServer(async (shut) => {
        const repo = project(
          '',
          `node ask.js ${open} && ! node ask.js ${shut}`,
          `ports = [${open}]`,
        );

        expect(outputOf(await verify(repo))).toMatch(/^the host[^]*ECONNREFUSED/);
      }),
    ),
  );

  test('one that nothing listens on blames nobody', async () => {
    let closed = 0;
    await withHostServer(async (port) => void (closed = port));

    const ran = await verify(project('', 'true', `ports = [${closed}]`), CLAIM);

    expect([ran.status, ran.codes]).toEqual([3, ['service_unavailable']]);
  });
});

test("a server's program is never taken from the checkout", () => {
  const repo = createRepository({ 'bin/valkey-server': '' });
  const host = describeHost({ PATH: `${repo.root}/bin` });

  expect(findProgram('redis', host, '/elsewhere')).toBe(`${repo.root}/bin/valkey-server`);
  expect(findProgram('redis', host, repo.root) ?? '').not.toContain(repo.root);
});

test.each([
  ['name = "a"', 'line 1: this [[service]] needs either a "use" or a "run"'],
  ['run = "serve"', 'needs a "name"'],
  ['use = "mongo"', 'line 2: "use" must be one of "postgres", "mysql", "redis"'],
  ['use = "mysql"\ndatabase = "a`b"', 'line 3: "database" must be a name'],
])('a service with %s is refused', (keys, message) => {
  expect(() => parseCheckFile(Buffer.from(`[[service]]\n${keys}\n`), 'it')).toThrow(message);
});
