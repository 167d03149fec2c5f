import { CHECK_FILE_PATH } from '../core/check-file/schema.js';
import { findPatternWarnings } from '../core/pattern-warnings.js';
import type { CheckResult, Review } from '../core/receipt.js';
import { listSome, shortRevision } from '../core/text.js';
import { doubt, failure, type Finding, note } from '../core/verdict.js';
import { findDependencies } from '../workspace/dependencies.js';
import type { Run } from './run.js';

export function findFailures(results: readonly CheckResult[]): Finding[] {
  if (results.length === 0) {
    return [doubt('nothing_ran', `no check ran: add a [[check]] to ${CHECK_FILE_PATH}`)];
  }
  return results
    .filter((result) => !result.passed)
    .map(({ name, stage, exit_code, timed_out }) => {
      const where = stage === 'submitted' ? ' on the change as submitted' : '';
      if (timed_out) return failure('check_timed_out', `check "${name}" timed out${where}`);
      const how = exit_code === null ? 'no exit code' : `exit ${exit_code}`;
      return failure('check_failed', `check "${name}" failed${where} (${how})`);
    });
}

/** Whether the rules can be trusted. A person's acceptance settles it. */
export function findAboutRules({ rules, plan, request }: Run, review: Review | null): Finding[] {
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
export function findAboutTree({ rules, request, snapshot, launcher }: Run): Finding[] {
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
