import type { CheckResult, Receipt } from '../../model/receipt.js';
import { plural } from '../../lib/text.js';
import { firstItems, names } from './list.js';
import { code, prose } from './text.js';
import { checksOfChange, describeCounts, headline, testChanges } from '../wording.js';

const STAGES: Partial<Record<string, string>> = {
  locked: "with the base's tests",
  submitted: 'as submitted',
  baseline: 'on the base',
  canary: 'with a planted failure',
};

/** What to call the checks that run none of the change's code. */
export const INSPECTIONS = {
  forbid: 'Forbid rule',
  coverage: 'Coverage rule',
  readback: 'Read-back',
} as const;

/** A command that exits 0 can still miss its golden file or budget, which its output won't show. */
export function hasCommandFailed({ kind, passed, exit_code }: CheckResult): boolean {
  return kind === 'command' && !passed && exit_code !== 0;
}

export function describeStage(check: CheckResult, receipt: Receipt): string {
  if (receipt.setup.includes(check)) return 'during set-up';
  if (!receipt.check_file.locked) return "under the change's own check file";
  return (Object.hasOwn(STAGES, check.stage) && STAGES[check.stage]) || 'in another stage';
}

/** The runs to report. Once test edits are accepted, failures of the base's tests no longer matter. */
export function runsToShow(receipt: Receipt): CheckResult[] {
  const runs = checksOfChange(receipt);
  if (!receipt.review?.accepted) return runs;
  const resubmitted = new Set(
    runs.flatMap(({ name, stage }) => (stage === 'submitted' ? name : [])),
  );
  return runs.filter(({ name, stage }) => stage === 'submitted' || !resubmitted.has(name));
}

/** Red is used only when the change has failed. */
function badIcon(receipt: Receipt): string {
  return headline(receipt) === 'failed' ? '❌' : '⚠️';
}

/** What ran and what became of the tests, bad news first. */
export function describeEvidence(receipt: Receipt): string {
  const runs = runsToShow(receipt).filter((run) => !run.passed || !receipt.setup.includes(run));
  const commands = runs.filter(({ kind }) => kind === 'command');
  const lines = [
    ...failedCommandLines(commands, receipt),
    ...failedInspectionLines(runs, receipt),
    ...passedCommandLines(commands, receipt),
    ...passedInspectionLines(runs),
    ...testLines(receipt),
    ...scopeLines(receipt),
  ];
  return lines.map((line) => `- ${line}`).join('\n');
}

function failingNames(runs: readonly CheckResult[]): Set<string> {
  return new Set(runs.filter((run) => !run.passed).map(({ name }) => name));
}

function failedCommandLines(runs: readonly CheckResult[], receipt: Receipt): string[] {
  return firstItems([...failingNames(runs)], (name) => {
    const outcomes = runs
      .filter((run) => run.name === name)
      .map((run) => `${describeOutcome(run)} ${describeStage(run, receipt)}`);
    return `${badIcon(receipt)} ${code(name)} ${[...new Set(outcomes)].join(', ')}`;
  });
}

/** Describes all the checks that passed in one line. */
function passedCommandLines(runs: readonly CheckResult[], receipt: Receipt): string[] {
  const failing = failingNames(runs);
  const passing = runs.filter(({ name }) => !failing.has(name));
  if (passing.length === 0) return [];
  const passed = names([...new Set(passing.map(({ name }) => name))]);
  const stages = [...new Set(passing.map((run) => describeStage(run, receipt)))].join(' and ');
  return [`✅ ${passed} passed ${stages}`];
}

function describeOutcome({ passed, timed_out, exit_code }: CheckResult): string {
  if (passed) return 'passed';
  if (timed_out) return '**timed out**';
  if (exit_code === 0) return '**missed its expected result**';
  return exit_code === null ? '**failed**' : `**failed** (exit ${exit_code})`;
}

function failedInspectionLines(runs: readonly CheckResult[], receipt: Receipt): string[] {
  const failures = runs.flatMap(({ kind, name, passed }) =>
    kind === 'command' || passed ? [] : `${INSPECTIONS[kind]} ${code(name)}`,
  );
  // Not "failed": an unreachable server, say, only leaves doubt.
  return firstItems(failures, (what) => `${badIcon(receipt)} ${what} **did not pass**`);
}

function passedInspectionLines(runs: readonly CheckResult[]): string[] {
  return Object.entries(INSPECTIONS).flatMap(([kind, label]) => {
    const passed = runs.filter((run) => run.kind === kind && run.passed).map(({ name }) => name);
    return passed.length > 0
      ? `✅ ${label}${passed.length > 1 ? 's' : ''} ${names(passed)} passed`
      : [];
  });
}

function testLines(receipt: Receipt): string[] {
  const { tests, canaries } = receipt;
  if (!tests) return [];
  const isCaught = canaries.length > 0 && canaries.every(({ status }) => status === 'caught');
  return [
    ...testChanges(tests).map(
      ({ label, ids, count, isGood }) =>
        `${isGood ? '✅' : badIcon(receipt)} **${plural(count, 'test')} ${label}:** ${names(ids, count)}`,
    ),
    `In all: ${describeCounts(tests)}${isCaught ? '; a planted failing test was caught' : ''}`,
  ];
}

function scopeLines({ protected_changes, skipped_checks, review }: Receipt): string[] {
  const edited = protected_changes.map(({ path }) => path);
  const by = review?.accepted_by;
  // `by` is either a login, which is one word and set as code, or a phrase that describes a merge.
  const who = by ? ` by ${by.includes(' ') ? prose(by) : code(by)}` : '';
  return [
    review?.accepted
      ? `**Edits accepted${who}**, and judged as submitted: ${names(review.edits.map(({ path }) => path))}`
      : edited.length > 0 && `Protected files changed: ${names(edited)}`,
    skipped_checks.length > 0 &&
      `Skipped, as no changed file matches \`when\`: ${names(skipped_checks)}`,
  ].filter((line) => line !== false);
}
