// The servers that a job of CI starts: as its `services`, from a Compose file, or by a command.
import { posix } from 'node:path';
import { parseEnv } from 'node:util';
import { type Project, within } from '../languages/shared/starter.js';
import { type Container, type StatedCommand, textOf } from '../languages/shared/stated.js';
import { readManifest, type Table, tableAt } from '../languages/shared/tables.js';
import { flagValues, literalValue } from '../lib/shell.js';

type Variables = Readonly<Record<string, string>>;

const COMPOSE_FILES = ['compose', 'docker-compose'].flatMap((name) =>
  ['.yml', '.yaml', '.override.yml', '.override.yaml'].map((ending) => name + ending),
);

/** Fills in `${NAME}` and `${NAME:-default}`. What is not known is marked, as in a workflow. */
function interpolate(text: string, env: Variables): string {
  return text.replace(
    /\$(?:\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\}|(\w+))/g,
    (_, braced?: string, fallback?: string, bare?: string) =>
      env[braced ?? bare ?? ''] ?? fallback ?? '${{',
  );
}

/** The variables of these `.env` files, of which the first wins. An ignored file is never read. */
export function readVariables(root: Project, paths: readonly string[]): Variables {
  const texts = paths.filter((path) => root.files.includes(path)).map((path) => root.read(path));
  const env = parseEnv(texts.toReversed().join('\n')) as Variables;
  return Object.fromEntries(Object.entries(env).map(([key, it]) => [key, interpolate(it, env)]));
}

const pairsOf = (items: readonly string[]): Variables =>
  Object.fromEntries(items.map((item) => item.split(/=(.*)/s, 2) as [string, string]));
const listOf = (value: unknown): string[] =>
  Array.isArray(value) ? value.map(String) : Object.keys(tableAt(value));

/** The services of these Compose files: the `wanted` ones and what they depend on, or else all. */
function composed(
  root: Project,
  paths: readonly string[],
  wanted: readonly string[],
  given: Variables,
): Container[] {
  const folder = posix.dirname(paths[0] ?? '');
  const dotEnv = ['.env', '.env.example'].map((name) => posix.join(folder, name));
  const env = { ...readVariables(root, dotEnv), ...given };
  const services = new Map<string, Table>();
  for (const path of paths.filter((each) => root.files.includes(each))) {
    for (const [name, keys] of Object.entries(tableAt(readManifest(root, path), 'services')))
      services.set(name, { ...services.get(name), ...tableAt(keys) });
  }
  const named = wanted.filter((name) => services.has(name));
  const started = new Set(
    named.length > 0 ? named : [...services].flatMap(([name, keys]) => (keys.profiles ? [] : name)),
  );
  for (const name of started) {
    for (const other of listOf(services.get(name)?.depends_on)) started.add(other);
  }
  return [...started].map((name) => {
    const { image, environment, env_file, ports } = services.get(name) ?? {};
    const own = Array.isArray(environment) ? pairsOf(listOf(environment)) : tableAt(environment);
    const files = listOf([env_file ?? []].flat()).map((path) => posix.join(folder, path));
    const filled = Object.entries(own).map(([key, value]): [string, string] => [
      key,
      interpolate(/string|number/.test(typeof value) ? String(value) : `$${key}`, env),
    ]);
    return {
      name,
      image: typeof image === 'string' ? interpolate(image, env) : name,
      env: { ...readVariables(root, files), ...Object.fromEntries(filled) },
      ports: listOf(ports).map((port) => interpolate(port, env)),
    };
  });
}

/** The services of the Compose file that a folder has under a usual name. */
export function composedIn(root: Project, folder: string): Container[] {
  const paths = COMPOSE_FILES.map((name) => within(folder, name));
  return composed(root, paths, [], {});
}

export function containersStartedBy(root: Project, command: StatedCommand): Container[] {
  const words = command.words.map((word) => literalValue(word) ?? interpolate(word, command.env));
  const text = textOf({ words }).replace(/^sudo /, '');
  if (/^docker[ -]compose .*\bup\b/.test(text)) {
    const named = flagValues(text, /^(-f|--file)$/);
    const paths = (named.length > 0 ? named : COMPOSE_FILES).map((name) =>
      posix.join(command.folder, name),
    );
    const found = composed(root, paths, words.slice(words.indexOf('up') + 1), command.env);
    return found.length > 0 ? found : [{ name: '', image: text, env: {}, ports: [] }];
  }
  if (/^docker run (.* )?(-\w*d\w*|--detach) /.test(text)) {
    const after = (flag: RegExp): string[] =>
      words.filter((_, at) => flag.test(words[at - 1] ?? ''));
    const isValue = (at: number): boolean =>
      /^(-[^d]|--(?!rm|detach)[\w-]+)$/.test(words[at - 1] ?? '');
    const image = words.find(
      (word, at) => at > words.indexOf('run') && !word.startsWith('-') && !isValue(at),
    );
    const [name = ''] = after(/^--name$/);
    const env = pairsOf(after(/^(-e|--env)$/).filter((pair) => pair.includes('=')));
    return [{ name, image: image ?? '', env, ports: after(/^(-p|--publish)$/) }];
  }
  const [, unit, script] =
    /^(?:(?:systemctl|brew services) (?:re)?start (\S+)|service (\S+) (?:re)?start)/.exec(text) ??
    [];
  const image = unit ?? script;
  return image ? [{ name: '', image, ports: [] }] : [];
}
