import { type Check, RULES_FOLDER } from '../../config/schema.js';
import { matchAny, type PathTest } from '../../lib/globs.js';
import {
  findProtectedChanges,
  isRulesPath,
  lockedProtection,
  type Protection,
  submittedProtection,
} from './protection.js';
import { type FileChange, type TreeEdit, undo } from '../../model/tree.js';
import type { ObjectStore } from '../../git/object-store.js';
import type { Snapshot } from '../../model/snapshot.js';
import { assertGoldenIsProtected, expandChecks } from './expand.js';
import { findHarness, lockManifests } from './harness/find.js';
import { findHookEdits } from './hook-edits.js';
import type { Rules } from '../1-rules/lock.js';

/** The trees that the stages run on. */
export interface Plan {
  readonly locked: string;
  readonly submitted: string;
  /** The merge base, with the rules that the change is judged by. */
  readonly baseline: string;
  /** The checks that this change calls for. */
  readonly checks: readonly Check[];
  readonly skipped: readonly string[];
  /** What the locked stage undoes: whole files, and the test keys of mixed ones. */
  readonly protectedChanges: readonly FileChange[];
  readonly keyChanges: readonly FileChange[];
  readonly rulesChanges: readonly FileChange[];
  readonly hookChanges: readonly FileChange[];
  readonly isProtected: PathTest;
  /** The base's files that it holds for. */
  readonly protectedPaths: readonly string[];
  readonly testChecks: ReadonlySet<string>;
}

/** The edits that give a tree the `.countercheck/**` of another. */
async function takeRules(store: ObjectStore, from: string, into: string): Promise<TreeEdit[]> {
  const [wanted, present] = await Promise.all([
    store.list(from, RULES_FOLDER),
    store.list(into, RULES_FOLDER),
  ]);
  return [...new Set([...present.keys(), ...wanted.keys()])]
    .filter((path) => JSON.stringify(wanted.get(path)) !== JSON.stringify(present.get(path)))
    .map((path) => ({ path, version: wanted.get(path) ?? null }));
}

export async function planStages(
  store: ObjectStore,
  snapshot: Snapshot,
  rules: Rules,
): Promise<Plan> {
  const { changes, basePaths, tree } = snapshot;
  const keepsRules =
    rules.lockedTo === snapshot.baseTree &&
    !(await store.diff(snapshot.baseTree, tree)).some(({ path }) => isRulesPath(path));
  const [rulesEdits, baseline] = await Promise.all([
    keepsRules ? [] : takeRules(store, rules.lockedTo ?? tree, tree),
    takeRules(store, rules.lockedTo ?? tree, snapshot.baseTree).then((edits) =>
      store.edit(snapshot.baseTree, edits),
    ),
  ]);
  const paths = changes.map(({ path }) => path);
  const called = rules.file.check.filter(({ when }) => !when || paths.some(matchAny(when)));
  const checks = await expandChecks(store, baseline, called);
  const harness = await findHarness(store, snapshot.baseTree, { ...rules.file, check: checks });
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

  const protection = lockedProtection(rules.file, harness.lock);
  assertGoldenIsProtected(checks, protection.covers);
  const protectedChanges = undoneBy(protection);
  const [undone, isExempt] = [new Set(protectedChanges), matchAny(rules.file.unprotected)];
  const mixed = changes.filter((change) => !undone.has(change) && !isExempt(change.path));
  const manifests = await lockManifests(store, mixed, harness.lock);
  const [locked, submitted] = await Promise.all([
    treeWithout(
      protectedChanges,
      manifests.map(({ edit }) => edit),
    ),
    treeWithout(undoneBy(submittedProtection(rules.file))),
  ]);
  return {
    locked,
    submitted,
    baseline,
    checks,
    skipped: rules.file.check.filter((check) => !called.includes(check)).map(({ name }) => name),
    protectedChanges,
    keyChanges: manifests.map(({ keysChange }) => keysChange),
    rulesChanges: changes.filter(({ path }) => isRulesPath(path)),
    hookChanges: await findHookEdits(store, snapshot),
    isProtected: protection.covers,
    protectedPaths: basePaths.filter(protection.covers),
    testChecks: harness.testChecks,
  };
}
