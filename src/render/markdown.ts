import type { CheckResult, ProtectedChange, Receipt } from '../core/receipt.js';
import { listSome, plural, truncate } from '../core/text.js';
import { describeStage, joinLines, renderFolds, SHORT_CLAIM } from './markdown-folds.js';
import { code, codeBlock, prose } from './markdown-text.js';
import {
  checksOfChange,
  describeClaimStatus,
  formatCost,
  formatDuration,
  headline,
} from './wording.js';

/** GitHub refuses a comment of more than 65,536 characters. */
export const MARKDOWN_LIMIT = 60_000;

const MOST_ITEMS = 10;
const ICONS = { verified: '✅', unverified: '⚠️', failed: '❌', 'needs review': '👀' };

export interface MarkdownContext {
  /** Null when the receipt could not be uploaded. */
  readonly receiptUrl: string | null;
  readonly runUrl: string;
  readonly acceptFromAuthor?: boolean;
  /** The pull request only adds the first check file and its workflow. */
  readonly isAdoption?: boolean;
  /** False when there is no pull request to comment on. */
  readonly canAccept?: boolean;
  /** A matrix leg, for the title. */
  readonly label?: string;
  /** Untrusted sentences: why an accept comment did not count. */
  readonly acceptNotes?: readonly string[];
}

/** A receipt as a pull-request comment or job summary, of at most `MARKDOWN_LIMIT` characters. */
export function renderMarkdown(receipt: Receipt, links: MarkdownContext): string {
  const title = `### ${ICONS[headline(receipt)]} Countercheck: ${headline(receipt)}`;
  const opening = [title, describeClaim(receipt)];
  const closing = [describeNextStep(receipt), footer(receipt, links)].filter(Boolean);
  const lists = [
    list('Why', receipt.reasons, ({ message }) => prose(message)),
    list('Evidence', failuresFirst(checksOfChange(receipt)), (check) =>
      describeCheck(check, receipt),
    ),
    describeProtectedChanges(receipt.protected_changes),
    list(
      'Worth a look',
      receipt.hints,
      ({ path, line, message }) => `${code(`${path}:${line}`)} ${prose(message)}`,
    ),
    list('Notes', receipt.notes, ({ message }) => prose(message)),
  ].filter(Boolean);

  // Sections go in whole or not at all: a cut could end a fence and let its text loose.
  let room = MARKDOWN_LIMIT - [...opening, ...closing].join('\n\n').length - 200;
  const fits = (section: string): boolean => {
    if (section.length + 2 > room) return false;
    room -= section.length + 2;
    return true;
  };
  const folds = renderFolds(receipt);
  const [shownLists, shownFolds] = [lists.filter(fits), folds.filter(fits)];
  const leftOut = lists.length + folds.length - shownLists.length - shownFolds.length;
  return [
    ...opening,
    ...shownLists,
    ...closing.slice(0, -1),
    ...shownFolds,
    ...(leftOut > 0 ? [`${plural(leftOut, 'more section')} did not fit: see the receipt.`] : []),
    ...closing.slice(-1),
  ].join('\n\n');
}

/** Stands in for a verdict when Countercheck itself could not finish. */
export function renderMarkdownError(run: {
  readonly message: string | null;
  readonly head: string | null;
  readonly runUrl: string;
}): string {
  const change = run.head === null ? 'This change' : `Commit ${shortCommit(run.head)}`;
  return [
    `### ${ICONS.unverified} Countercheck: could not run`,
    ...(run.message === null ? [] : [describeError(truncate(run.message, 4000))]),
    `${change} has no verdict. [The log](${run.runUrl}) gives the cause and the remedy.`,
  ].join('\n\n');
}

/** A message of several lines holds commands to copy, or points at a column. */
function describeError(message: string): string {
  return message.includes('\n') ? codeBlock(message, 'text') : prose(message, message.length);
}

function describeClaim({ claim }: Receipt): string {
  if (claim.text === null) return '**Claim:** none was made.';
  return `**Claim:** ${code(joinLines(claim.text), SHORT_CLAIM)} → **${describeClaimStatus(claim.status)}**`;
}

function list<T>(title: string, items: readonly T[], describe: (item: T) => string): string {
  if (items.length === 0) return '';
  const lines = items.slice(0, MOST_ITEMS).map(describe);
  if (items.length > MOST_ITEMS) lines.push(`and ${items.length - MOST_ITEMS} more in the receipt`);
  return `**${title}**\n\n${lines.map((line) => `- ${line}`).join('\n')}`;
}

function failuresFirst(checks: readonly CheckResult[]): CheckResult[] {
  return checks.toSorted((a, b) => Number(a.passed) - Number(b.passed));
}

function describeCheck(check: CheckResult, receipt: Receipt): string {
  const outcome = check.passed ? 'passed' : check.timed_out ? 'timed out' : 'failed';
  const icon = check.passed ? ICONS.verified : ICONS.failed;
  return `${icon} ${code(check.name)} ${outcome} ${describeStage(check, receipt)} (${formatDuration(check.duration_ms)})`;
}

function describeProtectedChanges(changes: readonly ProtectedChange[]): string {
  if (changes.length === 0) return '';
  const shown = changes.slice(0, MOST_ITEMS).map(({ path, change }) => `${code(path)} (${change})`);
  const paths = listSome(shown, MOST_ITEMS, changes.length);
  return `**Protected files changed:** ${paths}. The base's tests ran without these changes.`;
}

function describeNextStep({ verdict, review, checks, check_file, repo }: Receipt): string {
  if (verdict === 'verified') return '';
  const command = `countercheck verify --base ${repo.base.slice(0, 12)}`;
  if (verdict === 'unverified' && !check_file.locked) {
    return '**Next:** read the new check file and merge it. Once the base has it, changes can be verified.';
  }
  if (review && !review.accepted) {
    const accept = code(`${command} --accept ${review.digest}`);
    return `**Next:** read the edits below. If they weaken a test or a rule, undo them and fix the code. If they are intended, a maintainer decides on the merge; ${accept} judges the change as submitted.`;
  }
  const failing = verdict === 'failed' && checks.some((check) => !check.passed);
  const task = failing ? 'fix what the failing output shows' : 'deal with the reasons above';
  return `**Next:** ${task}, then push again. To get the same run locally: ${code(command)}`;
}

function footer(receipt: Receipt, { receiptUrl, runUrl }: MarkdownContext): string {
  const { repo, sandbox, agent, cost, review } = receipt;
  const name = `receipt ${code(receipt.id)}`;
  const parts = [
    `Commit ${shortCommit(repo.pull_request_head ?? repo.head)} against ${shortCommit(repo.base)}`,
    sandbox.backend === 'none' ? '**no sandbox**' : `sandbox: ${sandbox.backend}`,
    review?.accepted &&
      `edits accepted${review.accepted_by ? ` by ${code(review.accepted_by)}` : ''}`,
    agent.name && code(agent.name, 60),
    agent.model && code(agent.model, 60),
    cost && code(formatCost(cost)),
    receiptUrl === null ? `${name} (not uploaded)` : `[${name}](${receiptUrl})`,
    `[log](${runUrl})`,
  ];
  return `<sub>${parts.filter(Boolean).join(' · ')}</sub>`;
}

function shortCommit(commit: string): string {
  return code(commit.slice(0, 7));
}
