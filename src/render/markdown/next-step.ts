import type { Receipt, Review } from '../../model/receipt.js';
import { type Description, OFFERS } from '../headline.js';
import { capitalise } from '../wording.js';
import { bullets, sentence } from './list.js';
import { code, codeBlock, fold, prose } from './text.js';

/** What a comment needs to know beyond the receipt. */
export interface MarkdownContext {
  /** Null when the receipt could not be uploaded. */
  readonly receiptUrl: string | null;
  readonly runUrl: string;
  readonly acceptFromAuthor?: boolean;
  readonly acceptOnApproval?: boolean;
  /** The pull request only adds the first check file and its workflow. */
  readonly isAdoption?: boolean;
  /** False when there is no pull request to comment on. */
  readonly canAccept?: boolean;
  /** Names the job of a matrix in the comment's title. */
  readonly label?: string;
  /** Untrusted sentences: why an accept comment did not count. */
  readonly acceptNotes?: readonly string[];
}

const MOST_ACCEPT_NOTES = 3;

/** Paragraphs that end with who must do what; none for a verified change. */
export function describeNextStep(
  receipt: Receipt,
  { next, offer }: Description,
  context: MarkdownContext,
): string[] {
  const { verdict, review, check_file } = receipt;
  if (next === null) return [];
  if (verdict === 'unverified' && !check_file.locked) return describeAdoption(receipt, context);
  const step = `**Next:** ${prose(next)}`;
  if (!review || !offer) return [step, `<sub>Locally: ${code(localCommand(receipt))}</sub>`];
  const how = offerAcceptance(receipt, review, capitalise(OFFERS[offer]), context);
  return [
    step,
    // Letting a dodged test through is possible, but it is not put forward.
    ...(offer === 'override' ? [fold('Override this result', null, how.join('\n\n'))] : how),
    ...listRefusals(context),
  ];
}

function listRefusals({ acceptNotes = [] }: MarkdownContext): string[] {
  const refusals = acceptNotes.slice(0, MOST_ACCEPT_NOTES);
  return refusals.length > 0 ? [`**Not accepted yet**\n\n${bullets(refusals, sentence)}`] : [];
}

function localCommand({ repo }: Receipt): string {
  return `countercheck verify --base ${repo.base.slice(0, 12)}`;
}

function describeAdoption(receipt: Receipt, context: MarkdownContext): string[] {
  const { check_file, review } = receipt;
  const merge = `**Next:** A maintainer must read ${code(check_file.path)} and merge it`;
  if (context.isAdoption) {
    return [
      `${merge}. Rules come from the base branch, which has none yet, so this step passes without a verdict on the code. After the merge every pull request is verified against these checks, and you can make this job a required check.`,
    ];
  }
  const alone = `${merge} in a pull request of its own, with only the workflow beside it. Once the base has it, changes can be verified.`;
  if (!review || review.accepted || context.canAccept === false) return [alone];
  const how = offerAcceptance(receipt, review, 'Or, if these checks are right', context);
  return [alone, ...how, ...listRefusals(context)];
}

function offerAcceptance(
  receipt: Receipt,
  review: Review,
  condition: string,
  context: MarkdownContext,
): string[] {
  // A digest may come from a fork's artifact, and is about to be copied.
  const digest = review.digest.replace(/[^0-9a-f]/g, '').slice(0, 64);
  if (context.canAccept === false) {
    const command = code(`${localCommand(receipt)} --accept ${digest}`);
    return [`${condition}, open a pull request, or run ${command}.`];
  }
  const who = context.acceptFromAuthor
    ? "The pull request's author may post it too."
    : "The author can't accept, as agents often hold that login. Sole maintainer? Set `accept-from-author: true` in the workflow.";
  const approves =
    context.acceptOnApproval && review.approvable ? 'approves this pull request, or ' : '';
  const notByApproval =
    context.acceptOnApproval && !approves ? 'An approval does not accept this. ' : '';
  return [
    `${condition}, someone with write access ${approves}posts this comment${approves ? ' and' : ', then'} re-runs the job:`,
    codeBlock(`/countercheck accept ${digest}`, 'text'),
    `<sub>${notByApproval}${who}</sub>`,
  ];
}
