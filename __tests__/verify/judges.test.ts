import { describe, expect, test } from '@jest/globals';
import { gatherFindings } from '../../src/verify/conclude/findings.js';
import { report, run, scene, SETUP } from '../support/evidence.js';

const ALLOW = 'preexisting = "allow"';
const LEVELS = { failed: 'failure', unverified: 'doubt', verified: 'note' };

/** Each finding as "level code". */
function judge({ review = null, ...parts }: any) {
  const { change, evidence } = scene(parts);
  return gatherFindings(change, { judged: change, evidence, review }).map(
    ({ verdict, code }) => `${LEVELS[verdict]} ${code}`,
  );
}

function finds(rows: [about: string, parts: object, ...findings: string[]][]) {
  test.each(rows.map(([about, parts, ...findings]) => ({ about, parts, findings })))(
    '$about',
    ({ parts, findings }) => {
      expect(judge(parts)).toEqual(findings);
    },
  );
}

const green = { base: run('+a'), locked: run('+a') };

describe('one run', () => {
  const missing = run(null, { exitCode: 127, output: 'sh: 1: tool: not found' });
  const failsWith = (message) =>
    run(report('', { tests: [{ id: 'a', outcome: 'failed', message }] }), { exitCode: 1 });
  const unreachable = failsWith('getaddrinfo ENOTFOUND example.com');
  const flakyTest = { id: 'a', outcome: 'failed', flaky: 'across_attempts' } as const;
  const noModule = failsWith("ModuleNotFoundError: No module named 'x'");
  finds([
    ['a fix has no finding', { base: run('-a'), locked: run('+a') }],
    ['a red test fails the check', { ...green, locked: run('-a') }, 'failure check_failed'],
    [
      'a run out of time fails',
      { ...green, locked: run('', { exitCode: null, timedOut: true }) },
      'failure check_timed_out',
    ],
    [
      'exit 0 does not hide a red test',
      { ...green, locked: run('-a', { exitCode: 0 }) },
      'failure failure_ignored',
    ],
    [
      'a report that is cut off is doubt',
      { ...green, locked: run(report('+a', { problem: 'is cut off' })) },
      'doubt report_unreadable',
    ],
    ['a runner with no test is doubt', { base: run(''), locked: run('') }, 'doubt no_tests'],
    [
      'a failure that does not come again is doubt, and no more',
      {
        ...green,
        locked: {
          ...run(report('', { tests: [flakyTest] }), { exitCode: 1 }),
          failedByChance: true,
        },
      },
      'doubt flaky_failure',
    ],
    ...[
      "KeyError: 'DATABASE_URL'",
      'Environment variable not found: API_TOKEN.',
      "error: No such remote 'origin'",
      'Error: Cannot find remote `origin` of local Git repo',
      "ValueError: Remote named 'origin' didn't exist",
    ].map((message): [string, object, string] => [
      `${message}, on the base too, is not blamed on the change`,
      { base: failsWith(message), locked: failsWith(message) },
      'doubt cannot_run',
    ]),
    ...["KeyError: 'LEAP_YEAR'", 'Missing script: "build"'].map(
      (message): [string, object, string] => [
        `${message} in a test is a real failure`,
        { base: failsWith(message), locked: failsWith(message) },
        'failure check_failed',
      ],
    ),
    ['a second attempt is flaky', { ...green, locked: run('+a', { attempts: 2 }) }, 'note flaky'],
    [
      'a program that the base lacks too is not blamed on the change',
      { base: missing, locked: missing },
      'doubt cannot_run',
      'note exit_codes_only',
    ],
    ['nor is a blocked connection', { base: unreachable, locked: unreachable }, 'doubt cannot_run'],
    [
      'a missing module is no such thing',
      { base: noModule, locked: noModule },
      'failure check_failed',
    ],
  ]);
});

describe('old failures', () => {
  const stopped = run('-a', { endsWithTests: false });
  const tolerant = { base: run('-a +b', { exitCode: 0 }), locked: run('-a +b', { exitCode: 0 }) };
  const canary = (status) => [{ canary: { check: 'c', status, files: [] } }];
  finds([
    ['fail by default', { base: run('-a'), locked: run('-a') }, 'failure check_failed'],
    [
      'can be allowed',
      { base: run('-a'), locked: run('-a'), keys: ALLOW },
      'note preexisting_failures',
    ],
    [
      'excuse no new failure',
      { base: run('-a +b'), locked: run('-a -b'), keys: ALLOW },
      'failure check_failed',
    ],
    [
      'excuse no step that never ran',
      { base: stopped, locked: stopped, keys: ALLOW },
      'doubt preexisting_unknown',
    ],
    [
      'excuse no step that only the change fails',
      { base: run('-a'), locked: stopped, keys: ALLOW },
      'failure check_failed',
    ],
    [
      "excuse nothing on the change's dependencies",
      { base: run('-a'), locked: run('-a'), keys: ALLOW, canExcuse: false },
      'failure check_failed',
    ],
    [
      'excuse no skip beside a file that still does not load',
      { base: run('-a +b !f'), locked: run('~a +b !f'), keys: ALLOW },
      'note preexisting_failures',
      'failure test_skipped',
    ],
    [
      'are tolerated under exit 0 if the canary is caught',
      { ...tolerant, canaries: canary('caught') },
      'note tolerated_failures',
    ],
    [
      'and not otherwise',
      { ...tolerant, canaries: canary('passes_on_base') },
      'note tolerated_failures',
      'failure failure_ignored',
      'note canary_passes_on_base',
    ],
  ]);
});

describe("the base's tests", () => {
  const unexplained = [{ id: 'b', outcome: 'skipped' }];
  finds([
    ['may not be skipped', { base: run('+a +b'), locked: run('+a ~b') }, 'failure test_skipped'],
    ['may stay skipped', { base: run('+a ~b'), locked: run('+a ~b') }],
    [
      'may not vanish when red',
      { base: run('+a -b'), locked: run('+a') },
      'failure failing_test_gone',
    ],
    ['are missed when green', { base: run('+a +b'), locked: run('+a') }, 'doubt test_gone'],
    ['must be reported', { ...green, locked: run(null) }, 'failure tests_not_reported'],
    [
      'are not called gone by a run that broke off',
      { base: run('+a +b'), locked: run('-a', { endsWithTests: false }) },
      'failure check_failed',
    ],
    [
      'count even if the base never reached them',
      { base: run('!f'), locked: run('+a ~b'), unexplained },
      'doubt test_gone',
    ],
    [
      'may not be fewer as submitted',
      { base: run('+a +b'), locked: run('+a +b'), submitted: run('+a') },
      'doubt fewer_tests',
    ],
    ['may be renamed', { ...green, submitted: run('+b') }, 'note tests_replaced'],
    [
      'have no say once a person accepts the edits',
      { ...green, locked: run('-a'), submitted: run('+a'), review: { accepted: true } },
      'note review_accepted',
    ],
  ]);
});

describe('a protected file', () => {
  const writes = (isRestored) => run('+a', { rewritten: [{ path: 't.py', isRestored }] });
  const accepted = {
    review: { accepted: true },
    plan: { protectedChanges: [{ path: 't.py', before: {}, after: {} }] },
  };
  finds([
    ['may not be rewritten', { ...green, locked: writes(true) }, 'failure protected_rewritten'],
    ['may be, if the base does it too', { base: writes(true), locked: writes(true) }],
    [
      'but not with other content',
      { base: writes(true), locked: writes(false) },
      'failure protected_rewritten',
    ],
    ['is doubt with no baseline', { locked: writes(true) }, 'doubt protected_rewritten'],
    [
      'may not be rewritten once it is accepted',
      { ...green, submitted: writes(true), ...accepted },
      'failure protected_rewritten',
      'note review_accepted',
    ],
  ]);
});

describe('the canary', () => {
  const was = (status, isUnreachable = false) => ({
    ...green,
    canaries: [{ canary: { check: 'c', status, files: ['t.py'] }, isUnreachable }],
  });
  finds([
    ['is silent when caught', was('caught')],
    ['fails the change when it passes', was('passed'), 'failure canary_passed'],
    ['is doubt when the change keeps it from running', was('not_run'), 'doubt canary_not_run'],
    ['is a note when the base does too', was('not_run', true), 'note canary_not_run'],
    ['is a note when no file can take it', was('not_planted'), 'note canary_not_planted'],
  ]);
});

describe('the rules, the set-up and the tree', () => {
  const failed = { command: 'npm ci', exit_code: 1 };
  const edit = (path) => [{ path, before: {}, after: {} }];
  const tree = (snapshot, top = '') => ({ ...green, snapshot, top });
  const surroundings = { ...SETUP.surroundings, uninstalled: ['node_modules'] };
  const rows: [parts: object, finding: string][] = [
    [{ setup: { failed } }, 'failure setup_failed'],
    [{ setup: { failed, failsOnBase: true } }, 'doubt setup_cannot_run'],
    [{}, 'doubt nothing_ran'],
    [{ ...green, setup: { source: 'working_tree' }, request: { fresh: true } }, 'note no_setup'],
    [{ ...green, setup: { changedFiles: ['go.mod'] } }, 'note dependency_files_changed'],
    [{ ...green, setup: { surroundings } }, 'note link_missing'],
    [{ ...green, setup: { unsetVariables: ['KEY'] } }, 'note pass_env_missing'],
    [{ ...green, rules: { lockedTo: null } }, 'doubt checks_not_locked'],
    [{ ...green, plan: { rulesChanges: edit('checks.toml') } }, 'doubt checks_edited'],
    [{ ...green, plan: { hookChanges: edit('hooks.json') } }, 'doubt hook_disabled'],
    [{ ...green, review: {}, request: { acceptances: [{}] } }, 'note accept_mismatch'],
    [tree({}, 'canary = false'), 'note switched_off'],
    [tree({}, 'protected = ["spec"]'), 'note pattern_matches_nothing'],
    [tree({}, 'protected = ["tests/*.py"]'), 'note pattern_stays_in_folder'],
    [tree({}, 'watched = ["a.py"]'), 'note watched_changed'],
    [{ ...green, keys: 'covers = ["src"]' }, 'note uncovered_changes'],
    [tree({ dirty: true }, 'require_clean = true'), 'doubt dirty_tree'],
    [tree({ changes: [] }), 'note no_change'],
    [tree({ changes: edit('.github/workflows/ci.yml') }), 'note gate_edited'],
    [tree({ outsideLinks: ['a'] }), 'note symlink_left_out'],
    [tree({ emptySubmodules: ['a'] }), 'note submodule_empty'],
    [tree({ lfsPointers: ['a'] }), 'note lfs_not_fetched'],
    [tree({ nestedRepositories: ['a'] }), 'note nested_repository'],
    [tree({ ignoredModes: ['a'] }), 'note modes_ignored'],
    [tree({ smudged: ['a'] }), 'note filter_not_run'],
    [tree({ staleBase: { upstream: 'origin/main', commits: 1 } }), 'note base_behind_upstream'],
    [tree({ inProgress: 'merge' }), 'note merge_in_progress'],
  ];
  finds(rows.map(([parts, finding]) => [finding, parts, finding]));
});
