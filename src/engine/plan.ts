import { RULES_FOLDER } from '../core/check-file/schema.js';
import {
  findProtectedChanges,
  isRulesPath,
  lockedProtection,
  type Protection,
  submittedProtection,
} from '../core/protection.js';
import { type FileChange, type TreeEdit, undo } from '../core/tree.js';
import type { ObjectStore } from '../git/object-store.js';
import type { Snapshot } from '../workspace/snapshot.js';
import type { Rules } from './rules.js';

/** The trees that the stages run on. */
export interface Plan {
  readonly locked: string;
  readonly submitted: string;
  /** What the locked stage undoes. */
  readonly protectedChanges: readonly FileChange[];
  readonly rulesChanges: readonly FileChange[];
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
  const rulesEdits = await takeRules(store, rules.lockedTo ?? tree, tree);
  const undoneBy = (protection: Protection): FileChange[] =>
    findProtectedChanges(changes, basePaths, protection).filter(
      ({ path }) => rules.lockedTo !== null || !isRulesPath(path),
    );
  const treeWithout = (undone: readonly FileChange[]): Promise<string> => {
    const others = undone.filter(({ path }) => path.split('/')[0] !== RULES_FOLDER);
    return store.edit(tree, [...others.map(undo), ...rulesEdits]);
  };
  const protectedChanges = undoneBy(lockedProtection(rules.file));
  const [locked, submitted] = await Promise.all([
    treeWithout(protectedChanges),
    treeWithout(undoneBy(submittedProtection(rules.file))),
  ]);
  const rulesChanges = changes.filter(({ path }) => isRulesPath(path));
  return { locked, submitted, protectedChanges, rulesChanges };
}
