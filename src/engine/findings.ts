import { CHECK_FILE_PATH } from '../core/check-file/schema.js';
import { judgeCheck } from '../core/judge/check.js';
import { findPatternWarnings } from '../core/pattern-warnings.js';
import type { Review } from '../core/receipt.js';
import { listSome, shortRevision } from '../core/text.js';
import { doubt, type Finding, note } from '../core/verdict.js';
import { findDependencies } from '../workspace/dependencies.js';
import type { Run, Trial } from './run.js';

export function gatherFindings(run: Run, trial: Trial): Finding[] {
  return [
    ...findAboutChecks(run, trial),
    ...findAboutRules(run, trial.review),
    ...findAboutTree(run),
  ];
}

function findAboutChecks({ rules, plan }: Run, { evidence, review }: Trial): Finding[] {
  if (evidence.length === 0) {
    return [doubt('nothing_ran', `no check ran: add a [[check]] to ${CHECK_FILE_PATH}`)];
  }
  const findings = evidence
    .map(judgeCheck)
    .flatMap(({ own, objections }) => (review?.accepted ? own : [...objections, ...own]));
  const seesTests = evidence.some(({ submitted }) => submitted.ledger);
  const blind = evidence
    .filter(
      ({ check, locked, submitted, baseline }) =>
        !(submitted.ledger ?? locked?.ledger ?? baseline?.ledger) &&
        (!seesTests || plan.testChecks.has(check.name)),
    )
    .map(({ check }) => `"${check.name}"`);
  if (blind.length > 0) {
    findings.push(
      note(
        'exit_codes_only',
        `only exit codes were seen for ${listSome(blind)}; to judge single tests, point "report" at JUnit XML`,
      ),
    );
  }
  const off = (['baseline', 'canary', 'harness'] as const).filter((key) => !rules.file[key]);
  if (off.length > 0)
    findings.push(note('switched_off', `the check file switches off: ${off.join(', ')}`));
  return findings;
}

/** Whether the rules can be trusted. A person's acceptance settles it. */
function findAboutRules({ rules, plan, request }: Run, review: Review | null): Finding[] {
  if (review?.accepted) {
    const who = review.accepted_by ? ` by ${review.accepted_by}` : '';
    return [
      note(
        'review_accepted',
        `the edits were accepted${who}, so the change was judged as submitted`,
      ),
    ];
  }
  const findings: Finding[] = [];
  if (rules.lockedTo === null) {
    const message = `the checks are not locked: ${shortRevision(request.base)} has no ${CHECK_FILE_PATH}, so the change's own was used, without its pass_env and writes. Commit it to the base`;
    findings.push(doubt('checks_not_locked', message));
  } else if (plan.rulesChanges.length > 0) {
    const paths = listSome(plan.rulesChanges.map(({ path }) => path));
    const message = `the change edits its own checks (${paths}); the base's were used, and a person must review the edit`;
    findings.push(doubt('checks_edited', message));
  }
  if (review && request.acceptances.length > 0) {
    const message =
      'the accepted digest is not that of this review: the test edits, or the tests that object to them, have changed';
    findings.push(note('accept_mismatch', message));
  }
  return findings;
}

/** What the checks could and could not see. */
function findAboutTree({ rules, request, snapshot, launcher }: Run): Finding[] {
  const { file } = rules;
  const findings = findPatternWarnings(file, snapshot.basePaths).map(({ code, message }) =>
    note(code, message),
  );
  if (snapshot.dirty && (file.require_clean || request.requireClean)) {
    findings.push(
      doubt(
        'dirty_tree',
        'the working tree has uncommitted changes, and a clean one is required: commit them',
      ),
    );
  }
  if (snapshot.changes.length === 0) {
    const message = `nothing differs from ${shortRevision(request.base)}; if the work is already committed, name the commit or branch that it started from with --base`;
    findings.push(note('no_change', message));
  }
  const unset = file.check
    .flatMap((check) => check.pass_env)
    .filter((name) => launcher.host.env[name] === undefined);
  const listed = [
    [
      'symlink_left_out',
      'new symlinks that lead out of the repository were left out',
      snapshot.outsideLinks,
    ],
    ['nested_repository', 'untracked git repositories were left out', snapshot.nestedRepositories],
    [
      'link_missing',
      'folders named in "link" do not exist, so install the dependencies',
      findDependencies(launcher.repository.root, file.link).missing,
    ],
    ['pass_env_missing', 'variables named in "pass_env" are not set', [...new Set(unset)]],
  ] as const;
  for (const [code, what, names] of listed) {
    if (names.length > 0) findings.push(note(code, `${what}: ${listSome(names, 20)}`));
  }
  return findings;
}
