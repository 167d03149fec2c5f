import * as z from 'zod';

export const PROOF_DEPTHS = ['none', 'quick', 'full'] as const;

/** The receipt's account of whether the tests show the change. docs/proof.md explains it. */
export const proofSchema = z.lazy(() =>
  z.object({
    status: z.enum(['proven', 'partial', 'unproven', 'nothing_to_prove', 'not_measured']),
    depth: z.enum(PROOF_DEPTHS),
    /** Ids of the tests that fail without the change and pass with it. A long list is cut. */
    red_to_green: z.array(z.string()),
    /** Those of them that did not load without the change, as against failing an assertion. */
    did_not_load: z.array(z.string()),
    counts: z.object({
      red_to_green: z.number(),
      did_not_load: z.number(),
      /** New tests that pass without the change too, as those of a refactor should. */
      pass_on_base: z.number(),
    }),
    /** Changed lines that begin a statement, and for which it is known whether they ran. */
    lines: z.object({ changed: z.number(), run: z.number() }),
    /** Edits that were undone, other than refactors. Older receipts lack it. */
    edits: z.object({ tried: z.number(), noticed: z.number(), untried: z.number() }).optional(),
    mutants: z.object({ tried: z.number(), caught: z.number(), untried: z.number() }),
    /** The most telling first. */
    gaps: z.array(
      z.object({
        code: z.enum([
          'fix_not_shown',
          'new_test_not_run',
          'new_test_asserts_nothing',
          'edit_not_noticed',
          'line_not_run',
          'mutant_survived',
        ]),
        path: z.string().nullable(),
        line: z.number().nullable(),
        message: z.string(),
      }),
    ),
    /** What could not be measured, and why. Without a path it is about the whole change. */
    not_measured: z.array(z.object({ path: z.string().nullable(), reason: z.string() })),
    /** The first changed lines. `held`: a test caught its mutant. `survived`: none did. */
    files: z.array(
      z.object({
        path: z.string(),
        lines: z.array(
          z.object({
            line: z.number(),
            state: z.enum(['held', 'survived', 'run', 'not_run', 'not_measured']),
            text: z.string(),
          }),
        ),
      }),
    ),
    duration_ms: z.number(),
  }),
);

export type Proof = z.infer<typeof proofSchema>;
export type ProofDepth = Proof['depth'];
export type ProofGap = Proof['gaps'][number];
export type ProofLine = Proof['files'][number]['lines'][number];
