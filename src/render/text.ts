import type { KeyObject } from 'node:crypto';
import { keyId } from '../receipt/dsse.js';
import type { CheckResult, Receipt, Review } from '../model/receipt.js';
import { listSome, oneLine, plural, printable, shortRevision, truncate } from '../lib/text.js';
import type { Progress } from '../verify/request.js';
import { type Paint, painter, type Style } from './paint.js';
import {
  checksOfChange,
  describeClaimStatus,
  describeCounts,
  describeDependencies,
  testChanges,
  formatCost,
  formatDuration,
  type Headline,
  headline,
} from './wording.js';

const MOST_LISTED = 10;
const OUTPUT_LINES = 20;
const DIFF_LINES = 24;
const LINE_WIDTH = 200;

const HEADLINE_STYLES: Record<Headline, Style> = {
  verified: 'green',
  unverified: 'yellow',
  'needs review': 'yellow',
  failed: 'red',
};

function field(label: string, value: string): string {
  return (label && `${label}:`).padEnd(10) + value;
}

function some<T>(
  items: readonly T[],
  noun: string,
  render: (item: T) => string | string[],
): string[] {
  const more = items.length - MOST_LISTED;
  const lines = items.slice(0, MOST_LISTED).flatMap(render);
  return more > 0 ? [...lines, `… and ${plural(more, `more ${noun}`)} in the receipt`] : lines;
}

function quoted(line: string): string {
  return `       | ${truncate(line, LINE_WIDTH)}`.trimEnd();
}

function summaryLines({ claim, check_file, repo, sandbox }: Receipt, paint: Paint): string[] {
  const base = oneLine(shortRevision(repo.base_ref));
  const source = check_file.locked ? `@ ${base} (locked)` : 'from the change (NOT locked)';
  const backend = sandbox.backend === 'none' ? paint('yellow', 'NONE') : sandbox.backend;
  const checks = field('checks', `${oneLine(check_file.path)} ${source}, sandbox: ${backend}`);
  if (claim.text === null) return [checks];
  const text = truncate(oneLine(claim.text), 160);
  return [field('claim', `"${text}" -> ${describeClaimStatus(claim.status)}`), checks];
}

function checkLines(result: CheckResult, receipt: Receipt, paint: Paint): string[] {
  const mark = result.passed ? paint('green', '[PASS]') : paint('red', '[FAIL]');
  const tag = result.kind === 'command' ? result.stage : result.kind;
  const stage = tag === 'locked' ? '' : ` [${oneLine(tag)}]`;
  const opened = [
    result.network ? ', network open' : '',
    ...result.writes.map((folder) => `, writes ${folder}`),
  ];
  const facts = formatDuration(result.duration_ms) + oneLine(opened.join(''));
  const command = paint(
    'dim',
    (result.kind === 'command' ? '$ ' : '') + truncate(oneLine(result.command), 120),
  );
  const title = `${mark} ${oneLine(result.name)}${stage}  (${facts})  ${command}`;
  if (result.passed || receipt.verdict === 'verified') return [title];
  const output = printable(result.output_tail)
    .split('\n')
    .filter((line) => line.trim() !== '');
  return [title, ...output.slice(-OUTPUT_LINES).map(quoted)];
}

function testLines({ tests, canaries }: Receipt, paint: Paint): string[] {
  if (!tests) return [];
  const changes = testChanges(tests).map(({ label, ids, count, isGood }) => {
    const names = listSome(
      ids.map((id) => truncate(oneLine(id), 120)),
      5,
      count,
    );
    return field('', `${paint(isGood ? 'green' : 'red', label)}: ${names}`);
  });
  const caught = canaries.flatMap(({ status, files }) => (status === 'caught' ? files : []));
  const canary = `a failing test planted in ${listSome(caught.map(oneLine))} was caught`;
  return [
    field('tests', describeCounts(tests)),
    ...changes,
    ...(caught.length > 0 ? [field('canary', canary)] : []),
  ];
}

function diffLines(diff: string, paint: Paint): string[] {
  const lines = printable(diff).split('\n');
  const shown = lines.slice(0, DIFF_LINES).map((line) => {
    const style = line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : 'dim';
    return paint(style, quoted(line));
  });
  return lines.length > DIFF_LINES ? [...shown, quoted('… more in the receipt')] : shown;
}

function reviewLines(review: Review | null, paint: Paint): string[] {
  if (!review || review.accepted) return [];
  return [
    field('review', 'only a person can tell whether this is intended'),
    ...some(review.failing_tests, 'test', (id) => `     the base's version fails: ${oneLine(id)}`),
    ...some(review.not_run, 'test', (id) => `     no longer runs: ${oneLine(id)}`),
    ...some(review.edits, 'edit', (edit) => [
      `     ${oneLine(edit.path)} (${edit.change})`,
      ...diffLines(edit.diff, paint),
    ]),
    field('accept', `if it is, run again with --accept ${oneLine(review.digest)}`),
  ];
}

export function renderText(receipt: Receipt, { color }: { color: boolean }): string {
  const paint = painter(color);
  const title = headline(receipt);
  const agent = oneLine([receipt.agent.name, receipt.agent.model].filter(Boolean).join(', '));
  const dependencies = describeDependencies(receipt.dependencies);
  const body = [
    ...summaryLines(receipt, paint),
    ...(dependencies ? [field('deps', oneLine(dependencies))] : []),
    ...some(
      receipt.protected_changes,
      'protected change',
      ({ path, change, action, test_keys_only }) => {
        const kind = change.charAt(0).toUpperCase() + change.slice(1);
        return `protected ${kind}: ${oneLine(path)} -> ${action}${test_keys_only ? ' (test keys only)' : ''}`;
      },
    ),
    ...checksOfChange(receipt).flatMap((result) => checkLines(result, receipt, paint)),
    ...receipt.skipped_checks.map((name) =>
      paint('dim', `[SKIP] ${oneLine(name)}  (no changed file matches its "when")`),
    ),
    ...testLines(receipt, paint),
    ...some(receipt.hints, 'hint', ({ path, line, message }) =>
      paint('yellow', field('hint', oneLine(`${path}:${line} ${message}`))),
    ),
    ...(agent ? [field('agent', agent)] : []),
    ...(receipt.cost ? [field('cost', oneLine(formatCost(receipt.cost)))] : []),
    ...receipt.reasons.flatMap(({ message, details = [] }) => [
      `- ${oneLine(message)}`,
      ...details.map((line) => `    ${printable(line).replaceAll('\n', ' ')}`),
    ]),
    ...receipt.notes.map(({ message }) => paint('dim', field('note', oneLine(message)))),
    ...reviewLines(receipt.review, paint),
  ];
  const verdict = paint('bold', paint(HEADLINE_STYLES[title], title.toUpperCase()));
  const heading = `countercheck receipt ${oneLine(receipt.id)}  ${verdict}`;
  return `${[heading, ...body.map((line) => `  ${line}`)].join('\n')}\n`;
}

export function renderSigner(key: KeyObject): string {
  return `  ${field('signed', `with the key ${keyId(key).slice(0, 16)}`)}\n`;
}

export function renderProgress(progress: Progress): string {
  switch (progress.kind) {
    case 'step':
      return oneLine(progress.message);
    case 'warning':
      return `warning: ${printable(progress.message)}`;
    case 'check_started':
      return `${progress.stage}: running "${oneLine(progress.name)}"`;
    case 'check_finished': {
      const { stage, name, passed, duration_ms } = progress.result;
      const outcome = stage === 'canary' ? 'ran' : passed ? 'passed' : 'failed';
      return `${stage}: "${oneLine(name)}" ${outcome} in ${formatDuration(duration_ms)}`;
    }
  }
}
