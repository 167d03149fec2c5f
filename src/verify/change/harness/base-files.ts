import { posix } from 'node:path';
import type { ObjectStore } from '../../../git/object-store.js';
import type { BaseFiles, ScriptRules, Scripts } from '../../../languages/project-rules.js';
import { LANGUAGES } from '../../../languages/table.js';
import type { FileVersion } from '../../../model/tree.js';

const MOST_MANIFESTS = 2000;

export const SCRIPT_RULES = LANGUAGES.flatMap(({ project }) => project.scripts ?? []);

/** A tree's files, read on demand. */
export function openFiles(store: ObjectStore, files: ReadonlyMap<string, FileVersion>): BaseFiles {
  const paths = [...files.keys()];
  const readScripts = async (rules: ScriptRules): Promise<Map<string, Scripts>> => {
    const manifests = paths
      .filter((path) => posix.basename(path) === rules.manifest && !rules.installed.test(path))
      .slice(0, MOST_MANIFESTS);
    const textOf = await store.readTexts(manifests.map((path) => files.get(path)));
    return new Map(
      manifests.map((path) => [posix.dirname(path), rules.read(textOf(files.get(path)) ?? '')]),
    );
  };
  const read = async (path: string): Promise<string> =>
    (await store.readTexts([files.get(path)]))(files.get(path)) ?? '';
  return { paths, has: (path) => files.has(path), read: once(read), scripts: once(readScripts) };
}

/** Remembers the answer for each key. */
function once<Key, Value>(find: (key: Key) => Value): (key: Key) => Value {
  const found = new Map<Key, Value>();
  return (key) => {
    const value = found.get(key) ?? find(key);
    found.set(key, value);
    return value;
  };
}
