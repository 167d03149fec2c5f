import type { Check } from '../../../config/schema.js';
import { readFiles } from '../../../files/trees.js';
import type { ObjectStore } from '../../../git/object-store.js';
import { LANGUAGES } from '../../../languages/table.js';
import { matchAny } from '../../../lib/globs.js';
import type { Harness } from './find.js';

const SIGNS = LANGUAGES.flatMap(({ project }) => project.threshold ?? []);
const setsThreshold = (text: string): boolean => SIGNS.some(({ setting }) => setting.test(text));
const mayHoldSettings = matchAny([
  '**/{.*rc,.*rc.*,Makefile,*.{toml,cfg,ini}}',
  ...SIGNS.flatMap(({ files }) => files),
]);

/**
 * What may set a coverage threshold in these trees. Each slice of a suite can meet one that the whole
 * misses, so this errs towards finding one, which costs only time.
 */
export async function findThreshold(
  store: ObjectStore,
  trees: readonly string[],
  checks: readonly Check[],
  { launchFiles, runnersOf }: Harness,
): Promise<string | undefined> {
  const byDefault = SIGNS.flatMap(({ byDefaultIn = [] }) => byDefaultIn);
  const named = checks.find(
    ({ name, run, env }) =>
      setsThreshold([run, ...Object.values(env)].join(' ')) ||
      runnersOf.get(name)?.some((runner) => byDefault.includes(runner)),
  );
  if (named) return `check "${named.name}"`;
  for (const tree of trees) {
    const paths = [...(await store.list(tree)).keys()].filter(
      (path) => mayHoldSettings(path) || launchFiles.includes(path),
    );
    const [path] =
      [...(await readFiles(store, tree, paths))].find(([, text]) => setsThreshold(text)) ?? [];
    if (path) return path;
  }
  return undefined;
}
