import { oneLine, truncate } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';
import { describeReceipt } from '../render/headline.js';
import { placeOf, proofToShow } from '../render/proof.js';
import { headline } from '../render/wording.js';
import { MOST_PUSH_BACKS, type Ruling, type StopReason } from './decide-stop.js';

const LINE_WIDTH = 240;

export const UNCHECKED_COMMITS =
  "The session's start is not on record, so its commits were not checked: run `countercheck verify --base REV`.";

const STOP_REASONS: Record<StopReason, string> = {
  verified: '',
  not_its_doing: '',
  owned_up: 'The agent said so itself.',
  waiting: 'The agent is waiting for a background task.',
  broke_nothing: 'The agent broke nothing, and did not say that the checks pass.',
  as_before: 'It was so before this turn.',
  told_once: 'The agent was told, and may stop.',
  left_to_user: 'That needs your review.',
  limit: `The agent was sent back ${MOST_PUSH_BACKS} times, and may stop.`,
};

export const asLine = (text: string): string => truncate(oneLine(text), LINE_WIDTH);

function describeRuling(receipt: Receipt, ruling: Ruling): string[] {
  if (ruling.kind === 'advise') return ['The agent was told, once.'];
  if (ruling.kind !== 'stop') return ['The agent was sent back.'];
  const { next } = describeReceipt(receipt, 'maintainer');
  return [
    STOP_REASONS[ruling.because],
    ruling.because === 'not_its_doing' ? (next ?? '') : '',
    receipt.review?.edits.length ? "To accept the agent's edits, commit them yourself." : '',
  ];
}

/** The one line that tells the user the verdict, and what became of the agent. */
export function renderNotice(receipt: Receipt, ruling?: Ruling): string {
  const { hints, sandbox, verdict, claim } = receipt;
  const [gap] = proofToShow(receipt)?.gaps ?? [];
  const title = headline(receipt);
  const sentences = [
    `Countercheck: ${verdict.toUpperCase()}${title === verdict ? '' : `, ${title}`}.`,
    describeReceipt(receipt).sentence,
    verdict === 'verified' && claim.status === 'contradicted' ? "The agent's claim is wrong." : '',
    gap ? `First gap: ${asLine(`${placeOf(gap)} ${gap.message}`)}.` : '',
    ...(ruling ? describeRuling(receipt, ruling) : []),
    hints[0] ? `Look at ${asLine(`${hints[0].path}:${hints[0].line}`)}.` : '',
    sandbox.backend === 'none' ? 'No sandbox was used.' : '',
    !ruling || ruling.kind === 'stop' ? `Details: countercheck show ${receipt.id.slice(0, 8)}` : '',
  ];
  return sentences.filter(Boolean).join(' ');
}
