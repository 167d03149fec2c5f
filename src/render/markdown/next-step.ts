import type { Receipt, Review } from '../../model/receipt.js';
import type { MarkdownContext } from './context.js';
import { hasCommandFailed, runsToShow } from './evidence.js';
import { sentence, titled } from './list.js';
import { code, codeBlock } from './text.js';
import { headline } from '../wording.js';

const MOST_ACCEPT_NOTES = 3;

/** Paragraphs that say what to do; none for a verified change. */
export function describeNextStep(receipt: Receipt, context: MarkdownContext): string[] {
  const { verdict, review, check_file } = receipt;
  if (verdict === 'verified') return [];
  if (verdict === 'unverified' && !check_file.locked) return [describeAdoption(receipt, context)];
  if (review?.edits.some(({ path, change }) => path === check_file.path && change === 'deleted')) {
    return [
      `**Next:** put ${code(check_file.path)} back: without it there is nothing to judge the change by, so this cannot be accepted. To stop using Countercheck, first stop requiring this job.`,
    ];
  }
  if (review && !review.accepted) return offerAcceptance(receipt, review, context);
  return [`**Next:** ${describeTask(receipt)} To run it locally: ${code(localCommand(receipt))}`];
}

function localCommand({ repo }: Receipt): string {
  return `countercheck verify --base ${repo.base.slice(0, 12)}`;
}

function describeTask(receipt: Receipt): string {
  if (receipt.verdict === 'unverified') {
    return 'deal with the reasons above, then run this job again.';
  }
  if (receipt.setup.some(({ passed }) => !passed)) {
    return 'fix what the output of the set-up shows, then push again.';
  }
  return runsToShow(receipt).some(hasCommandFailed)
    ? 'fix what the failing output shows, then push again.'
    : 'deal with the reasons above, then push again.';
}

function describeAdoption({ check_file }: Receipt, { isAdoption }: MarkdownContext): string {
  const merge = `read ${code(check_file.path)} and merge it`;
  return isAdoption
    ? `**Next:** ${merge}. Rules come from the base branch, which has none yet, so this step passes without a verdict on the code. After the merge every pull request is verified against these checks, and you can make this job a required check.`
    : `**Next:** ${merge} in a pull request of its own, with only the workflow beside it. Once the base has it, changes can be verified.`;
}

function offerAcceptance(receipt: Receipt, review: Review, context: MarkdownContext): string[] {
  // A digest may come from a fork's artifact, and is about to be copied.
  const digest = review.digest.replace(/[^0-9a-f]/g, '').slice(0, 64);
  const advice =
    headline(receipt) === 'failed'
      ? "**Next:** fix the code so that it passes the base's tests and rules. If the edits below are intended instead,"
      : '**Next:** read the edits below, and undo any that weakens a test or a rule. If they are intended,';
  if (context.canAccept === false) {
    const command = code(`${localCommand(receipt)} --accept ${digest}`);
    return [`${advice} accept them in a pull request, or locally with ${command}.`];
  }
  const who = context.acceptFromAuthor
    ? "The pull request's author may post it too."
    : "The author can't accept, as agents often hold that login. Sole maintainer? Set `accept-from-author: true` in the workflow.";
  const refusals = (context.acceptNotes ?? []).slice(-MOST_ACCEPT_NOTES);
  return [
    `${advice} someone with write access accepts them with this comment, and a re-run of this job then counts it:`,
    codeBlock(`/countercheck accept ${digest}`, 'text'),
    `<sub>${who}</sub>`,
    titled('Not accepted yet', refusals.map((note) => `- ${sentence(note)}`).join('\n')),
  ].filter(Boolean);
}
