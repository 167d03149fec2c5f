// Turns the servers of CI into `[[service]]`, and moves the variables that point at them there.
import { posix } from 'node:path';
import type { Service } from '../config/schema.js';
import { type PresetName, PRESETS } from '../execute/services/presets.js';
import { isWorkflow } from '../files/ci/workflows.js';
import { NEEDS_NETWORK } from '../languages/commands.js';
import { NO_PROJECTS, type Project, type StarterCheck } from '../languages/shared/starter.js';
import { type Container, type StatedCommand, textOf } from '../languages/shared/stated.js';
import { parentFolders } from '../lib/globs.js';
import { composedIn, containersStartedBy, readVariables } from './containers.js';

type Variables = Readonly<Record<string, string>>;
type Account = Partial<Pick<Service, 'user' | 'password' | 'database'>>;

export interface StarterService extends Account {
  readonly use: PresetName;
  readonly port?: number | undefined;
  readonly env: Variables;
}

/** For each preset: the names of its images and units, its URLs' schemes, and its variables. */
const SIGNS: Record<PresetName, Record<'image' | 'scheme' | 'variable', RegExp>> = {
  postgres: {
    image: /postg(res|is)|pgvector|timescale/,
    scheme: /^(jdbc:)?(postg|pgsql)/,
    variable: /^PG|POSTGRES|(^|_)(DB|DATABASE|SQL)_/,
  },
  mysql: {
    image: /mysql|mariadb|percona/,
    scheme: /^(jdbc:)?(mysql|mariadb|trilogy)/,
    variable: /MYSQL|MARIADB|(^|_)(DB|DATABASE|SQL)_/,
  },
  redis: { image: /redis|valkey/, scheme: /^(redis|valkey)/, variable: /REDIS|VALKEY/ },
};
/** A Compose file often holds these for people, and few tests need them. */
const EXTRAS = /mail|smtp|admin|traefik|insight|commander|exporter|^(docker|xvfb)/;
const LOCAL_HOST = String.raw`localhost|127\.0\.0\.1|0\.0\.0\.0`;
const WAITS_FOR_SERVER = /^(\S+ )?(nc -z|wait-(on|for)\S*) |^curl .*(localhost|127\.0\.0\.1)/;
/** One that is a secret of CI's is still an expression. */
const PASSWORD = /^(?!.*\$\{\{)[^'\\\0\n]*$/;
const NAME = /^\w[\w.-]{0,62}$/;

const presetOf = ({ image }: Container): PresetName | undefined =>
  EXTRAS.test(image)
    ? undefined
    : (Object.keys(SIGNS) as PresetName[]).find((use) => SIGNS[use].image.test(image));

/** The port at which the job reaches a server. */
function portOf({ ports }: Container, use: PresetName): number {
  const usual = PRESETS[use].port;
  const published = ports.map((pair) => new RegExp(`(\\d+):${usual}\\b`).exec(pair)?.[1]);
  return Number(published.find(Boolean) ?? usual);
}

/** Gives a command the servers that are up when it runs, or an obstacle if one cannot be a service. */
export function withServers(
  root: Project,
  command: StatedCommand,
  earlier: readonly StatedCommand[],
): StatedCommand {
  const steps = earlier.flatMap((each) => [each, ...each.inner]);
  const containers = [
    ...(command.containers ?? []),
    ...steps.flatMap((step) => containersStartedBy(root, step)),
  ];
  const ports = containers.flatMap((each) => {
    const use = presetOf(each);
    return use ? String(portOf(each, use)) : [];
  });
  const lacksOne =
    containers.some((each) => !presetOf(each) && !EXTRAS.test(each.image)) ||
    steps
      .map(textOf)
      .some((text) => WAITS_FOR_SERVER.test(text) && !ports.some((port) => text.includes(port)));
  const obstacle = command.obstacle ?? (lacksOne ? 'its job starts services' : undefined);
  return { ...command, containers, obstacle };
}

/** The variables that point at a server, as they must read for the one in the sandbox. */
function addressesOf(env: Variables, container: Container, use: PresetName): Variables {
  const { scheme, variable } = SIGNS[use];
  const hosts = [LOCAL_HOST, ...(/^[\w-]+$/.test(container.name) ? [container.name] : [])].join(
    '|',
  );
  const ports = `${portOf(container, use)}|${PRESETS[use].port}`;
  const moved = (name: string, value: string): string | undefined => {
    const inUrl = new RegExp(`(?<=@|://)(${hosts})(:\\d+)?(?=[/?]|$)`);
    if (scheme.test(value) && inUrl.test(value)) return value.replace(inUrl, '127.0.0.1:{port}');
    const filled = value
      .replace(new RegExp(`\\b(${hosts}):(${ports})\\b`), '127.0.0.1:{port}')
      .replace(new RegExp(`(?<=\\bport=)(${ports})\\b`, 'i'), '{port}');
    if (filled !== value) return filled;
    if (/PORT$/.test(name) && new RegExp(`^(${ports})$`).test(value)) return '{port}';
    const isHost = /(HOST(NAME)?|SERVER)$/.test(name) && new RegExp(`^(${hosts})$`).test(value);
    return isHost && (variable.test(name) || value === container.name) ? '127.0.0.1' : undefined;
  };
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      const address = /^\w+$/.test(name) && !value.includes('${{') && moved(name, value);
      return address ? [[name, address]] : [];
    }),
  );
}

/** The account that an image makes from its variables, or else the one that the tests' URL names. */
function accountOf({ env }: Container, use: PresetName, values: readonly string[]): Account {
  const url = values.map((value) => /:\/\/([^:@/]*)(?::([^@]*))?@[^/]*\/?([\w.-]*)/.exec(value));
  const [, user, password, database] = url.find(Boolean) ?? [];
  if (use === 'redis') return { password: password ?? env?.REDIS_PASSWORD };
  if (!env) return { user, password: password ?? (use === 'mysql' ? 'root' : undefined), database };
  const given = (key: string): string | undefined =>
    Object.entries(env).find(([name]) =>
      new RegExp(`^(POSTGRES(QL)?|MYSQL|MARIADB)_(${key})$`).test(name),
    )?.[1];
  const own = { user: given('USER(NAME)?'), password: given('PASSWORD') };
  if (use === 'postgres') return { ...own, database: given('DB|DATABASE') ?? own.user };
  const isRoot = !own.user || user === 'root' || values.includes('root');
  return { ...(isRoot ? { password: given('ROOT_PASSWORD') } : own), database: given('DATABASE') };
}

/** Whether a file of settings holds this port, with no variable in its place. */
function isInSettings(root: Project, port: number): boolean {
  const line = new RegExp(`^[^#$<\\n]*(port\\W+|(${LOCAL_HOST}):)${port}\\b`, 'im');
  return root.files
    .filter(
      (path) => /\.(ya?ml|json|toml|ini|properties|conf)$/.test(path) && !/compose/.test(path),
    )
    .some((path) => (!NO_PROJECTS.test(path) || /test/.test(path)) && line.test(root.read(path)));
}

/** The variables that a check's own code may load from `.env` files. */
function loadedBy(root: Project, { cwd = '', stated }: StarterCheck): Variables {
  const copied = (stated?.before ?? []).flatMap(({ words, folder }) =>
    words[0] === 'cp' ? words.slice(1, -1).map((word) => posix.join(folder, word)) : [],
  );
  const names = ['.env.test', '.env.testing', '.env', ...(stated ? [] : ['.env.example'])];
  const folders = [...parentFolders(`${cwd}/`).reverse(), ''];
  const usual = folders.flatMap((folder) => names.map((name) => posix.join(folder, name)));
  return readVariables(root, [...copied.filter((path) => path.includes('env')), ...usual]);
}

function serviceFor(
  root: Project,
  container: Container,
  use: PresetName,
  checks: readonly StarterCheck[],
): StarterService {
  const steps = checks.flatMap(({ stated }) => stated?.before ?? []);
  const tables = [...checks.map(({ env = {} }) => env), ...steps.map(({ env }) => env)];
  const all = [...tables, ...checks.map((check) => loadedBy(root, check))]
    .flatMap((table) => Object.entries(table))
    .filter(([name], at, list) => list.findIndex(([other]) => other === name) === at)
    .map(([name, value]): [string, string] => [name, String(value)]);
  const env = addressesOf(Object.fromEntries(all), container, use);
  const values = [...Object.values(env), ...all.flatMap(([, it]) => (it === 'root' ? it : []))];
  const account = accountOf(container, use, values);
  const unusual = (key: keyof Account, shape: RegExp): string | undefined =>
    shape.test(account[key] ?? '') && account[key] !== PRESETS[use].account[key]
      ? account[key]
      : undefined;
  const texts = steps
    .flatMap((step) => [step, ...step.inner])
    .flatMap((step) => [textOf(step), ...step.exports]);
  const makesOwn =
    !container.env &&
    texts.some((text) => /create ?(db|database)/i.test(text) && !NEEDS_NETWORK.test(text));
  // With a free port in place of a fixed one, such tests would reach the developer's own server.
  const port = portOf(container, use);
  const readsPort = (check: StarterCheck): boolean =>
    Object.keys({ ...check.env, ...loadedBy(root, check) }).some((name) =>
      env[name]?.includes('{port}'),
    );
  const isFixed =
    !checks.every(readsPort) ||
    [...texts, ...checks.map(({ run }) => run)].some((text) => text.includes(String(port))) ||
    isInSettings(root, port);
  return {
    use,
    port: isFixed ? port : undefined,
    user: unusual('user', NAME),
    password: unusual('password', PASSWORD),
    database: makesOwn ? undefined : unusual('database', NAME),
    env,
  };
}

/** One service for each kind of server that the checks need. */
export function findServices(
  root: Project,
  checks: readonly StarterCheck[],
  isComposed: boolean,
): StarterService[] {
  const containersOf = ({ stated, cwd = '' }: StarterCheck): readonly Container[] =>
    isComposed && !isWorkflow(stated?.source ?? '')
      ? [cwd, ''].flatMap((folder) => composedIn(root, folder))
      : (stated?.containers ?? []);
  return (Object.keys(SIGNS) as PresetName[]).flatMap((use) => {
    const ownOf = (check: StarterCheck): Container | undefined =>
      containersOf(check).find((each) => presetOf(each) === use);
    const users = checks.filter(ownOf);
    const container = users[0] && ownOf(users[0]);
    return container ? serviceFor(root, container, use, users) : [];
  });
}

/** A command's variables without those that a service sets, or that point at a server which is missing. */
export function withoutAddresses<Value>(
  env: Readonly<Record<string, Value>>,
  { containers = [] }: Pick<StatedCommand, 'containers'>,
  services: readonly StarterService[],
): Record<string, Value> {
  const moved = services
    .filter(({ use }) => containers.some((each) => presetOf(each) === use))
    .flatMap((service) => Object.keys(service.env));
  const lacksOne = containers.some((each) => !presetOf(each) && !EXTRAS.test(each.image));
  const isLocal = new RegExp(LOCAL_HOST);
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => !moved.includes(name) && !(lacksOne && isLocal.test(String(value))),
    ),
  );
}
