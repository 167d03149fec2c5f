import { plural } from '../../lib/text.js';
import type { CheckResult, Receipt } from '../../model/receipt.js';
import { listEdits } from '../edits.js';
import { describeOutcome, runsToShow } from '../failures.js';
import { nameTests } from '../test-names.js';
import { describeCounts, describeStage, headline, INSPECTIONS, testChanges } from '../wording.js';
import { firstItems, names } from './list.js';
import { code } from './text.js';

/** Red is used only when the change has failed. */
export function badIcon(receipt: Receipt): string {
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
      .map((run) => `${stressOutcome(run, receipt)} ${describeStage(run, receipt)}`);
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

function stressOutcome(run: CheckResult, receipt: Receipt): string {
  return run.passed ? 'passed' : `**${describeOutcome(run, receipt)}**`;
}

function failedInspectionLines(runs: readonly CheckResult[], receipt: Receipt): string[] {
  const failures = runs.flatMap((run) =>
    run.kind === 'command' || run.passed
      ? []
      : `${badIcon(receipt)} ${INSPECTIONS[run.kind]} ${code(run.name)} ${stressOutcome(run, receipt)}`,
  );
  return firstItems(failures, String);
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
  const nameOf = nameTests(receipt);
  return [
    ...testChanges(tests).map(({ kind, label, ids, count, isGood }) => {
      const list = names(
        ids.map((id) => nameOf(id).replace(/^"(.*)"$/, '$1')),
        count,
      );
      // That a test was added does not say that it ran, let alone that it shows anything.
      if (kind === 'added') return `${plural(count, 'test')} ${label}: ${list}`;
      return `${isGood ? '✅' : badIcon(receipt)} **${plural(count, 'test')} ${label}:** ${list}`;
    }),
    `In all: ${describeCounts(tests)}${isCaught ? '; a planted failing test was caught' : ''}`,
  ];
}

function scopeLines(receipt: Receipt): string[] {
  const edits = listEdits(receipt);
  const edited = edits.flatMap(({ path, change }) => (change === 'added' ? [] : path));
  const added = edits.flatMap(({ path, change }) => (change === 'added' ? path : []));
  const { skipped_checks } = receipt;
  return [
    edited.length > 0 && `Protected files changed: ${names(edited)}`,
    added.length > 0 && `New files: ${names(added)}`,
    skipped_checks.length > 0 &&
      `Skipped, as no changed file matches \`when\`: ${names(skipped_checks)}`,
  ].filter((line) => line !== false);
}
