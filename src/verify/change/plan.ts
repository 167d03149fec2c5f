import { expandMatrix } from '../../config/matrix.js';
import { type Check, RULES_FOLDER } from '../../config/schema.js';
import { assertShardable, canBeSliced, wholeOf } from '../../config/shards.js';
import type { Change, Plan } from '../../execute/change.js';
import { findMoves } from '../../files/moves.js';
import { isRulesPath } from '../../files/paths.js';
import { readFiles } from '../../files/trees.js';
import type { ObjectStore } from '../../git/object-store.js';
import { CountercheckError } from '../../lib/errors.js';
import { matchAny, type PathTest, tidyPattern } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import { type FileChange, type TreeEdit, undo } from '../../model/tree.js';
import { withoutNewTestModules } from '../tests/test-modules.js';
import { isTypeTest } from './harness/checkers.js';
import { findHarness, lockManifests } from './harness/find.js';
import { findThreshold } from './harness/thresholds.js';
import { findHookEdits } from './hook-edits.js';
import { lockInlineTests } from './inline-tests.js';
import {
  findMovedTests,
  findProtectedChanges,
  inferProtection,
  inferUnedited,
  lockedProtection,
  type Protection,
  submittedProtection,
} from './protection.js';

/** Each run of each matrix. Lists come from the base, so a change cannot shrink them. */
async function expandChecks(
  store: ObjectStore,
  baseTree: string,
  checks: readonly Check[],
): Promise<Check[]> {
  const lists = checks.flatMap((check) => Object.values(check.matrix_file));
  const texts = await readFiles(store, baseTree, lists.map(tidyPattern));
  const expanded = checks.flatMap((check) =>
    expandMatrix(check, (list) => texts.get(tidyPattern(list))),
  );
  if (new Set(expanded.map(({ name }) => name)).size === expanded.length) return expanded;
  throw new CountercheckError(
    'invalid_check_file',
    'A run of a matrix has the name of another check. Rename that check.',
  );
}

function assertGoldenIsProtected(checks: readonly Check[], isProtected: PathTest): void {
  for (const { name, golden } of checks) {
    if (!golden) continue;
    const [expected, output] = [tidyPattern(golden.expected), tidyPattern(golden.output)];
    const problem =
      (!isProtected(expected) &&
        `compares with ${expected}, which a change could rewrite. Add it to "protected".`) ||
      ((isProtected(output) || output.split('/').includes('..')) &&
        `writes its output to ${output}, which is protected. Name another file.`);
    if (problem) throw new CountercheckError('invalid_check_file', `Check "${name}" ${problem}`);
  }
}

/** The edits that give a tree the `.countercheck/**` of another. */
async function takeRules(store: ObjectStore, from: string, into: string): Promise<TreeEdit[]> {
  const changes = await store.diff(from, into, 'lossy');
  return changes.filter(({ path }) => isWithin(path, RULES_FOLDER)).map(undo);
}

export async function planStages(
  store: ObjectStore,
  capture: Pick<Change, 'rules' | 'snapshot' | 'commits'>,
  shardCount = 1,
  reported: readonly string[] = [],
): Promise<Omit<Plan, 'sureRunners'>> {
  const { rules, snapshot } = capture;
  const { changes, basePaths, tree } = snapshot;
  const [rulesEdits, baseline] = await Promise.all([
    takeRules(store, rules.lockedTo ?? tree, tree),
    takeRules(store, rules.lockedTo ?? tree, snapshot.baseTree).then((edits) =>
      store.edit(snapshot.baseTree, edits),
    ),
  ]);
  const paths = changes.map(({ path }) => path);
  const called = rules.file.check.filter(({ when }) => !when || paths.some(matchAny(when)));
  const written = await expandChecks(store, baseline, called);
  if (shardCount > 1) written.forEach(assertShardable);
  const checks = written.map((check) => wholeOf(check, shardCount));
  const harness = await findHarness(store, snapshot, { ...rules.file, check: checks });
  const undoneBy = (protection: Protection): FileChange[] =>
    findProtectedChanges(changes, basePaths, protection).filter(
      ({ path }) => rules.lockedTo !== null || !isRulesPath(path),
    );
  const treeWithout = (
    undone: readonly FileChange[],
    more: readonly TreeEdit[] = [],
  ): Promise<string> => {
    const others = undone.filter(({ path }) => path.split('/')[0] !== RULES_FOLDER);
    return store.edit(tree, [...more, ...others.map(undo), ...rulesEdits]);
  };

  const moved = await findMovedTests(store, capture);
  const file = { ...rules.file, protected: [...rules.file.protected, ...moved] };
  const listed = lockedProtection(file, harness.lock);
  assertGoldenIsProtected(checks, listed.covers);
  const inferred = await inferProtection(store, capture, listed, reported);
  const protection = lockedProtection(file, harness.lock, inferred.locked);
  const protectedChanges = await withoutNewTestModules(store, snapshot, undoneBy(protection));
  const [undone, isExempt] = [
    new Set(protectedChanges.map(({ path }) => path)),
    matchAny(rules.file.unprotected),
  ];
  const mixed = changes.filter((change) => !undone.has(change.path) && !isExempt(change.path));
  const manifests = await lockManifests(store, mixed, harness.lock);
  const leftOut = protectedChanges.flatMap(({ path, before }) => (before ? [] : path));
  const inline = file.harness ? await lockInlineTests(store, mixed, snapshot, leftOut) : [];
  const lockedParts = [...manifests, ...inline];

  const { checkers, testChecks } = harness;
  const ofCheckers = undoneBy(lockedProtection({ ...file, protected: [] }, checkers.lock));
  // A config that is protected whole has its keys locked here all the same.
  const open = changes.filter((change) => !ofCheckers.includes(change) && !isExempt(change.path));
  const checkerKeys = await lockManifests(store, open, checkers.lock);
  const [locked, submitted, checked] = await Promise.all([
    treeWithout(
      protectedChanges,
      lockedParts.map(({ edit }) => edit),
    ),
    treeWithout(undoneBy(submittedProtection(rules.file))),
    treeWithout(
      ofCheckers,
      checkerKeys.map(({ edit }) => edit),
    ),
  ]);
  const ofTests = new Set([
    ...undoneBy(lockedProtection(file, harness.ofRunners, inferred.locked)).map(({ path }) => path),
    ...(await lockManifests(store, mixed, harness.ofRunners)).map(({ edit }) => edit.path),
  ]);
  const inBase = new Map(changes.map(({ path, before }) => [path, before?.id]));
  const beyondTests = [
    ...inline.flatMap(({ edit }) => (edit.version?.id === inBase.get(edit.path) ? [] : edit.path)),
    ...[...ofCheckers, ...checkerKeys.map(({ edit }) => edit)]
      .map(({ path }) => path)
      .filter((path) => !ofTests.has(path) && !isTypeTest(path)),
  ];
  const editsLaunch = manifests.length > 0 || harness.launchFiles.some((path) => undone.has(path));
  const sliceable = written.filter(canBeSliced);
  const threshold =
    shardCount > 1 && sliceable.length > 0
      ? await findThreshold(store, [baseline, submitted], checks, harness)
      : undefined;
  return {
    locked,
    submitted,
    checked,
    checkerChecks: new Set(
      checks
        .filter(({ name, tree }) => tree === 'submitted' && !testChecks.has(name))
        .flatMap(({ name }) => (checkers.checks.has(name) ? name : [])),
    ),
    baseline,
    checks,
    sliceable: new Map(threshold ? [] : sliceable.map((check) => [check.name, check])),
    threshold,
    skipped: rules.file.check.filter((check) => !called.includes(check)).map(({ name }) => name),
    protectedChanges,
    keyChanges: lockedParts.map(({ keysChange }) => keysChange),
    beyondTests: new Set(beyondTests),
    moves: findMoves(protectedChanges, changes),
    rulesChanges: changes.filter(({ path }) => isRulesPath(path)),
    hookChanges: await findHookEdits(store, snapshot),
    isProtected: protection.covers,
    mayServeTests: inferred.unsure,
    protectedPaths: basePaths.filter(listed.covers),
    async findProtected(asked, inRun) {
      const unedited = await inferUnedited(store, capture, listed, asked, [...reported, ...inRun]);
      const all = new Set([...inferred.locked, ...unedited]);
      const { covers } = lockedProtection(file, harness.lock, all);
      return asked.filter((path) => undone.has(path) || covers(path));
    },
    testChecks,
    runnersOf: harness.runnersOf,
    // Commands were followed through the base's scripts, which say nothing of edited ones.
    endsWithTests: (check, at) =>
      harness.endingWithTests.has(check) && !(editsLaunch && at === submitted),
  };
}
