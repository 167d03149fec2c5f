// A change as the stages see it. `verify/change/` reads one from a repository.
import type { Move } from '../files/moves.js';
import type { Check, CheckFile } from '../config/schema.js';
import { readFiles, type TreeReader } from '../files/trees.js';
import type { Project } from '../languages/runner.js';
import type { PathTest } from '../lib/globs.js';
import type { Receipt } from '../model/receipt.js';
import type { Snapshot } from '../model/snapshot.js';
import type { FileChange } from '../model/tree.js';
import type { VerifyRequest } from './request.js';
/** The check file that a change is judged by. */
export interface Rules {
  readonly file: CheckFile;
  readonly sha256: string;
  /** The tree or commit whose `.countercheck/**` the stages get. Null: the change's, unlocked. */
  readonly lockedTo: string | null;
  /** Where the rules come from, if not from the repository's check file. */
  readonly origin?: Pick<Receipt['check_file'], 'path' | 'origin' | 'found_in'>;
}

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
  /** Edited files that only tests are seen to use, but that may be the product's and are not locked. */
  readonly mayServeTests: readonly string[];
  /** Paths in the base that the check file or the harness lock protects. */
  readonly protectedPaths: readonly string[];
  /** Those of these files that are protected, edited or not, given the files that a run reported tests from. */
  findProtected(paths: readonly string[], reported: readonly string[]): Promise<string[]>;
  /** The names of the checks that start a known runner or write a report. */
  readonly testChecks: ReadonlySet<string>;
  readonly runnersOf: ReadonlyMap<string, readonly string[]>;
  /** By the name of a check, the runners that it cannot pass without starting. */
  readonly sureRunners: ReadonlyMap<string, Record<'locked' | 'submitted', readonly string[]>>;
  /** Whether, in this tree, nothing in a check's command comes after its tests. */
  endsWithTests(check: string, tree: string): boolean;
}

/** A change, frozen, with the rules that it is judged by and the trees that its stages run on. */
export interface Change {
  readonly request: VerifyRequest;
  readonly rules: Rules;
  readonly snapshot: Snapshot;
  readonly commits: { readonly tip: string; readonly mergeBase: string; readonly head: string };
  readonly plan: Plan;
  readonly trees: TreeReader;
}

export async function baseProject({ plan, trees }: Change): Promise<Project> {
  const files = await trees.list(plan.baseline);
  return {
    paths: [...files.keys()],
    async read(paths) {
      const texts = await readFiles(trees, plan.baseline, paths);
      return paths.map((path) => texts.get(path) ?? '');
    },
  };
}
