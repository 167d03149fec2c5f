import * as z from 'zod';
import { tidyPattern } from '../lib/globs.js';
import { PROOF_DEPTHS } from '../model/proof.js';
import { needsLineBreak } from './pattern.js';
import {
  between,
  filled,
  flag,
  glob,
  globs,
  innerPath,
  name,
  passEnv,
  pattern,
  text,
  variableName,
  writes,
} from './values.js';

// What a command must produce, beyond exiting 0.

export const golden = z
  .strictObject({
    output: innerPath.describe('The file that the command writes. It is deleted before the run.'),
    expected: innerPath.describe('The protected file to compare it with.'),
    mode: z
      .enum(['text', 'csv'])
      .default('text')
      .describe('"text" is exact but for line endings and encoding. "csv" compares cells.'),
    tolerance: z
      .number()
      .min(0)
      .default(0)
      .describe('In CSV, how far numbers may differ, as an absolute amount.'),
    sort_rows: flag(false, 'In CSV, rows may come in any order.'),
  })
  .refine(
    ({ mode, tolerance, sort_rows }) => mode === 'csv' || (tolerance === 0 && !sort_rows),
    'needs mode = "csv" for its "tolerance" or "sort_rows"',
  );

export const budget = z
  .strictObject({
    metric: filled
      .regex(/^[^\s=]+$/, 'must hold no space or "="')
      .describe('The name in the last line `METRIC name=number`.'),
    min: z.number().optional().describe('The least value allowed.'),
    max: z.number().optional().describe('The greatest value allowed.'),
  })
  .refine(({ min, max }) => (min ?? max) !== undefined, 'needs a "min" or a "max"')
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, 'has a "min" above its "max"');

export type Golden = z.infer<typeof golden>;
export type Budget = z.infer<typeof budget>;

const someGlobs = z.array(glob).min(1);
const paths = someGlobs.describe('Globs of the files to read.');
const caseInsensitive = flag(false, 'Ignore case.');

export const forbid = z.strictObject({
  name,
  pattern: pattern
    .refine(
      (value) => !needsLineBreak(value),
      'is tried on one line at a time, so it would never match: take out the line break',
    )
    .describe('A regular expression that no line may match.'),
  paths,
  message: text.optional().describe('What to do instead.'),
  case_insensitive: caseInsensitive,
  scope: z
    .enum(['all', 'added'])
    .default('all')
    .describe('"added" counts only lines that the change adds.'),
});

export const coverage = z.strictObject({
  name,
  items: innerPath
    .regex(/^(\.\/)?\.countercheck\//, 'must be a file under .countercheck/')
    .describe('A file under .countercheck/ that holds one item a line.'),
  paths,
  pattern: pattern
    .regex(/\{item\}/, 'must hold {item}')
    .describe('A regular expression that must match somewhere for each {item}.'),
  case_insensitive: caseInsensitive,
});

export type Forbid = z.infer<typeof forbid>;
export type Coverage = z.infer<typeof coverage>;

/** JSON has no dates, `inf` or `nan`, so no answer could equal one. */
function isJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  return !(value instanceof Date) && Object.values(value).every(isJson);
}

export const readback = z
  .strictObject({
    name,
    url: filled.optional().describe('An address to GET. ${NAME} takes a pass_env variable.'),
    run: filled
      .optional()
      .describe('A command whose stdout is the answer. It runs in a copy of the base.'),
    status: between(0, 599)
      .optional()
      .describe('The HTTP status or exit code to expect. Default: any 2xx, or exit 0.'),
    headers: z
      .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the name of a header'), text)
      .default({})
      .describe('Request headers. ${NAME} takes a pass_env variable.'),
    pass_env: passEnv,
    writes,
    contains: z
      .union([filled, z.array(filled)], 'must be text, or a list of texts')
      .optional()
      .describe('Text that the answer must hold.'),
    matches: pattern.optional().describe('A regular expression that the answer must match.'),
    json: z
      .record(
        z.string().regex(/^(\/([^~]|~[01])*)?$/, 'must be a JSON Pointer, such as "/items/0/id"'),
        z.unknown().refine(isJson, 'must be a JSON value: put a date in quotes'),
      )
      .default({})
      .describe('JSON Pointers, and the values to find there.'),
    wait_secs: between(0, 3600)
      .default(0)
      .describe('Ask again until the answer is right, for this long.'),
    timeout_secs: between(1, 600).default(30).describe('The time limit of one attempt.'),
  })
  .refine(
    ({ url, run }) => (url === undefined) !== (run === undefined),
    'needs either a "url" or a "run"',
  )
  .refine(({ run, headers }) => !run || Object.keys(headers).length === 0, {
    path: ['headers'],
    error: 'goes with "url", not with "run"',
  })
  .refine(({ url, writes }) => !url || writes.length === 0, {
    path: ['writes'],
    error: 'goes with "run", not with "url"',
  });

export type Readback = z.infer<typeof readback>;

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

const port = between(1, 65535);
const variables = z
  .record(variableName, z.union([text, z.number(), z.boolean()], 'must be text or a number'))
  .default({});
const sqlName = z.string().regex(/^\w[\w.-]{0,62}$/, 'must be a name of letters, digits and "_"');

const service = z
  .strictObject({
    use: z
      .enum(['postgres', 'mysql', 'redis'])
      .optional()
      .describe('A known server. "mysql" is MySQL or MariaDB, whichever is installed.'),
    name: name.optional(),
    run: filled
      .optional()
      .describe(
        'The command of any other server. It is up once {port} answers, and {dir} is an empty folder.',
      ),
    env: variables.describe(
      "Variables for the checks, in which {port} and {dir} are replaced. A check's own env wins.",
    ),
    port: port
      .optional()
      .describe(
        'A fixed port, for tests that hard-code theirs. If it is taken, the check does not run.',
      ),
    timeout_secs: between(1, 600).default(60).describe('The time that it may take to come up.'),
    user: sqlName.optional().describe('With "use", the account to make.'),
    password: z
      .string()
      .regex(/^[^'\\\0\n]*$/, 'must hold no single quote, backslash or line break')
      .optional()
      .describe('With "use", the password of that account.'),
    database: sqlName.optional().describe('With "use", the database to make.'),
  })
  .refine(({ use, run }) => !use !== !run, 'needs either a "use" or a "run"')
  .refine(({ run, name }) => !run || name, 'needs a "name"')
  .refine(
    ({ run, user, password, database }) => !run || (user ?? password ?? database) === undefined,
    'needs "use" for its "user", "password" or "database"',
  );

const check = z.strictObject({
  name,
  run: filled.describe('The command, run by the shell in the copy, with no stdin.'),
  timeout_secs: between(1, 7200).default(600).describe('The time limit of one run.'),
  memory_mb: z
    .int()
    .min(16)
    .optional()
    .describe(
      'The most memory, in MiB, that all the processes of one run may hold together. It is counted ten times a second, so a burst can overshoot.',
    ),
  shell: z.enum(['sh', 'bash', 'pwsh']).default('sh').describe('The shell that runs the command.'),
  tree: z
    .enum(['both', 'submitted'])
    .default('both')
    .describe(
      '"submitted" runs only on the change as it is: for lint, type checks and coverage thresholds, which old tests on new code would trip.',
    ),
  report: innerPath
    .optional()
    .describe(
      'A glob of JUnit XML files that the command writes, for runners that Countercheck does not know.',
    ),
  standalone: flag(
    false,
    'It needs nothing that an earlier check builds, so narrowing and proof try it without them. If that is untrue, only time is lost.',
  ),
  exit_code_only: flag(
    false,
    'Judge by the exit code where the tests of a known runner cannot be observed. Such a check gets no canary, so code that rigs the assertions passes it.',
  ),
  preexisting: z
    .enum(['fail', 'allow'])
    .default('fail')
    .describe('"allow": tests that fail on the base too do not fail the check.'),
  retries: between(0, 10)
    .default(0)
    .describe(
      'More attempts after a failure, each in a clean copy. A pass on one is reported as flaky.',
    ),
  when: someGlobs
    .optional()
    .describe('Globs. The check is skipped unless a changed file matches one.'),
  cwd: innerPath.default('.').describe('The folder to run in.'),
  env: variables.describe('Fixed environment variables.'),
  pass_env: passEnv,
  network: flag(false, 'Opens the whole network for this check. Proof then plants no bug in it.'),
  ports: z
    .array(port)
    .default([])
    .describe("Ports of this machine's servers that the check can reach, with the network shut."),
  writes,
  covers: globs.describe(
    'Globs of the files that this check tests, where Countercheck cannot see that.',
  ),
  matrix: z
    .record(matrixKey, z.array(matrixValue).min(1))
    .default({})
    .describe('One run for each combination of values, with {key} replaced in the command.'),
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
      .describe('"quick" undoes no edit and plants no bug, and "none" switches proof off.'),
    budget_secs: between(1, 7200)
      .optional()
      .describe(
        "The time that proof may take. Default: the longer of 60 s and half of the checks' own.",
      ),
    ignore: globs.describe('Globs of source files that need no proof.'),
    allow_side_effects: flag(
      false,
      'Plant bugs even where a check can reach the network, or files that last.',
    ),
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

const hooks = z.strictObject({
  budget_secs: z
    .number()
    .min(0)
    .default(20)
    .describe(
      'Checks that together took longer than this in their last whole run are cut to the tests that the change can reach.',
    ),
});

export const checkFileSchema = z.strictObject({
  protected: globs.describe(
    'Globs of the tests and fixtures that the locked stage takes from the base, beside those that Countercheck recognises itself.',
  ),
  frozen: globs.describe('Globs of files that the submitted stage takes from the base too.'),
  unprotected: globs.describe(
    'Globs of files that stay as the change has them. This overrides every protection but `frozen` and that of .countercheck/.',
  ),
  link: z
    .array(innerPath.refine((value) => tidyPattern(value) !== '', 'must name a folder'))
    .default([])
    .describe('Ignored dependency folders that checks can see. The originals are never changed.'),
  watched: globs.describe('Globs of files whose edits are listed.'),
  watched_mode: severity.describe(
    '"unverified": a modified or deleted watched file lowers the verdict.',
  ),
  uncovered: severity.describe(
    'Once a check has `covers`, changed files that nothing covers are listed. With "unverified", they lower the verdict.',
  ),
  require_clean: flag(false, 'Uncommitted work is at best unverified.'),
  require_sandbox: flag(false, 'Refuse to run without a sandbox, whatever the flags say.'),
  baseline: flag(true, 'Run the checks on the base, to compare tests.'),
  canary: flag(true, 'Plant a failing test before any verified.'),
  harness: flag(true, "Take the test runner's own files from the base."),
  narrow: flag(
    false,
    "Of the base's tests, run again only the files that the change edits, where that is enough.",
  ),
  proof: proof
    .prefault({})
    .describe('Whether the tests show the change, and how much is required.'),
  hooks: hooks.prefault({}).describe('What a stop hook, and `verify --affected`, may spend.'),
  setup: z
    .array(setup)
    .default([])
    .describe('Commands that install dependencies, in the sandbox with the network open.'),
  service: z.array(service).default([]).describe('Servers that are new for every run of a check.'),
  check: z
    .array(check)
    .default([])
    .describe('Commands that must exit 0. They run in order, in one copy for each stage.'),
  forbid: z
    .array(forbid)
    .default([])
    .describe('Patterns that must not appear in the files of the change.'),
  coverage: z
    .array(coverage)
    .default([])
    .describe('Inventories: each item of a list must appear in some file.'),
  readback: z
    .array(readback)
    .default([])
    .describe('Questions to a real system, asked after the checks, on whether the work happened.'),
});

export type Service = z.infer<typeof service>;
/** A check carries the file's services, so all that its run depends on is in one value. */
export type Check = z.infer<typeof check> & { readonly services?: readonly Service[] };
export type CheckFile = Omit<z.infer<typeof checkFileSchema>, 'check'> & { check: Check[] };
export type Setup = z.infer<typeof setup>;

/** The names of all variables that are passed through, whose values are secrets. */
export function passedVariables(file: CheckFile): string[] {
  const commands = [...file.setup, ...file.check, ...file.readback];
  return [...new Set(commands.flatMap((command) => command.pass_env))];
}
