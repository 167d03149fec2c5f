import * as z from 'zod';
import { tidyPattern } from '../lib/globs.js';
import { PROOF_DEPTHS } from '../model/proof.js';
import { budget, golden } from './expectations.js';
import {
  filled,
  glob,
  globs,
  innerPath,
  name,
  passEnv,
  text,
  variableName,
  writes,
} from './fields.js';
import { readback } from './readback.js';
import { coverage, forbid } from './scans.js';

export const RULES_FOLDER = '.countercheck';
export const CHECK_FILE_PATH = `${RULES_FOLDER}/checks.toml`;
export const RECEIPTS_FOLDER = `${RULES_FOLDER}/receipts`;

export const MATRIX_VALUE = /^(?!\.\.?$)[A-Za-z0-9_.-]+$/;

const matrixKey = z
  .string()
  .regex(/^[A-Za-z_][\w-]*$/, 'must be a name of letters, digits and "_"');
const matrixValue = z.union(
  [z.string().regex(MATRIX_VALUE), z.int()],
  'must be a whole number, or text in quotes of letters, digits, "_", "." and "-"',
);
const severity = z.enum(['note', 'unverified']).default('note');

const check = z.strictObject({
  name,
  run: filled.describe('The command, run by the shell in the copy, with no stdin.'),
  timeout_secs: z.int().min(1).max(7200).default(600).describe('The time limit of one run.'),
  memory_mb: z
    .int()
    .min(16)
    .optional()
    .describe('The most memory, in MiB, that all the processes of one run may hold together.'),
  shell: z.enum(['sh', 'bash', 'pwsh']).default('sh').describe('The shell that runs the command.'),
  tree: z
    .enum(['both', 'submitted'])
    .default('both')
    .describe('"submitted" runs only on the change as it is: for lint and type checks.'),
  report: innerPath
    .optional()
    .describe(
      'A glob of JUnit XML files that the command writes, for runners that Countercheck does not know.',
    ),
  exit_code_only: z
    .boolean()
    .default(false)
    .describe('Judge by the exit code where the tests of a known runner cannot be observed.'),
  preexisting: z
    .enum(['fail', 'allow'])
    .default('fail')
    .describe('"allow": tests that fail on the base too do not fail the check.'),
  retries: z
    .int()
    .min(0)
    .max(10)
    .default(0)
    .describe('More attempts after a failure. A pass on one is reported as flaky.'),
  when: z
    .array(glob)
    .min(1)
    .optional()
    .describe('Globs. The check is skipped unless a changed file matches one.'),
  cwd: innerPath.default('.').describe('The folder to run in.'),
  env: z
    .record(variableName, z.union([text, z.number(), z.boolean()], 'must be text or a number'))
    .default({})
    .describe('Fixed environment variables.'),
  pass_env: passEnv,
  network: z.boolean().default(false).describe('Opens the network for this check.'),
  writes,
  covers: globs.describe('Globs of the files that this check speaks for.'),
  matrix: z
    .record(matrixKey, z.array(matrixValue).min(1))
    .default({})
    .describe('One run for each value; {key} is replaced.'),
  matrix_file: z
    .record(matrixKey, innerPath)
    .default({})
    .describe("As matrix, with the values from a file of the base's, one a line."),
  golden: golden
    .optional()
    .describe('Compares a file that the command writes with an expected one.'),
  budget: budget.optional().describe('Bounds a number that the command prints.'),
});

const setup = check.pick({ run: true, timeout_secs: true, cwd: true, env: true, pass_env: true });

const proof = z
  .strictObject({
    depth: z
      .enum(PROOF_DEPTHS)
      .default('full')
      .describe('"quick" plants no bugs, and "none" switches proof off.'),
    budget_secs: z
      .int()
      .min(1)
      .max(7200)
      .optional()
      .describe(
        "The time that proof may take. Default: the longer of 30 s and half of the checks' own.",
      ),
    ignore: globs.describe('Globs of source files that need no proof.'),
    allow_side_effects: z
      .boolean()
      .default(false)
      .describe('Plant bugs even where a check can reach the network, or files that last.'),
    require: z
      .enum(['partial', 'proven'])
      .optional()
      .describe('A change whose proof is less than this is unverified, until a person accepts it.'),
  })
  .refine(
    ({ depth, require }) =>
      !require || depth === 'full' || (depth === 'quick' && require === 'partial'),
    {
      path: ['require'],
      error: 'can never be met at this "depth": raise the depth, or ask for less',
    },
  );

export const checkFileSchema = z.strictObject({
  protected: globs.describe('Globs that the locked stage takes from the base.'),
  frozen: globs.describe('Globs that every stage takes from the base.'),
  unprotected: globs.describe('Globs exempt from `protected` and from the harness lock.'),
  link: z
    .array(innerPath.refine((value) => tidyPattern(value) !== '', 'must name a folder'))
    .default([])
    .describe('Ignored dependency folders that checks can see. The originals are never changed.'),
  watched: globs.describe('Globs of files whose edits are listed.'),
  watched_mode: severity.describe(
    '"unverified": a modified or deleted watched file lowers the verdict.',
  ),
  uncovered: severity.describe(
    '"unverified": a changed file that no check covers lowers the verdict.',
  ),
  require_clean: z.boolean().default(false).describe('Uncommitted work is at best unverified.'),
  require_sandbox: z.boolean().default(false).describe('Refuse to run without a sandbox.'),
  baseline: z.boolean().default(true).describe('Run the checks on the base, to compare tests.'),
  canary: z.boolean().default(true).describe('Plant a failing test before any verified.'),
  harness: z.boolean().default(true).describe("Take the test runner's own files from the base."),
  narrow: z
    .boolean()
    .default(false)
    .describe(
      "Of the base's tests, run again only the files that the change edits, where that is enough.",
    ),
  proof: proof
    .prefault({})
    .describe('Whether the tests show the change, and how much is required.'),
  setup: z
    .array(setup)
    .default([])
    .describe('Commands that install dependencies, in the sandbox with the network open.'),
  check: z.array(check).default([]).describe('Commands that must exit 0.'),
  forbid: z.array(forbid).default([]).describe('Patterns that must not appear.'),
  coverage: z.array(coverage).default([]).describe('Lists whose every item must appear.'),
  readback: z.array(readback).default([]).describe('Questions to a real system.'),
});

export type CheckFile = z.infer<typeof checkFileSchema>;
export type Check = z.infer<typeof check>;
export type Setup = z.infer<typeof setup>;

/** The names of all variables that are passed through, whose values are secrets. */
export function passedVariables(file: CheckFile): string[] {
  return [
    ...new Set(
      [...file.setup, ...file.check, ...file.readback].flatMap((command) => command.pass_env),
    ),
  ];
}
