// A receipt as a comment. The part that is not folded should fit a phone's screen.
import { hasTrait } from '../../findings/catalogue.js';
import { plural, shortRevision, truncate } from '../../lib/text.js';
import type { Reason, Receipt } from '../../model/receipt.js';
import { describeReceipt, tellReasons } from '../headline.js';
import {
  describeClaimStatus,
  describeRules,
  formatCost,
  headline,
  quoteClaim,
} from '../wording.js';
import { describeEvidence } from './evidence.js';
import { renderFolds, SHORT_CLAIM } from './folds.js';
import { describeAcceptance, describeEdits, describeFailures, describeProof } from './key-facts.js';
import { bullets, describeDetails, describeReason, withoutRepeatedDetails } from './list.js';
import { describeNextStep, type MarkdownContext } from './next-step.js';
import { code, codeBlock, fold, prose } from './text.js';

export type { MarkdownContext };

/** GitHub refuses a comment of more than 65,536 characters. */
export const MARKDOWN_LIMIT = 60_000;

const MOST_OPEN = 3;

const ICONS = { verified: '✅', unverified: '⚠️', failed: '❌', 'needs review': '👀' };

const DEPENDENCIES = {
  working_tree: 'dependencies from the checkout',
  setup: 'dependencies from `[[setup]]`',
  none: null,
};

/** A receipt as a pull-request comment or job summary, of at most `MARKDOWN_LIMIT` characters. */
export function renderMarkdown(receipt: Receipt, context: MarkdownContext): string {
  const description = describeReceipt(receipt);
  const opening = [title(receipt, context), prose(description.sentence)];
  const nextStep = describeNextStep(receipt, description, context);
  const ending = footer(receipt, context);
  const told = description.reasons.filter(({ message }) => message === '');
  const reasons = withoutRepeatedDetails(description.reasons).filter(
    ({ message }) => message !== '',
  );
  const notes = tellReasons(receipt.notes, receipt).filter(
    ({ code }) => code !== 'review_accepted',
  );
  const [weighty, slight] = [notes.filter(isWeighty), notes.filter((note) => !isWeighty(note))];
  const lists = [
    ...told.map(describeDetails),
    describeClaim(receipt),
    describeEdits(receipt),
    ...describeFailures(receipt, description),
    ...describeProof(receipt),
    describeAcceptance(receipt),
    ...openAndFolded('Also', reasons.map(describeReason)),
    ...openAndFolded('Worth a look', listWarnings(receipt, weighty)),
  ].filter(Boolean);
  const evidence = describeEvidence(receipt);
  const folds = [
    ...renderFolds(receipt),
    ...(evidence ? [fold('What ran', null, evidence)] : []),
    ...(slight.length > 0
      ? [fold(plural(slight.length, 'note'), null, bullets(slight, describeReason))]
      : []),
  ];

  // A section is included whole or not at all. Cutting one could break a code fence, and untrusted
  // text would then be rendered as Markdown.
  let room = MARKDOWN_LIMIT - [...opening, ...nextStep, ending].join('\n\n').length - 200;
  const fits = (section: string): boolean => {
    if (section.length + 2 > room) return false;
    room -= section.length + 2;
    return true;
  };
  const [shownLists, shownFolds] = [lists.filter(fits), folds.filter(fits)];
  const leftOut = lists.length + folds.length - shownLists.length - shownFolds.length;
  return [
    ...opening,
    ...shownLists,
    ...nextStep,
    ...shownFolds,
    ...(leftOut > 0 ? [`${plural(leftOut, 'more section')} did not fit: see the receipt.`] : []),
    ending,
  ].join('\n\n');
}

/** Stands in for a verdict when Countercheck itself could not finish. */
export function renderMarkdownError(run: {
  readonly message: string | null;
  readonly head: string | null;
  readonly runUrl: string;
}): string {
  const change = run.head === null ? 'This change' : `Commit ${shortCommit(run.head)}`;
  const rest = run.message === null ? 'gives the cause and the remedy' : 'shows how far it got';
  return [
    `### ${ICONS.unverified} Countercheck: could not run`,
    ...(run.message === null ? [] : [describeError(truncate(run.message, 4000))]),
    `${change} has no verdict. [The log](${run.runUrl}) ${rest}.`,
  ].join('\n\n');
}

/** A message of several lines keeps its layout, since it holds commands or points at a column. */
function describeError(message: string): string {
  return message.includes('\n') ? codeBlock(message, 'text') : prose(message, message.length);
}

function describeClaim(receipt: Receipt): string {
  const { claim } = receipt;
  if (claim.text === null) return '';
  const status = describeClaimStatus(receipt);
  const shown = claim.status === 'supported' ? status : `**${status}**`;
  return `**Claim:** ${code(quoteClaim(claim, SHORT_CLAIM))} → ${shown}`;
}

function title(receipt: Receipt, { label, isAdoption }: MarkdownContext): string {
  const verdict = headline(receipt);
  const leg = label ? ` · ${code(label, 100)}` : '';
  return isAdoption && verdict === 'unverified'
    ? `### 👋 Countercheck: unverified (first set-up)${leg}`
    : `### ${ICONS[verdict]} Countercheck: ${verdict}${leg}`;
}

/** A titled list of finished items. All but the first few are folded. */
function openAndFolded(title: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const rest = items.slice(MOST_OPEN);
  return [
    `**${title}**\n\n${bullets(items.slice(0, MOST_OPEN), String)}`,
    ...(rest.length > 0 ? [fold(`${rest.length} more`, null, bullets(rest, String))] : []),
  ];
}

function isWeighty(note: Reason): boolean {
  return hasTrait(note.code, 'prominent');
}

function listWarnings({ sandbox, hints }: Receipt, notes: readonly Reason[]): string[] {
  const cause = sandbox.unavailable ? ` ${prose(sandbox.unavailable)}` : '';
  return [
    ...(sandbox.backend === 'none'
      ? [`**No sandbox:** the change's code could reach the network and this runner.${cause}`]
      : []),
    ...notes.map(describeReason),
    ...hints.map(({ path, line, message }) => `${code(`${path}:${line}`)} ${prose(message)}`),
  ];
}

/** The base's own check file is the usual case, and goes without saying. */
function describeOrigin({ check_file }: Receipt): string | null {
  const { origin, path, sha256 } = check_file;
  if (origin === 'given') return `checks from ${code(path, 100)} (${code(shortRevision(sha256))})`;
  return origin ? `checks ${prose(describeRules(check_file), 150)}` : null;
}

function footer(receipt: Receipt, { receiptUrl, runUrl }: MarkdownContext): string {
  const { repo, sandbox, agent, cost, dependencies } = receipt;
  const name = `receipt ${code(receipt.id)}`;
  const parts = [
    `Commit ${shortCommit(repo.pull_request_head ?? repo.head)} against ${shortCommit(repo.base)}`,
    describeOrigin(receipt),
    sandbox.backend === 'none' ? '**no sandbox**' : `sandbox: ${sandbox.backend}`,
    DEPENDENCIES[dependencies.source],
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
