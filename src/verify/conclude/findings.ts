import { CHECK_FILE_PATH } from '../../config/schema.js';
import type { Change } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import type { SetupFacts } from '../../execute/install.js';
import { matchAny } from '../../lib/globs.js';
import { listSome, shortRevision, truncate } from '../../lib/text.js';
import type { Review } from '../../model/receipt.js';
import { doubt, failure, type Finding, note } from '../../model/verdict.js';
import { findPatternWarnings } from '../change/glob-warnings.js';
import { judgeStages } from '../run-stages.js';
import { doubtIfSmudged, findAboutCheckout } from './checkout.js';
import { findUnobserved } from './unobserved.js';
import { findUncovered, findWatchedEdits } from './watched.js';

const isGateFile = matchAny(['.github/{workflows,actions}', './{,.github/,docs/}CODEOWNERS']);

interface Shown {
  readonly judged: Change;
  readonly evidence: Evidence;
  readonly review: Review | null;
}

export function gatherFindings(change: Change, { judged, evidence, review }: Shown): Finding[] {
  const { changes } = change.snapshot;
  return [
    ...findAboutSetup(judged, evidence.setup),
    ...judgeStages(judged, evidence).filter(
      ({ isObjection }) => !(isObjection && review?.accepted),
    ),
    ...findAboutChecks(judged, evidence),
    ...evidence.inspections.flatMap(({ findings }) => findings),
    ...findWatchedEdits(judged.rules.file, changes),
    ...findUncovered(judged.rules.file, changes),
    ...findAboutRules(change, review),
    ...findAboutTree(change, evidence.setup),
  ].map((finding) => doubtIfSmudged(judged, finding));
}

function findAboutSetup({ request }: Change, setup: SetupFacts): Finding[] {
  const { failed, failsOnBase, source, changedFiles } = setup;
  const findings: Finding[] = [];
  if (failed) {
    const { command, timed_out, exit_code } = failed;
    const what = `the set-up (${truncate(command, 80)}) ${timed_out ? 'timed out' : `failed (exit ${String(exit_code)})`}`;
    const offline = `the dependencies changed, and were not installed, since the set-up could not reach its registry: run the set-up with the network, or give it "pass_env" if the registry is private`;
    const broken = `${what}, and fails on the base too: fix it there, and give it "pass_env" if a registry is private`;
    if (setup.cannotInstall) findings.push(doubt('dependencies_not_installed', offline));
    else if (failsOnBase) findings.push(doubt('setup_cannot_run', broken));
    else findings.push(failure('setup_failed', `${what}, though it succeeds on the base`));
  }
  if (source === 'working_tree' && request.fresh) {
    const message =
      'the dependencies came from the checkout; add a [[setup]] to install them in the sandbox instead';
    findings.push(note('no_setup', message));
  }
  if (changedFiles.length > 0) {
    findings.push(
      note(
        'dependency_files_changed',
        `manifests or lock files changed: ${listSome(changedFiles)}`,
      ),
    );
  }
  return findings;
}

function findAboutChecks({ plan, rules }: Change, evidence: Evidence): Finding[] {
  if (evidence.setup.failed) return [];
  if (evidence.suite.length + evidence.inspections.length === 0) {
    const why =
      rules.file.check.length > 0
        ? `no changed file matches any check's "when"`
        : `add a [[check]] to ${CHECK_FILE_PATH}`;
    return [doubt('nothing_ran', `no check ran: ${why}`)];
  }
  const findings = findUnobserved(plan, evidence);
  const unlimited = evidence.suite.filter(({ locked, submitted }) =>
    [locked, submitted].some((run) => run?.result.memory === 'unwatched'),
  );
  if (unlimited.length > 0) {
    const names = listSome(unlimited.map(({ check }) => `"${check.name}"`));
    const message = `"memory_mb" was not applied to ${names}, since processes cannot be listed here`;
    findings.push(note('memory_not_limited', message));
  }
  const off = (['baseline', 'canary', 'harness'] as const).filter((key) => !rules.file[key]);
  if (off.length > 0)
    findings.push(note('switched_off', `the check file switches off: ${off.join(', ')}`));
  return findings;
}

/** Whether the rules can be trusted. A person's acceptance settles it. */
function findAboutRules({ rules, plan, request }: Change, review: Review | null): Finding[] {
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
    const message = `the checks are not locked: ${shortRevision(request.base)} has no ${CHECK_FILE_PATH}, so the change's own was used, without its pass_env, writes and read-backs. Commit it to the base`;
    findings.push(doubt('checks_not_locked', message));
  } else if (plan.rulesChanges.length > 0) {
    const paths = listSome(plan.rulesChanges.map(({ path }) => path));
    const message = `the change edits its own checks (${paths}); the base's were used, and a person must review the edit`;
    findings.push(doubt('checks_edited', message));
  }
  if (plan.hookChanges.length > 0) {
    const paths = listSome(plan.hookChanges.map(({ path }) => path));
    const message = `the change removes or disables a Countercheck hook (${paths}), and a person must review that`;
    findings.push(doubt('hook_disabled', message));
  }
  if (review && request.acceptances.length > 0) {
    const message =
      'the accepted digest is not that of this review: the test edits, or the tests that object to them, have changed';
    findings.push(note('accept_mismatch', message));
  }
  return findings;
}

/** What the checks could and could not see. */
function findAboutTree({ rules, request, snapshot }: Change, setup: SetupFacts): Finding[] {
  const { file } = rules;
  const findings = findPatternWarnings(file, snapshot.basePaths);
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
  findings.push(...findAboutCheckout(request.base, snapshot));
  const listed = [
    [
      'gate_edited',
      'the change edits workflows or code owners, which decide whether this gate runs',
      snapshot.changes.map(({ path }) => path).filter(isGateFile),
    ],
    [
      'symlink_left_out',
      'new symlinks that lead out of the repository were left out',
      snapshot.outsideLinks,
    ],
    [
      'submodule_empty',
      'submodules are not checked out (`git submodule update --init`)',
      snapshot.emptySubmodules,
    ],
    [
      'lfs_not_fetched',
      'Git LFS files are only pointers (`git lfs pull`)',
      [...snapshot.lfsPointers, ...snapshot.lfsMissingFromBase],
    ],
    [
      'modes_ignored',
      'core.fileMode is off, so these files have the mode that git would commit, not the one on disk (`git add --chmod` sets it)',
      snapshot.ignoredModes,
    ],
    ['nested_repository', 'untracked git repositories were left out', snapshot.nestedRepositories],
    [
      'link_missing',
      setup.source === 'setup'
        ? 'the set-up did not make these "link" folders'
        : 'folders named in "link" do not exist, so install the dependencies',
      setup.failed ? [] : setup.surroundings.uninstalled,
    ],
    ['pass_env_missing', 'variables named in "pass_env" are not set', setup.unsetVariables],
  ] as const;
  for (const [code, what, names] of listed) {
    if (names.length > 0) findings.push(note(code, `${what}: ${listSome(names, 20)}`));
  }
  return findings;
}
