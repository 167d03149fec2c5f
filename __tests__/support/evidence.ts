import { parseCheckFile } from '../../src/config/parse.js';
import { compareResults } from '../../src/model/comparison.js';
import { describeResult, seenIn } from '../../src/model/run-result.js';
import { emptyReport, type Report } from '../../src/model/test-report.js';

// Evidence for the judges, built without running anything.

const OUTCOMES = { '+': 'passed', '-': 'failed', '~': 'skipped' };

/** In `+a -b ~c !d`, a passed, b failed, c was skipped, and the file d did not load. */
export function report(text: string, more: Partial<Report> = {}): Report {
  const words = text.split(' ').filter(Boolean);
  const tests = words
    .filter((word) => word[0] !== '!')
    .map((word) => ({ id: word.slice(1), outcome: OUTCOMES[word[0]], file: 't.py' }));
  const errors = words
    .filter((word) => word[0] === '!')
    .map((word) => ({ id: word.slice(1), outcome: 'failed' as const }));
  return { ...emptyReport('pytest'), tests, errors, ...more };
}

/** A run of the check "c". With null for its tests, only the exit code was seen. */
export function run(tests: string | Report | null, options: any = {}) {
  const reports = tests === null ? [] : [typeof tests === 'string' ? report(tests) : tests];
  const hasFailure = typeof tests === 'string' && /(^| )[-!]/.test(tests);
  const { exitCode = Number(hasFailure), timedOut = false, endsWithTests = true } = options;
  const result = {
    name: 'c',
    stage: 'locked',
    passed: exitCode === 0,
    exit_code: exitCode,
    timed_out: timedOut,
    attempts: options.attempts ?? 1,
    output_tail: options.output ?? '',
    runners: reports.map(({ runner }) => runner),
  };
  const observed = describeResult(reports, { exitCode, timedOut, endsWithTests });
  return { result, observed, shortcomings: [], rewritten: options.rewritten ?? [] };
}

export const SETUP = {
  source: 'none',
  failed: undefined,
  folders: [],
  changedFiles: [],
  uninstalled: { stale: [], unfetched: [] },
  unsetVariables: [],
  surroundings: {
    home: '/home/a',
    isSandboxed: true,
    unlinked: [],
    builds: [],
    uninstalled: [],
    variables: [],
  },
};

/** A change with the one check "c", and its evidence. `keys` go in the check, `top` above it. */
export function scene({ base, locked, submitted, keys = '', top = '', ...more }: any): any {
  const text = `${top}\n[[check]]\nname = "c"\nrun = "pytest"\n${keys}`;
  const file = parseCheckFile(Buffer.from(text), 'checks.toml');
  const [check] = file.check;
  const options = { unstable: new Set<string>(), isEditable: () => false };
  const onBase = seenIn(base?.observed);
  const compare = (later) => onBase && compareResults(onBase, seenIn(later.observed), options);
  const baseline = base && {
    run: base,
    canExcuse: more.canExcuse ?? true,
    unstable: new Set(),
    inLocked: compare(locked),
    inSubmitted: compare(submitted ?? locked),
    ownWrites: [],
    unexplained: more.unexplained ?? [],
  };
  const plan = {
    checks: [check],
    testChecks: new Set(['c']),
    protectedChanges: [],
    sureRunners: new Map(),
    runnersOf: new Map(),
    beyondTests: new Set(),
  };
  return {
    change: {
      request: { base: 'main', acceptances: [], ...more.request },
      rules: { file, lockedTo: 'tip', ...more.rules },
      plan: { ...plan, rulesChanges: [], keyChanges: [], hookChanges: [], ...more.plan },
      snapshot: {
        changes: [{ path: 'a.py', before: {}, after: {} }],
        basePaths: ['a.py', 'tests/unit/t.py'],
        outsideLinks: [],
        emptySubmodules: [],
        lfsPointers: [],
        lfsMissingFromBase: [],
        nestedRepositories: [],
        ignoredModes: [],
        smudged: [],
        ...more.snapshot,
      },
    },
    evidence: {
      setup: { ...SETUP, ...more.setup },
      inspections: [],
      suite: locked
        ? [{ check, locked, submitted: submitted ?? locked, isOneRun: !submitted }]
        : [],
      baselines: new Map(baseline ? [['c', baseline]] : []),
      canaries: more.canaries ?? [],
      proof: more.proof ?? null,
      stages: [],
    },
  };
}
