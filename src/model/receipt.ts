import * as z from 'zod';
import { proofSchema } from './proof.js';

export const RECEIPT_SCHEMA = 'countercheck.receipt/v1';

export const STAGES = [
  'locked',
  'submitted',
  'baseline',
  'retry',
  'review',
  'canary',
  'proof',
] as const;

/** From the mildest to the gravest. */
export const EDIT_KINDS = ['updated', 'removed', 'rules', 'weakened', 'hidden'] as const;

// Lazy, since `verify` writes receipts and never reads one.
export const receiptSchema = z.lazy(() => {
  const verdict = z.enum(['verified', 'unverified', 'failed']);
  // Any name, so that a receipt from a release with more stages still opens.
  const stage = z.string();
  const changeKind = z.enum(['modified', 'deleted', 'added']);
  const claimStatus = z.enum([
    'supported',
    'admitted',
    'needs_review',
    'contradicted',
    'unchecked',
    'none',
  ]);
  const reason = z.object({
    code: z.string(),
    /** What happened, for a person. Any `tests` follow it, after a colon. */
    message: z.string(),
    /** Who must do what. `next` completes "The author must …". A note has neither. */
    who: z.enum(['author', 'maintainer']).optional(),
    next: z.string().optional(),
    /** The name of the check that it is about, and the stage of that run. */
    check: z.string().optional(),
    stage: stage.optional(),
    /** The ids of the first tests that it is about, and how many there are in all. */
    tests: z.array(z.string()).optional(),
    test_count: z.number().optional(),
    /** On `check_failed`: the message gives a cause that the check's own result does not show. */
    has_cause: z.literal(true).optional(),
    /** Lines of evidence, shown under the message. */
    details: z.array(z.string()).optional(),
  });

  const sandbox = z.object({
    backend: z.enum(['seatbelt', 'bubblewrap', 'none']),
    /** Short phrases: what the self-test proved, and what this back end leaves open. */
    enforced: z.array(z.string()),
    not_enforced: z.array(z.string()),
    /** Why there is no sandbox, with the remedy. Null when there is one, or none was asked for. */
    unavailable: z.string().nullable(),
  });

  const move = {
    /** On a deleted file that was moved: its new path. */
    moved_to: z.string().optional(),
    /** On the new file of such a move: its old path. */
    moved_from: z.string().optional(),
  };

  const protectedChange = z.object({
    path: z.string(),
    change: changeKind,
    action: z.enum(['restored_from_base', 'left_out']),
    /** Of a mixed file such as package.json, only what steers the tests was put back. */
    test_keys_only: z.literal(true).optional(),
    /** Lines were added inside or around a test that the base has. */
    alters_tests: z.literal(true).optional(),
    ...move,
    /** Unified-diff hunks, cut when long. */
    diff: z.string().optional(),
  });

  const checkResult = z.object({
    kind: z.enum(['command', 'forbid', 'coverage', 'readback']),
    name: z.string(),
    stage,
    command: z.string(),
    passed: z.boolean(),
    /** Null when the command timed out, was killed or never started. */
    exit_code: z.number().nullable(),
    timed_out: z.boolean(),
    /** Only for a check with `memory_mb`. `unwatched` means that the limit could not be applied. */
    memory: z.enum(['within', 'exceeded', 'unwatched']).optional(),
    attempts: z.number(),
    /** Only for a narrowed run: how many tests it left out, whose results are those of `locked`. */
    tests_not_rerun: z.number().optional(),
    packages: z
      .object({
        ran: z.array(z.string()),
        skipped: z.array(z.string()),
        tests_left_out: z.number(),
      })
      .optional()
      .describe(
        "Only where a task runner skipped tasks that are as on the base: the folders of the packages that ran and of those that did not, and how many of the base's tests were left out of both sides.",
      ),
    /** Only for a run that was pooled: from how many shards. Its duration is the sum of theirs. */
    shards: z.number().optional(),
    /** A baseline from an earlier run. */
    cached: z.boolean(),
    /** The runners whose tests were seen. Empty when only the exit code was. */
    runners: z.array(z.string()),
    duration_ms: z.number(),
    output_tail: z.string(),
    output_sha256: z.string(),
    network: z.boolean(),
    /** The host's ports that it could reach, and the services that it was given, if any. */
    ports: z.array(z.number()).optional(),
    services: z.array(z.string()).optional(),
    writes: z.array(z.string()),
  });

  const ids = z.array(z.string());

  const testSummary = z.object({
    runners: z.array(z.string()),
    /** Of the change as submitted. */
    total: z.number(),
    passed: z.number(),
    failed: z.number(),
    skipped: z.number(),
    /** Against the base. Long lists are cut; `counts` has their full lengths. */
    fixed: ids,
    broken: ids,
    still_failing: ids,
    not_run: ids,
    added: ids,
    /** Tests that failed, and then passed when they were run again. */
    flaky: ids.optional(),
    counts: z.object({
      fixed: z.number(),
      broken: z.number(),
      still_failing: z.number(),
      not_run: z.number(),
      added: z.number(),
    }),
    failures: z.array(
      z.object({
        id: z.string(),
        file: z.string().nullable(),
        line: z.number().nullable(),
        message: z.string(),
      }),
    ),
  });

  const canaryResult = z.object({
    check: z.string(),
    status: z.enum(['caught', 'passed', 'passes_on_base', 'not_planted', 'not_run']),
    files: z.array(z.string()),
  });

  const stageRecord = z.object({
    name: stage,
    status: z.enum(['run', 'reused', 'narrowed', 'skipped']),
    /** Why it did not simply run, or why it could not be narrowed or reused. */
    reason: z.string().nullable(),
  });

  const sourceDiff = z.object({
    path: z.string(),
    /** Unified-diff hunks, cut when long. */
    diff: z.string(),
    /** The named functions that the hunks touch, outer ones first, with their lines in the change. */
    functions: z.array(z.object({ name: z.string(), line: z.number(), end_line: z.number() })),
  });

  const review = z.object({
    digest: z.string(),
    accepted: z.boolean(),
    accepted_by: z.string().nullable(),
    /** What the edits do. This and the next four are absent where they were accepted outright. */
    kind: z.enum(EDIT_KINDS).optional(),
    /** The ids of the first tests that `kind` is about, and how many there are in all. */
    tests: ids.optional(),
    test_count: z.number().optional(),
    /** The line that hides the first of them, and how many tests it hides. A deleted file has none. */
    hidden_by: z
      .object({
        how: z.enum(['skips', 'leaves out', 'drops']),
        path: z.string(),
        line: z.number().nullable(),
        /** With the sign that it has in a diff. */
        text: z.string(),
        count: z.number(),
      })
      .optional(),
    /** Whether an ordinary approval may accept it. */
    approvable: z.boolean().optional(),
    /** `diff` is unified-diff hunks, cut when long. For a move it compares the two files. */
    edits: z.array(z.object({ path: z.string(), change: changeKind, diff: z.string(), ...move })),
    /** The checks that object, and the base's tests that fail or no longer run. */
    failing_checks: z.array(z.string()),
    failing_tests: ids,
    not_run: ids,
  });

  return z.object({
    schema: z.literal(RECEIPT_SCHEMA),
    id: z.string(),
    seal: z.string(),
    countercheck_version: z.string(),
    created_at: z.string(),
    duration_ms: z.number(),
    verdict,
    /** Why the verdict is not `verified`. */
    reasons: z.array(reason),
    /** Worth knowing, but of no weight in the verdict. */
    notes: z.array(reason),
    claim: z.object({
      text: z.string().nullable(),
      status: claimStatus,
      /** Of a long claim, the sentence that decided its status. */
      sentence: z.string().optional(),
    }),
    agent: z.object({ name: z.string().nullable(), model: z.string().nullable() }),
    cost: z
      .object({
        usd: z.number(),
        source: z.string(),
        /** The part of `usd` that earlier receipts of the session hold too. */
        earlier_usd: z.number().optional(),
        /** Receipts with the same value read the same log, so `usd` is one running total. */
        session: z.string().optional(),
      })
      .nullable(),
    repo: z.object({
      /** The base as it was asked for: `HEAD`, a branch or a commit. */
      base_ref: z.string(),
      base: z.string(),
      merge_base: z.string(),
      head: z.string(),
      /** When `head` is a pull request's merge commit, the commit that was merged into it. */
      pull_request_head: z.string().nullable(),
      dirty: z.boolean(),
      /** The git tree id of the change as it was checked. */
      tree: z.string(),
      changed_files: z.number(),
      /** Whether the change touches anything but tests and prose. */
      source_changed: z.boolean().optional(),
    }),
    check_file: z.object({
      /** Empty for checks that were found. */
      path: z.string(),
      locked: z.boolean(),
      sha256: z.string(),
      /** `found`: in the base's files, as `init` would find them. `given`: named with `--checks`. */
      origin: z.enum(['found', 'given']).optional(),
      /** The files that name the found commands. A command that none names is a guess. */
      found_in: z.array(z.string()).optional(),
    }),
    sandbox,
    dependencies: z.object({
      /** `working_tree`: from the checkout, where an agent can edit them unseen. */
      source: z.enum(['working_tree', 'setup', 'none']),
      folders: z.array(z.string()),
      changed_files: z.array(z.string()),
    }),
    setup: z.array(checkResult),
    skipped_checks: z.array(z.string()),
    protected_changes: z.array(protectedChange),
    checks: z.array(checkResult),
    tests: testSummary.nullable(),
    canaries: z.array(canaryResult),
    /** These two are absent from the receipts of release 0.1.0. */
    proof: proofSchema.optional(),
    stages: z.array(stageRecord).optional(),
    /** The first edits that `proof` is about. It is absent where nothing was measured. */
    source_diffs: z.array(sourceDiff).optional(),
    review: review.nullable(),
    hints: z.array(
      z.object({ code: z.string(), path: z.string(), line: z.number(), message: z.string() }),
    ),
  });
});

export type Receipt = z.infer<typeof receiptSchema>;
export type UnsealedReceipt = Omit<Receipt, 'id' | 'seal'>;
export type Verdict = Receipt['verdict'];
export type ClaimStatus = Receipt['claim']['status'];
export type Reason = Receipt['reasons'][number];
export type SandboxFacts = Receipt['sandbox'];
export type ProtectedChange = Receipt['protected_changes'][number];
export type ChangeKind = ProtectedChange['change'];
export type CheckResult = Receipt['checks'][number];
export type StageName = (typeof STAGES)[number];
export type StageRecord = NonNullable<Receipt['stages']>[number];
export type Review = NonNullable<Receipt['review']>;
export type SourceDiff = NonNullable<Receipt['source_diffs']>[number];
export type EditKind = (typeof EDIT_KINDS)[number];
export type TestSummary = NonNullable<Receipt['tests']>;
export type CanaryResult = Receipt['canaries'][number];
