// The files that a runner loads before its tests, because a flag or a config names them.
import { posix } from 'node:path';
import type { PathTest } from '../../lib/globs.js';
import { flagValues } from '../../lib/shell.js';
import type { BaseFiles } from '../project-rules.js';

const CONFIG_FLAGS = /^(-c|--config|--config-file|--configuration|--rcfile)$/;
const PRELOAD_FLAGS =
  /^(-r|--require|--import|--loader|--preload|--bootstrap|--file|--setupFiles\w*|--(test-)?reporter)$/;
const SET_UP_NAME = /test|spec|setup|config|helper|hook|register|mock|report|env|preload/i;
const SET_UP_KEYS =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|testEnvironment|testRunner|testResultsProcessor|resolver|require|file|bootstrap|preload)['"]?\s*[:=]\s*(\[[^\]]{0,2000}\]|\S+)/g;
const MOST_CONFIG_FILES = 20;

/** For each file of settings or set-up that a runner's command names, the paths that it may have. */
export function settingsNamedBy(command: string): string[][] {
  const preloaded = flagValues(command, PRELOAD_FLAGS).filter((name) => SET_UP_NAME.test(name));
  return [...flagValues(command, CONFIG_FLAGS), ...preloaded].map((name) => [name, `${name}.js`]);
}

/** The files that are named in the `given` ones, or in a config of the runners. */
export async function findSetUpFiles(
  given: readonly string[],
  isConfig: PathTest,
  base: BaseFiles,
): Promise<string[]> {
  const usual = base.paths.filter((path) => /config|mocharc|phpunit/.test(path) && isConfig(path));
  const configs = ['package.json', 'bunfig.toml', ...given, ...usual];
  const found = configs.slice(0, MOST_CONFIG_FILES).map(async (config) => {
    const values = [...(await base.read(config)).matchAll(SET_UP_KEYS)].map(([, value]) => value);
    const text = values.join(' ').replaceAll('<rootDir>', '.');
    return (text.match(/[\w./-]+/g) ?? [])
      .filter((name) => SET_UP_NAME.test(name))
      .flatMap((name) =>
        ['', '.js', '.ts'].map((end) => posix.join(posix.dirname(config), name + end)),
      )
      .filter((path) => base.has(path));
  });
  return (await Promise.all(found)).flat();
}
