// The servers that `use` names, and how each is found, set up and started.
import path from 'node:path';
import type { Service } from '../../config/schema.js';
import { entriesOf } from '../../lib/files.js';
import { type Host, pathFolders } from '../../lib/host.js';
import { isWithin } from '../../lib/paths.js';
import { shellWord } from '../../lib/shell.js';
import { realPath } from '../../sandbox/paths.js';
import type { Server } from './protocol.js';

export type PresetName = NonNullable<Service['use']>;
type Account = Readonly<Record<'user' | 'password' | 'database', string>>;

interface Preset extends Pick<Server, 'readyText' | 'stopSignal' | 'refusesRoot'> {
  readonly title: string;
  /** The names of the server's program. */
  readonly programs: readonly string[];
  /** Where packages put it, off the PATH. A `*` ends a folder's name. */
  readonly folders: readonly string[];
  readonly packages: Readonly<Record<'apt' | 'brew', string>>;
  readonly port: number;
  readonly account: Account;
  /** Fills `{dir}` once, for every run to start from. */
  template?(program: string, account: Account): string;
  run(program: string, account: Account): string;
  env(account: Account): Record<string, string>;
}

/** The folder of the server's other programs. The PATH may hold just a link to this one. */
export const folderOf = (program: string): string => path.dirname(realPath(program) ?? program);
const homebrew = (formula: string): string[] =>
  ['/opt/homebrew', '/usr/local'].map((prefix) => `${prefix}/opt/${formula}*/bin`);
const beside = (program: string, name: string): string =>
  shellWord(path.join(folderOf(program), name));
const lines = (statements: readonly string[]): string =>
  `printf '%s\\n' ${statements.map(shellWord).join(' ')}`;

function urlOf(scheme: string, { user, password, database }: Account): string {
  const secret = password ? `:${encodeURIComponent(password)}` : '';
  return `${scheme}://${user}${secret}@127.0.0.1:{port}/${database}`;
}

const postgres: Preset = {
  title: 'PostgreSQL',
  programs: ['postgres'],
  folders: ['/usr/lib/postgresql/*/bin', '/usr/pgsql-*/bin', ...homebrew('postgresql')],
  packages: { apt: 'postgresql', brew: 'postgresql@17' },
  port: 5432,
  account: { user: 'postgres', password: 'postgres', database: 'postgres' },
  readyText: 'ready to accept connections',
  stopSignal: 'SIGQUIT',
  refusesRoot: true,
  template(program, { user, database }) {
    const initdb = `${beside(program, 'initdb')} -D . -N -A trust -U postgres -E UTF8 --wal-segsize=1`;
    // Text sorts as in the official image, with whatever this machine has for that.
    const locales = [
      'en_US.UTF-8',
      'C.UTF-8 --locale-provider=icu --icu-locale=en-US',
      'C.UTF-8',
      'C',
    ];
    const statements = [
      ...(user === 'postgres' ? [] : [`CREATE ROLE "${user}" SUPERUSER LOGIN`]),
      ...(database === 'postgres' ? [] : [`CREATE DATABASE "${database}"`]),
    ];
    const single = `${shellWord(program)} --single -D . -F -c exit_on_error=on postgres`;
    const tries = locales.map((locale) => `${initdb} --locale=${locale}`).join(' || ');
    return `{ ${tries}; } && ${lines(statements)} | ${single}`;
  },
  run: (program) =>
    `chmod 700 . && exec ${shellWord(program)} -D . -h 127.0.0.1 -p {port} -k '' -F -c timezone=UTC -c lc_messages=C -c full_page_writes=off -c shared_buffers=32MB -c max_wal_size=256MB`,
  env: (account) => ({
    DATABASE_URL: urlOf('postgresql', account),
    PGHOST: '127.0.0.1',
    PGPORT: '{port}',
    PGUSER: account.user,
    PGPASSWORD: account.password,
    PGDATABASE: account.database,
  }),
};

const MYSQL_OPTIONS = '--no-defaults --datadir={dir}/data --loose-innodb-log-file-size=8M';

const mysql: Preset = {
  title: 'MySQL or MariaDB',
  programs: ['mysqld', 'mariadbd'],
  folders: ['/usr/sbin', '/usr/libexec', ...homebrew('mysql'), ...homebrew('mariadb')],
  packages: { apt: 'default-mysql-server', brew: 'mysql' },
  port: 3306,
  account: { user: 'root', password: '', database: 'test' },
  readyText: 'ready for connections',
  stopSignal: 'SIGKILL',
  refusesRoot: true,
  template(program) {
    // MariaDB has a script for this, in the `bin` beside its `sbin`. MySQL has an option.
    return realPath(program)?.endsWith('mariadbd')
      ? `${beside(program, '../bin/mariadb-install-db')} ${MYSQL_OPTIONS} --auth-root-authentication-method=normal --skip-test-db --skip-name-resolve`
      : `${shellWord(program)} ${MYSQL_OPTIONS} --initialize-insecure`;
  },
  run(program, { user, password, database }) {
    const statements = [
      `CREATE DATABASE IF NOT EXISTS \`${database}\`;`,
      ...['localhost', '127.0.0.1'].flatMap((host) => {
        const account = `'${user}'@'${host}'`;
        return [
          `CREATE USER IF NOT EXISTS ${account};`,
          `ALTER USER ${account} IDENTIFIED BY '${password}';`,
          `GRANT ALL ON *.* TO ${account} WITH GRANT OPTION;`,
        ];
      }),
    ];
    return `${lines(statements)} > init.sql && exec ${shellWord(program)} ${MYSQL_OPTIONS} --init-file={dir}/init.sql --bind-address=127.0.0.1 --port={port} --socket={dir}/socket --skip-name-resolve --skip-log-bin --loose-mysqlx=OFF --character-set-server=utf8mb4 --innodb-flush-log-at-trx-commit=0`;
  },
  env: (account) => ({
    DATABASE_URL: urlOf('mysql', account),
    MYSQL_HOST: '127.0.0.1',
    MYSQL_TCP_PORT: '{port}',
    MYSQL_UNIX_PORT: '{dir}/socket',
  }),
};

const redis: Preset = {
  title: 'Redis',
  programs: ['redis-server', 'valkey-server'],
  folders: homebrew('redis'),
  packages: { apt: 'redis-server', brew: 'redis' },
  port: 6379,
  account: { user: '', password: '', database: '0' },
  readyText: 'to accept connections',
  stopSignal: 'SIGKILL',
  refusesRoot: false,
  run(program, { user, password }) {
    const account =
      user && user !== 'default'
        ? ['--user', user, 'on', password ? `>${password}` : 'nopass', '~*', '&*', '+@all']
        : ['--requirepass', password];
    return `exec ${shellWord(program)} --bind 127.0.0.1 --port {port} --save '' ${account.map(shellWord).join(' ')}`;
  },
  env: (account) => ({ REDIS_URL: urlOf('redis', account).replace('//@', '//') }),
};

export const PRESETS: Record<PresetName, Preset> = { postgres, mysql, redis };

export function installCommand(use: PresetName, platform: Host['platform']): string {
  const { apt, brew } = PRESETS[use].packages;
  return platform === 'darwin' ? `brew install ${brew}` : `sudo apt-get install ${apt}`;
}

/** The folders that a pattern stands for, the latest version first. */
function expand(pattern: string): string[] {
  const [start = '', rest] = pattern.split('*');
  if (rest === undefined) return [pattern];
  const parent = start.slice(0, start.lastIndexOf('/') + 1);
  return entriesOf(parent)
    .map(({ name }) => parent + name)
    .filter((folder) => folder.startsWith(start))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((folder) => folder + rest);
}

/** The machine's own program. One in the checkout could be the change's, and is never taken. */
export function findProgram(use: PresetName, host: Host, checkout: string): string | undefined {
  const { programs, folders } = PRESETS[use];
  return [...pathFolders(host.env), ...folders.flatMap(expand)]
    .flatMap((folder) => programs.map((name) => path.join(folder, name)))
    .find((file) => [file, realPath(file)].every((it) => it && !isWithin(it, checkout)));
}
