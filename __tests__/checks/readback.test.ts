import { afterAll, expect, test } from '@jest/globals';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, symlinkSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { stringify } from 'smol-toml';
import { cli, startCli, verify, waitFor } from '../support/cli.js';
import { type Files, tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';

const TOKEN = 'hunter2 "zebra"/&+é-quartz';
const KEY = 'key-walrus-0123456789';

const servers: Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

async function serve(routes: Record<string, RequestListener>) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    routes[request.url!.split(/[/?]/)[1]](request, response);
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, requests, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Names each read-back by its key. */
function project(readbacks: Record<string, object>, files: Files = {}) {
  const readback = Object.entries(readbacks).map(([name, keys]) => ({ name, ...keys }));
  return createRepository({
    [CHECK_FILE]: stringify({ readback }),
    '.gitignore': '*.db*\n',
    ...files,
  });
}

/** Each read-back's name, with "ok" or its reason on one line. */
function outcomes({ checks, reasons }: any) {
  const outcome = ({ name, passed }: any) => {
    if (passed) return 'ok';
    const {
      code,
      message,
      next,
      details = [],
    } = reasons.find((r: any) => r.message.includes(`"${name}"`));
    return [code, message, next, ...details].join(' | ');
  };
  return Object.fromEntries(checks.map((check: any) => [check.name, outcome(check)]));
}

const like = expect.stringMatching;

test('judges the answers of a server, and says what differs', async () => {
  let polls = 0;
  const { url } = await serve({
    order: (_, response) => response.end('{"id": 9007199254740993, "state": "paid", "a/b": [1]}'),
    gone: (_, response) => response.writeHead(404).end(),
    moved: (_, response) => response.writeHead(302, { location: '/order' }).end(),
    late: (_, response) => response.writeHead(++polls === 1 ? 503 : 200).end(`poll ${polls}\r\n`),
  });
  const json = { '/id': '9007199254740993', '/a~1b': [1] };
  const repo = project({
    right: { url: `${url}/moved`, contains: ['paid', 'id'], json },
    deleted: { url: `${url}/gone`, status: 404 },
    redirect: { url: `${url}/moved`, status: 302 },
    polled: { url: `${url}/late`, matches: '^poll 3$', wait_secs: 60 },
    wrong: { url: `${url}/order`, json: { '/id': '9007199254740992', '/a~1b/1': 2 } },
    missing: { url: `${url}/gone`, contains: 'paid' },
  });
  const { status, stdout } = await cli(repo, ['verify']);
  expect([status, polls, stdout.match(/\[PASS\]/g)?.length]).toEqual([2, 3, 4]);
  expect(stdout).toContain('expected /id to be "9007199254740992", got 9007199254740993');
  expect(stdout).toContain('expected /a~1b/1 to be 2, got nothing there: /a~1b is [1]');
  expect(stdout).toContain('expected status 2xx, got 404');
  expect(stdout).toContain('expected text that contains "paid", got an empty answer');
});

test('a server that gives no whole answer leaves the change unverified', async () => {
  const digits = Array.from({ length: 400_000 }, (_, n) => n.toString(2)).join('');
  const bomb = gzipSync(Buffer.alloc(9 << 20));
  const { url, requests } = await serve({
    busy: (_, response) => response.writeHead(503).end(),
    limited: (_, response) => response.writeHead(429).end(),
    digits: (_, response) => response.end(`1x${digits}`),
    slow: (_, response) => response.write('ok'),
    bomb: (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(bomb),
    loop: (_, response) => response.writeHead(302, { location: '/loop' }).end(),
  });
  const closed = await serve({});
  closed.server.close();
  const repo = project({
    refused: { url: closed.url },
    busy: { url: `${url}/busy` },
    limited: { url: `${url}/limited` },
    pattern: { url: `${url}/digits`, matches: '1.{999}.{999}1x', timeout_secs: 2 },
    slow: { url: `${url}/slow`, contains: 'ok', timeout_secs: 1 },
    bomb: { url: `${url}/bomb` },
    loop: { url: `${url}/loop` },
    unset: { url: `${url}/busy?never`, headers: { key: '${NO_KEY}' }, pass_env: ['NO_KEY'] },
    unlisted: { url: `${url}/busy?never=\${HOME}` },
  });
  const { status, receipt } = await verify(repo);
  expect(outcomes(receipt)).toEqual({
    refused: like(/^readback_unreachable.*was refused/),
    busy: like(/^readback_unreachable.*503/),
    limited: like(/^readback_unreachable.*429/),
    pattern: like(/^readback_too_large.*simplify matches/),
    slow: like(/^readback_unreachable.*within 1 s/),
    bomb: like(/^readback_too_large.*8 MiB/),
    loop: like(/^readback_unreachable.*more than 5 times/),
    unset: like(/^readback_not_asked.*NO_KEY is empty or not set/),
    unlisted: like(/^readback_not_asked.*does not list HOME/),
  });
  expect(status).toBe(3);
  expect(requests.filter((request) => request.url?.includes('never'))).toEqual([]);
});

test('a secret reaches its own origin, but no other and not the receipt', async () => {
  const other = await serve({ landing: (_, response) => response.end('ok') });
  const { url, requests } = await serve({
    away: (request, response) =>
      response
        .writeHead(302, { location: other.url + request.url!.replace('away', 'landing') })
        .end(),
    echo: (request, response) => response.end(`${request.url} ${request.headers.authorization}`),
    json: (_, response) =>
      response.end(JSON.stringify([TOKEN]).replace('é', '\\u00e9').replace('/', '\\/')),
    cut: (_, response) => response.end(`${'.'.repeat(130)}${KEY}${'.'.repeat(1855)}${KEY}`),
  });
  const pass_env = ['TOKEN', 'KEY'];
  const repo = project({
    header: { url: `${url}/away`, headers: { 'X-Key': '${KEY}' }, pass_env, contains: 'ok' },
    query: { url: `${url}/away?t=\${TOKEN}`, pass_env },
    unmasked: { url: `${url}/cut`, contains: '.key-' },
    echo: {
      url: url.replace('//', '//me:${KEY}@') + '/echo/${TOKEN}?t=${TOKEN}',
      pass_env,
      contains: 'no',
    },
    json: { url: `${url}/json`, contains: 'no', json: { '/0': 1 } },
    cut: { url: `${url}/cut`, contains: 'no' },
    invalid: { url: '${TOKEN}', pass_env },
  });
  const { receipt, stdout, stderr } = await verify(repo, [], { env: { TOKEN, KEY } });
  expect(outcomes(receipt)).toMatchObject({
    header: 'ok',
    query: like(/^readback_unreachable.*take a secret to another origin/),
    unmasked: 'ok',
    echo: like(/got "\/echo\/\*\*\*\?t=\*\*\* Basic \*\*\*"/),
    json: like(/to be 1, got "\*\*\*"/),
  });
  expect(requests[0].headers['x-key']).toBe(KEY);
  expect(new URL(requests[1].url!, url).searchParams.get('t')).toBe(TOKEN);
  expect(other.requests.map(({ url, headers }) => [url, headers['x-key']])).toEqual([
    ['/landing', undefined],
  ]);
  expect(stdout + stderr).not.toMatch(/hunter|zebra|quartz|key-|walrus/);
});

test('an interrupt ends the wait for an answer', async () => {
  const { url, requests } = await serve({ never: () => undefined });
  const repo = project({ r: { url: `${url}/never`, timeout_secs: 600, wait_secs: 600 } });
  const { child, done } = startCli(repo, ['verify', '--json']);
  await waitFor(() => requests.length > 0);
  child.kill('SIGINT');
  expect((await done).stdout).toBe('');
  expect(requests).toHaveLength(1);
});

describeWith(['sqlite3', 'sandbox'], 'commands', () => {
  const USERS = 'create table users(id); insert into users values (1), (2);';
  const count = (database: string) => `sqlite3 ${database} 'select count(*) from users'`;

  test('read a database in the temp folder or the checkout, and cannot change it', async () => {
    const folder = tempFolder();
    const two = { matches: '^2$' };
    const repo = project(
      {
        absolute: { run: count(`'${folder}/my app.db'`), ...two },
        variable: { run: count('"file:$DB?mode=ro"'), pass_env: ['DB'], ...two },
        checkout: { run: count('"$COUNTERCHECK_CHECKOUT"/app.db'), ...two },
        script: { run: 'sh count.sh', ...two },
        live: { run: count(`${folder}/wal.db`), ...two },
        writes: { run: count(`${folder}/wal.db`), writes: [folder], ...two },
        write: { run: `sqlite3 "$DB" 'delete from users'`, pass_env: ['DB'] },
        wrong: { run: `echo 3 >&2; ${count('"$DB"')}`, pass_env: ['DB'], contains: '3' },
        table: { run: `sqlite3 "$DB" 'select * from orders'`, pass_env: ['DB'] },
        absent: { run: count(`${folder}.db`) },
        nothing: {
          run: `sqlite3 ${folder}.sqlite 'select count(*) from sqlite_master'`,
          contains: '0',
        },
        misspelt: {
          run: ['app', 'ap'].map((name) => count(`$COUNTERCHECK_CHECKOUT/${name}.db`)).join(';'),
        },
        relative: { run: count('app.db') },
        piped: { run: `${count('/no/such/app.db')} | wc -l`, contains: '0' },
        unset: { run: count('"$NO_DB"'), pass_env: ['NO_DB'] },
      },
      { 'count.sh': count('"$COUNTERCHECK_CHECKOUT/app.db"') },
    );
    repo.sh(
      `sqlite3 app.db 'pragma journal_mode = wal; ${USERS}'; cp app.db '${folder}/my app.db'`,
    );
    // While it is open, the rows are only in the write-ahead log.
    const writer = spawn('sqlite3', [`${folder}/wal.db`]);
    writer.stdin.write(`pragma journal_mode = wal; ${USERS}\n.once ${folder}/ready\nselect 1;\n`);
    await waitFor(() => existsSync(`${folder}/ready`));
    const env = { DB: `${folder}/my app.db` };
    const { receipt } = await verify(repo, [], { env }).finally(() => writer.stdin.end());
    expect(outcomes(receipt)).toEqual({
      ...{ absolute: 'ok', variable: 'ok', checkout: 'ok', script: 'ok', live: 'ok', writes: 'ok' },
      write: like(/^readback_unreachable/),
      wrong: like(/^readback_failed.*contains "3", got "2"$/),
      table: like(/^readback_failed.*exit code 0, got 1$/),
      absent: like(/^readback_unreachable.*is missing or empty/),
      nothing: like(/^readback_unreachable.*is missing or empty/),
      misspelt: like(/^readback_unreachable.*ap.db is missing or empty/),
      relative: like(/^readback_unreachable.*app.db is missing or empty/),
      piped: like(/^readback_unreachable.*could not be opened/),
      unset: like(/^readback_not_asked.*NO_DB/),
    });
    expect(repo.sh('ls *.db*')).toBe('app.db');
  });

  test("run the base's code only, within limits", async () => {
    const says = (text: string) => `#!/bin/sh\necho ${text}\n`;
    const repo = project(
      {
        base: { run: 'ask', contains: 'base' },
        planted: { run: 'ls "$COUNTERCHECK_CHECKOUT" >/dev/null; planted', pass_env: ['KEY'] },
        hidden: { run: 'ls "$(printenv COUNTERCHECK_CHECKOUT)"', matches: '^$' },
        whole: { run: 'seq 100000 >/dev/stdout', matches: '^1$' },
        endless: { run: 'yes' },
        slow: { run: 'sleep 60', timeout_secs: 1 },
        secret: { run: 'echo "$KEY"; echo "$KEY" >&2', pass_env: ['KEY'], matches: '^$' },
      },
      { 'bin/ask': says('base') },
    ).write({ 'bin/ask': says('change'), 'bin/planted': says('change') });
    symlinkSync(`${repo.root}/bin`, `${repo.parent}/link`);
    const PATH = `${repo.root}/bin:${repo.parent}/link:${process.env.PATH}`;
    const { receipt, stdout } = await verify(repo, [], { env: { PATH, KEY } });
    expect(outcomes(receipt)).toEqual({
      ...{ base: 'ok', hidden: 'ok', whole: 'ok' },
      planted: like(/^readback_unreachable.*a program is missing/),
      endless: like(/^readback_too_large/),
      slow: like(/^readback_unreachable.*within 1 s/),
      secret: like(/^readback_failed.*got "\*\*\*"/),
    });
    expect(stdout).not.toContain(KEY);
  });
});
