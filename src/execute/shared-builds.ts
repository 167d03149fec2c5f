// A compiler would build the standard library and every dependency again in each copy. Instead those
// of the base are built once, with no test run, and each copy starts from that. None of the change's
// files is in that build, so the change cannot have poisoned it.
import { mkdtempSync } from 'node:fs';
import { passedVariables } from '../config/schema.js';
import type { Builds } from '../languages/runner.js';
import { RUNNERS } from '../languages/table.js';
import { digestOf } from '../lib/digest.js';
import { cachedBuild, saveBuild } from '../workspace/build-cache.js';
import { withCopy } from '../workspace/copy.js';
import { fingerprintEnvironment } from '../workspace/dependencies/fingerprint.js';
import { baseProject, type Change } from './change.js';
import { NO_TESTS, withoutExpectations, withPrerequisites } from './job.js';
import { runCheck } from './run-check.js';
import type { Tools } from './tools.js';

/** The recipes of the runners that compile, by the names of the checks that start them. */
async function findBuilds(change: Change): Promise<Map<string, Builds[]>> {
  const { plan } = change;
  const found = new Map<string, Builds[]>();
  for (const { name: runner, builds } of RUNNERS) {
    const checks = plan.checks.filter(({ name }) => plan.runnersOf.get(name)?.includes(runner));
    if (!builds || checks.length === 0) continue;
    if (!(await builds.areWorthSharing(await baseProject(change)))) continue;
    for (const { name } of checks) found.set(name, [...(found.get(name) ?? []), builds]);
  }
  return found;
}

/** The folder of the saved build, or null where there is nothing to share. */
export async function buildBase(change: Change, tools: Tools): Promise<string | null> {
  const { plan, request, rules, commits, snapshot } = change;
  const { workspace, installs } = tools;
  const builds = await findBuilds(change);
  const checks = withPrerequisites(plan.checks, new Set(builds.keys())).filter(
    ({ name }) => builds.has(name) || !plan.testChecks.has(name),
  );
  // With `writes`, the user has chosen a build cache of their own.
  if (checks.length === 0 || checks.some(({ writes }) => writes.length > 0)) return null;

  const { dependencies, source } = installs.change;
  const tree = plan.baseline;
  const order = { tree, head: commits.mergeBase, dependencies, isPinned: plan.isProtected };
  const make = (): Promise<string> =>
    withCopy(workspace, { ...order, snapshot }, async (copy) => {
      request.onProgress?.({ kind: 'step', message: 'building the base' });
      const steering = { buildOnly: true, select: NO_TESTS };
      for (const check of checks.map(withoutExpectations))
        await runCheck(check, { stage: 'baseline', tree, copy, steering }, tools);
      const paths = [...(await workspace.store.list(tree)).keys()];
      const recipes = [...new Set([...builds.values()].flat())];
      const build = mkdtempSync(`${workspace.scratch}/build-`);
      saveBuild(
        copy,
        recipes.flatMap((each) => each.findInCopy?.(copy.root, paths) ?? []),
        build,
      );
      return build;
    });
  // Builds go by the path of their sources, and a set-up downloads those to a new folder each time.
  if (source === 'setup') return make();
  const environment = fingerprintEnvironment(workspace, passedVariables(rules.file));
  const key = digestOf([await workspace.store.treeOf(tree), checks, environment]);
  return cachedBuild(workspace, key, make);
}
