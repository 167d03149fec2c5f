import * as z from 'zod';
import { tidyPattern } from '../globs.js';

export const RULES_FOLDER = '.countercheck';
export const CHECK_FILE_PATH = `${RULES_FOLDER}/checks.toml`;
export const RECEIPTS_FOLDER = `${RULES_FOLDER}/receipts`;

const text = z.string().regex(/^[^\0]*$/, 'must not hold a NUL character');
const filled = text.regex(/\S/, 'must not be empty');

const glob = filled
  .max(1000)
  .refine((value) => !/^\s*!(?!\()/.test(value), 'cannot start with "!": use `unprotected`')
  .refine((value) => !/\\[\w.]|\\\*\*/.test(value), 'must use "/" between folders, not "\\"');
const globs = z.array(glob).default([]);

const innerPath = filled.refine(
  (value) => !/^[/~]/.test(value) && !value.split('/').some((part) => /^\.(\.|git)$/i.test(part)),
  'must be a path inside the repository, relative to its root',
);

const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable');

const check = z.strictObject({
  name: filled.max(200).describe('A unique name.'),
  run: filled.describe('The command, run by the shell in the copy, with no stdin.'),
  timeout_secs: z.int().min(1).max(7200).default(600).describe('The time limit of one run.'),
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
  pass_env: z
    .array(variableName)
    .default([])
    .describe('Variables passed through. Their values are masked in all output.'),
  network: z.boolean().default(false).describe('Opens the network for this check.'),
  writes: z
    .array(text.regex(/^(\/|\{home\}(\/|$))/, 'must be an absolute path, or start with {home}/'))
    .default([])
    .describe('More writable folders. {home}, {user} and {uid} are replaced.'),
});

const setup = check.pick({ run: true, timeout_secs: true, cwd: true, env: true, pass_env: true });

export const checkFileSchema = z.strictObject({
  protected: globs.describe('Globs that the locked stage takes from the base.'),
  frozen: globs.describe('Globs that every stage takes from the base.'),
  unprotected: globs.describe('Globs exempt from `protected` and from the harness lock.'),
  link: z
    .array(innerPath.refine((value) => tidyPattern(value) !== '', 'must name a folder'))
    .default([])
    .describe('Ignored dependency folders that checks can see. The originals are never changed.'),
  require_clean: z.boolean().default(false).describe('Uncommitted work is at best unverified.'),
  require_sandbox: z.boolean().default(false).describe('Refuse to run without a sandbox.'),
  baseline: z.boolean().default(true).describe('Run the checks on the base, to compare tests.'),
  canary: z.boolean().default(true).describe('Plant a failing test before any verified.'),
  harness: z.boolean().default(true).describe("Take the test runner's own files from the base."),
  setup: z
    .array(setup)
    .default([])
    .describe('Commands that install dependencies, in the sandbox with the network open.'),
  check: z.array(check).default([]).describe('Commands that must exit 0.'),
});

export type CheckFile = z.infer<typeof checkFileSchema>;
export type Check = z.infer<typeof check>;
export type Setup = z.infer<typeof setup>;

/** The names of all variables that are passed through, whose values are secrets. */
export function passedVariables(file: CheckFile): string[] {
  return [...new Set([...file.setup, ...file.check].flatMap((command) => command.pass_env))];
}
