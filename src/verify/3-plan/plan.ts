import { type Check, RULES_FOLDER } from '../../config/schema.js';
import { assertShardable, canBeSliced, wholeOf } from '../../config/shards.js';
import { matchAny, type PathTest } from '../../lib/globs.js';
import { isWithin } from '../../lib/paths.js';
import {
  findProtectedChanges,
  isRulesPath,
  lockedProtection,
  type Protection,
  submittedProtection,
} from './protection.js';
import { type FileChange, type TreeEdit, undo } from '../../model/tree.js';
import type { ObjectStore } from '../../git/object-store.js';
import { assertGoldenIsProtected, expandChecks } from './expand.js';
import { findHarness, type Harness, lockManifests } from './harness/find.js';
import { isTypeTest } from './harness/checkers.js';
import { lockInlineTests } from './inline-tests.js';
import { findHookEdits } from './hook-edits.js';
import { findMoves, type Move } from './moves.js';
import { findMovedTests } from './moved-tests.js';
import type { Capture } from '../2-snapshot/capture.js';
import { findThreshold } from './thresholds.js';

/** The trees that the stages run on. */
export interface Plan {
  readonly locked: string;
  readonly submitted: string;
  /** The change as submitted, tests and all, but with the base's type tests and checkers' config. */
  readonly checked: string;
  /** The names of the checks that run only as submitted, and so meet the base's config in `checked`. */
  readonly checkerChecks: ReadonlySet<string>;
  /** The merge base, with the rules that the change is judged by. */
  readonly baseline: string;
  /** The checks that this change calls for. */
  readonly checks: readonly Check[];
  /** By name, those that can be sliced, with `{shard}` and `{shards}` still in them. */
  readonly sliceable: ReadonlyMap<string, Check>;
  /** Under shards, what may set a coverage threshold, which keeps every check in one piece. */
  readonly threshold: string | undefined;
  readonly skipped: readonly string[];
  /** What the locked stage undoes: whole files, and the test keys of mixed ones. */
  readonly protectedChanges: readonly FileChange[];
  readonly keyChanges: readonly FileChange[];
  /** Paths among those whose edit is not to tests alone: source beside them, or a checker's config. */
  readonly beyondTests: ReadonlySet<string>;
  readonly moves: readonly Move[];
  readonly rulesChanges: readonly FileChange[];
  readonly hookChanges: readonly FileChange[];
  readonly isProtected: PathTest;
  /** Paths in the base that are protected. */
  readonly protectedPaths: readonly string[];
  /** Paths in the change as submitted that are protected, its new tests among them. */
  readonly submittedProtectedPaths: readonly string[];
  /** The names of the checks that start a known runner or write a report. */
  readonly testChecks: ReadonlySet<string>;
  readonly runnersOf: Harness['runnersOf'];
  /** Whether, in this tree, nothing in a check's command comes after its tests. */
  endsWithTests(check: string, tree: string): boolean;
}

/** The edits that give a tree the `.countercheck/**` of another. */
async function takeRules(store: ObjectStore, from: string, into: string): Promise<TreeEdit[]> {
  const changes = await store.diff(from, into, 'lossy');
  return changes.filter(({ path }) => isWithin(path, RULES_FOLDER)).map(undo);
}

function afterEdits(paths: readonly string[], edits: readonly FileChange[]): readonly string[] {
  if (edits.length === 0) return paths;
  const remaining = new Set(paths);
  for (const { path, after } of edits) {
    if (after) remaining.add(path);
    else remaining.delete(path);
  }
  return [...remaining];
}

export async function planStages(
  store: ObjectStore,
  capture: Omit<Capture, 'startedAt'>,
  shardCount = 1,
): Promise<Plan> {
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
  const protection = lockedProtection(file, harness.lock);
  assertGoldenIsProtected(checks, protection.covers);
  const protectedChanges = undoneBy(protection);
  const [undone, isExempt] = [
    new Set(protectedChanges.map(({ path }) => path)),
    matchAny(rules.file.unprotected),
  ];
  const mixed = changes.filter((change) => !undone.has(change.path) && !isExempt(change.path));
  const manifests = await lockManifests(store, mixed, harness.lock);
  const inline = file.harness ? await lockInlineTests(store, mixed, snapshot) : [];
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
    ...undoneBy(lockedProtection(file, harness.ofRunners)).map(({ path }) => path),
    ...(await lockManifests(store, mixed, harness.ofRunners)).map(({ edit }) => edit.path),
  ]);
  const inBase = new Map(changes.map(({ path, before }) => [path, before?.id]));
  const beyondTests = [
    ...inline.flatMap(({ edit }) => (edit.version?.id === inBase.get(edit.path) ? [] : edit.path)),
    ...[...ofCheckers, ...checkerKeys.map(({ edit }) => edit)]
      .map(({ path }) => path)
      .filter((path) => !ofTests.has(path) && !isTypeTest(path)),
  ];
  const protectedPaths = basePaths.filter(protection.covers);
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
    protectedPaths,
    submittedProtectedPaths: afterEdits(protectedPaths, protectedChanges),
    testChecks,
    runnersOf: harness.runnersOf,
    // Commands were followed through the base's scripts, which say nothing of edited ones.
    endsWithTests: (check, at) =>
      harness.endingWithTests.has(check) && !(editsLaunch && at === submitted),
  };
}
