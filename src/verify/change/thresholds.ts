import type { Check } from '../../config/schema.js';
import type { ObjectStore } from '../../git/object-store.js';
import { matchAny } from '../../lib/globs.js';
import type { Harness } from './harness/find.js';

const THRESHOLD =
  /coverage_?threshold|\bthresholds\b|check[-_]?coverage|fail[-_]under|minimum_coverage|--test-coverage-(lines|branches|functions)|--100\b|CoverageVerification|COVEREDRATIO/i;
const mayHoldSettings = matchAny([
  '**/{.*rc,.*rc.*,.simplecov,package.json,pom.xml,Makefile,noxfile.py,*_helper.rb}',
  '**/{*{config,preset}*.{js,cjs,mjs,ts,cts,mts,json},*.{toml,cfg,ini,gradle,kts}}',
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
  // tap has a threshold unless it is told otherwise.
  const named = checks.find(
    ({ name, run, env }) =>
      THRESHOLD.test([run, ...Object.values(env)].join(' ')) ||
      runnersOf.get(name)?.includes('tap'),
  );
  if (named) return `check "${named.name}"`;
  for (const tree of trees) {
    const files = [...(await store.list(tree))].filter(
      ([path]) => mayHoldSettings(path) || launchFiles.includes(path),
    );
    const textOf = await store.readTexts(files.map(([, version]) => version));
    const [path] = files.find(([, version]) => THRESHOLD.test(textOf(version) ?? '')) ?? [];
    if (path) return path;
  }
  return undefined;
}
