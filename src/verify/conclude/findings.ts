import { CHECK_FILE_PATH, type CheckFile, RULES_FOLDER } from '../../config/schema.js';
import type { Change, Rules } from '../../execute/change.js';
import type { Evidence } from '../../execute/evidence.js';
import type { SetupFacts } from '../../execute/install.js';
import { asObjection, type Finding, finding } from '../../findings/finding.js';
import type { CheckFileFacts } from '../../findings/project.js';
import { matchAny } from '../../lib/globs.js';
import type { Review } from '../../model/receipt.js';
import type { Snapshot } from '../../model/snapshot.js';
import { changeKind, type FileChange } from '../../model/tree.js';
import { judgeProof } from '../../proof/prove.js';
import { judgeCanaries } from '../canary/plant.js';
import { findPatternWarnings } from '../change/glob-warnings.js';
import { doubtIfUninstalled, judgeBaseline, judgeSuite } from '../tests/judge-suite.js';
import { doubtIfReplayed } from './replayed.js';
import { findUnobserved } from './unobserved.js';

// Puts the judges together. They run nothing, and only read the evidence.
/** What the runs of the checks show, one check at a time, and first how it ended. */
export function judgeStages(change: Change, evidence: Evidence): Finding[] {
  const found = [
    ...judgeSuite(change, evidence),
    ...judgeBaseline(evidence),
    ...judgeCanaries(evidence),
    ...judgeProof(change, evidence),
  ];
  const order = new Map(change.plan.checks.map(({ name }, at) => [name, at]));
  const rank = ({ check = '' }: Finding): number => order.get(check) ?? order.size;
  return doubtIfUninstalled(found, evidence).sort((a, b) => rank(a) - rank(b));
}

/** Says why the change may hold edits that its author never made. */
function findAboutCheckout(base: string, snapshot: Snapshot): Finding[] {
  const { changes, staleBase, inProgress, smudged } = snapshot;
  if (changes.length === 0) return [];
  const findings: Finding[] = [];
  if (staleBase) findings.push(finding('base_behind_upstream', { base, ...staleBase }));
  if (inProgress) findings.push(finding('merge_in_progress', { command: inProgress }));
  if (smudged.length > 0) findings.push(finding('filter_not_run', { names: smudged }));
  return findings;
}

/**
 * A protected file is put back as committed, which under a filter such as git-crypt's is not what
 * the tests can read. If nothing else was put back, a check that fails only then blames nobody.
 */
function doubtIfSmudged({ plan, snapshot }: Change, found: Finding): Finding {
  if (!found.isObjection || found.code !== 'check_failed') return found;
  const restored = [...plan.protectedChanges, ...plan.keyChanges].map(({ path }) => path);
  const smudged = new Set(snapshot.smudged);
  if (restored.length === 0 || !restored.every((path) => smudged.has(path))) return found;
  return asObjection(finding('filter_not_run', { check: found.check ?? '', names: restored }));
}

/** Edits to files that a person wants to hear about. */
function findWatchedEdits(file: CheckFile, changes: readonly FileChange[]): Finding[] {
  const isWatched = matchAny(file.watched);
  const edits = changes.filter(({ path }) => isWatched(path));
  if (edits.length === 0) return [];
  const needsReview = file.watched_mode === 'unverified' && edits.some(({ before }) => before);
  const names = edits.map((edit) => `${edit.path} (${changeKind(edit)})`);
  return [finding('watched_changed', { names, needsReview })];
}

/** Changed files that no check speaks for, once any check says what it covers. */
function findUncovered(file: CheckFile, changes: readonly FileChange[]): Finding[] {
  if (file.check.every((check) => check.covers.length === 0)) return [];
  const changed = changes.map(({ path }) => path);
  // A check that was skipped speaks for nothing.
  const covers = file.check
    .filter(({ when }) => !when || changed.some(matchAny(when)))
    .flatMap((check) => check.covers);
  const scanned = [...file.forbid, ...file.coverage].flatMap((rule) => rule.paths);
  const isCovered = matchAny([RULES_FOLDER, ...covers, ...scanned]);
  const names = changed.filter((path) => !isCovered(path));
  const needsReview = file.uncovered === 'unverified';
  return names.length > 0 ? [finding('uncovered_changes', { names, needsReview })] : [];
}

const isGateFile = matchAny(['.github/{workflows,actions}', './{,.github/,docs/}CODEOWNERS']);

interface Shown {
  readonly judged: Change;
  readonly evidence: Evidence;
  readonly review: Review | null;
}

export function gatherFindings(change: Change, { judged, evidence, review }: Shown): Finding[] {
  const { changes } = change.snapshot;
  const all = [
    ...findAboutSetup(judged, evidence.setup),
    ...doubtIfReplayed(judged, evidence, judgeStages(judged, evidence)).filter(
      ({ isObjection }) => !(isObjection && review?.accepted),
    ),
    ...findAboutChecks(judged, evidence),
    ...evidence.inspections.flatMap(({ findings }) => findings),
    ...findWatchedEdits(judged.rules.file, changes),
    ...findUncovered(judged.rules.file, changes),
    ...findAboutRules(change, review),
    ...findAboutTree(change, evidence.setup),
  ].map((found) => doubtIfSmudged(judged, found));
  const mayNeedKey = ({ who, check, code }: Finding): boolean =>
    who === 'maintainer' && check !== undefined && code !== 'found_check_fails';
  if (judged.rules.origin?.origin === 'found' && all.some(mayNeedKey))
    all.push(finding('checks_found', {}));
  if (!evidence.affected) return all;
  const hasFailed = all.some(({ verdict }) => verdict === 'failed');
  return [...all, finding('affected_only', { ...evidence.affected, hasFailed })];
}

function findAboutSetup({ request }: Change, setup: SetupFacts): Finding[] {
  const { failed, failsOnBase, source, changedFiles } = setup;
  const findings: Finding[] = [];
  if (failed) {
    findings.push(
      setup.cannotInstall
        ? finding('dependencies_not_installed', { setup: 'offline' })
        : finding(failsOnBase ? 'setup_cannot_run' : 'setup_failed', { run: failed }),
    );
  }
  if (source === 'working_tree' && request.fresh) findings.push(finding('no_setup', {}));
  if (changedFiles.length > 0)
    findings.push(finding('dependency_files_changed', { names: changedFiles }));
  return findings;
}

function findAboutChecks({ plan, rules }: Change, evidence: Evidence): Finding[] {
  if (evidence.setup.failed) return [];
  if (evidence.suite.length + evidence.inspections.length === 0 && !evidence.affected) {
    const hasChecks = rules.file.check.length > 0;
    return [finding('nothing_ran', { hasChecks, ...checkFileOf(rules) })];
  }
  const findings = findUnobserved(plan, evidence);
  const { projects = [], steps = [] } = evidence.unrun ?? {};
  findings.push(...projects.map((project) => finding('tests_not_run', project)));
  if (steps.length > 0) findings.push(finding('ci_steps_not_run', { names: steps }));
  const unlimited = evidence.suite.filter(({ locked, submitted }) =>
    [locked, submitted].some((run) => run?.result.memory === 'unwatched'),
  );
  if (unlimited.length > 0) {
    findings.push(
      finding('memory_not_limited', { checks: unlimited.map(({ check }) => check.name) }),
    );
  }
  const off = (['baseline', 'canary', 'harness'] as const).filter((key) => !rules.file[key]);
  if (off.length > 0) findings.push(finding('switched_off', { names: off }));
  return findings;
}

function checkFileOf({ origin }: Rules): CheckFileFacts {
  return {
    checkFile: origin?.origin === 'given' ? origin.path : CHECK_FILE_PATH,
    origin: origin?.origin,
  };
}

/** Whether the rules can be trusted. A person's acceptance settles it. */
function findAboutRules({ rules, plan, request }: Change, review: Review | null): Finding[] {
  const unlocked = finding('checks_not_locked', { base: request.base, ...checkFileOf(rules) });
  if (review?.accepted) {
    // An acceptance vouches only for a check file that is among the edits which were shown.
    const isShown = !rules.origin && plan.rulesChanges.some(({ path }) => path === CHECK_FILE_PATH);
    const accepted = finding('review_accepted', { by: review.accepted_by });
    return rules.lockedTo === null && !isShown ? [unlocked, accepted] : [accepted];
  }
  const findings: Finding[] = [];
  if (rules.lockedTo === null) findings.push(unlocked);
  else if (plan.rulesChanges.length > 0) {
    findings.push(finding('checks_edited', { names: plan.rulesChanges.map(({ path }) => path) }));
  }
  if (plan.hookChanges.length > 0) {
    findings.push(finding('hook_disabled', { names: plan.hookChanges.map(({ path }) => path) }));
  }
  if (review && request.acceptances.length > 0) findings.push(finding('accept_mismatch', {}));
  return findings;
}

/** What the checks could and could not see. */
function findAboutTree({ rules, request, snapshot }: Change, setup: SetupFacts): Finding[] {
  const { file } = rules;
  const findings = findPatternWarnings(file, snapshot.basePaths);
  if (snapshot.dirty && (file.require_clean || request.requireClean)) {
    findings.push(finding('dirty_tree', {}));
  }
  if (snapshot.changes.length === 0) findings.push(finding('no_change', { base: request.base }));
  findings.push(...findAboutCheckout(request.base, snapshot));
  const listed = [
    ['gate_edited', snapshot.changes.map(({ path }) => path).filter(isGateFile)],
    ['symlink_left_out', snapshot.outsideLinks],
    ['submodule_empty', snapshot.emptySubmodules],
    ['lfs_not_fetched', [...snapshot.lfsPointers, ...snapshot.lfsMissingFromBase]],
    ['modes_ignored', snapshot.ignoredModes],
    ['nested_repository', snapshot.nestedRepositories],
    ['link_missing', setup.failed ? [] : setup.surroundings.uninstalled],
    ['pass_env_missing', setup.unsetVariables],
  ] as const;
  const hasSetup = setup.source === 'setup';
  for (const [code, names] of listed) {
    if (names.length > 0) findings.push(finding(code, { names, hasSetup }));
  }
  return findings;
}
