import * as z from 'zod';

export const RECEIPT_SCHEMA = 'countercheck.receipt/v1';

const verdict = z.enum(['verified', 'unverified', 'failed']);
const stage = z.enum(['locked', 'submitted', 'baseline', 'canary']);
const changeKind = z.enum(['modified', 'deleted', 'added']);
const claimStatus = z.enum([
  'supported',
  'admitted',
  'needs_review',
  'contradicted',
  'unchecked',
  'none',
]);
const reason = z.object({ code: z.string(), message: z.string() });

const sandbox = z.object({
  backend: z.enum(['seatbelt', 'bubblewrap', 'none']),
  /** Short phrases: what the self-test proved, and what this back end leaves open. */
  enforced: z.array(z.string()),
  not_enforced: z.array(z.string()),
  /** Why there is no sandbox, with the remedy. Null when there is one, or none was asked for. */
  unavailable: z.string().nullable(),
});

const protectedChange = z.object({
  path: z.string(),
  change: changeKind,
  action: z.enum(['restored_from_base', 'left_out']),
});

const checkResult = z.object({
  name: z.string(),
  stage,
  command: z.string(),
  passed: z.boolean(),
  /** Null when the command timed out, was killed or never started. */
  exit_code: z.number().nullable(),
  timed_out: z.boolean(),
  duration_ms: z.number(),
  output_tail: z.string(),
  output_sha256: z.string(),
  network: z.boolean(),
  writes: z.array(z.string()),
});

const review = z.object({
  digest: z.string(),
  accepted: z.boolean(),
  accepted_by: z.string().nullable(),
  /** `diff` is unified-diff hunks, cut when long. */
  edits: z.array(z.object({ path: z.string(), change: changeKind, diff: z.string() })),
  /** The checks that object in the locked stage. */
  failing_checks: z.array(z.string()),
});

export const receiptSchema = z.object({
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
  claim: z.object({ text: z.string().nullable(), status: claimStatus }),
  agent: z.object({ name: z.string().nullable(), model: z.string().nullable() }),
  cost: z.object({ usd: z.number(), source: z.string() }).nullable(),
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
  }),
  check_file: z.object({ path: z.string(), locked: z.boolean(), sha256: z.string() }),
  sandbox,
  protected_changes: z.array(protectedChange),
  checks: z.array(checkResult),
  tests: z.null(),
  review: review.nullable(),
  hints: z.array(
    z.object({ code: z.string(), path: z.string(), line: z.number(), message: z.string() }),
  ),
});

export type Receipt = z.infer<typeof receiptSchema>;
export type UnsealedReceipt = Omit<Receipt, 'id' | 'seal'>;
export type Verdict = z.infer<typeof verdict>;
export type Stage = z.infer<typeof stage>;
export type ChangeKind = z.infer<typeof changeKind>;
export type ClaimStatus = z.infer<typeof claimStatus>;
export type Reason = z.infer<typeof reason>;
export type SandboxFacts = z.infer<typeof sandbox>;
export type ProtectedChange = z.infer<typeof protectedChange>;
export type CheckResult = z.infer<typeof checkResult>;
export type Review = z.infer<typeof review>;
