// A receipt in the terminal. The short form opens with what happened, gives each fact once, and ends
// with what to do. The full form adds every run, diff, test and note.
import type { KeyObject } from 'node:crypto';
import path from 'node:path';
import { hasTrait } from '../findings/catalogue.js';
import { listSome, oneLine, printable, shortRevision, truncate } from '../lib/text.js';
import type { Proof } from '../model/proof.js';
import type { Reason, Receipt } from '../model/receipt.js';
import type { Shard } from '../model/shard.js';
import { keyId } from '../receipt/signature.js';
import { describeReceipt, type Offer, OFFERS, tellReasons } from './headline.js';
import { describeStatus, MOST_GAPS, placeOf, proofToShow, summariseProof } from './proof.js';
import { checkLines, testLines } from './terminal/checks.js';
import { editLines } from './terminal/edits.js';
import {
  field,
  INDENT,
  limit,
  LINE_WIDTH,
  painter,
  some,
  type Style,
  type View,
  wrap,
} from './terminal/layout.js';
import {
  describeClaimStatus,
  describeDependencies,
  describeRules,
  formatCost,
  type Headline,
  headline,
  quoteClaim,
} from './wording.js';

export function describeShard({ index, count }: Shard): string {
  return `Shard ${index} of ${count} has done its part. Only all of the shards together give a verdict.`;
}

/** `isOwnPlace` says that `gather` finds the file without being told. */
export function renderShard(shard: Shard, file: string, isOwnPlace: boolean): string {
  const gather = `countercheck gather${isOwnPlace ? '' : ` ${oneLine(path.dirname(file))}`}`;
  const body = [
    ...wrap('', describeShard(shard)),
    `result:   ${oneLine(file)}`,
    ...field('next', `When every shard has run, judge their results: ${gather}`),
  ];
  const heading = `countercheck shard ${shard.index}/${shard.count}  NO VERDICT YET`;
  return `${[heading, ...body].join('\n  ')}\n`;
}

const MOST_LISTED = 5;
const REASON_LINES = 3;
const DETAIL_LINES = 10;

const HEADLINE_STYLES: Record<Headline, Style> = {
  verified: 'green',
  unverified: 'yellow',
  'needs review': 'yellow',
  failed: 'red',
};

interface TextOptions {
  readonly color: boolean;
  readonly full?: boolean | undefined;
  /** Labelled facts about the receipt itself, such as who signed it. */
  readonly facts?: Readonly<Record<string, string>>;
  /** What to pass to `show` to get this receipt, if it may not be the latest. */
  readonly name?: string | undefined;
}

function claimLines(receipt: Receipt, { isFull }: View): string[] {
  const { claim } = receipt;
  if (claim.text === null) return [];
  const status = describeClaimStatus(receipt);
  const room = isFull ? 2000 : LINE_WIDTH - status.length - 16;
  return field('claim', `"${quoteClaim(claim, room)}" -> ${status}`);
}

function rulesLine({ check_file, repo, sandbox }: Receipt, { paint }: View): string {
  const base = truncate(oneLine(shortRevision(repo.base_ref)), 60);
  const locked = check_file.origin === 'given' ? '(locked)' : `@ ${base} (locked)`;
  const source = check_file.locked ? locked : 'from the change (NOT locked)';
  const backend = sandbox.backend === 'none' ? paint('yellow', 'NONE') : sandbox.backend;
  const path = truncate(oneLine(describeRules(check_file)), 70);
  return `${field('checks', `${path} ${source}, sandbox:`).join('')} ${backend}`;
}

function provingTests({ red_to_green, did_not_load, counts }: Proof): string[] {
  const asserting = red_to_green.filter((id) => !did_not_load.includes(id));
  const lists = [
    ['fail without the change', asserting, counts.red_to_green - counts.did_not_load],
    ['do not load without the change', did_not_load, counts.did_not_load],
  ] as const;
  return lists.flatMap(([what, ids, count]) =>
    ids.length > 0 ? wrap(INDENT, `${what}: ${listSome(ids, 50, count)}`) : [],
  );
}

function proofLines(receipt: Receipt, view: View): string[] {
  const proof = proofToShow(receipt);
  if (!proof) return [];
  const { summary, open } = summariseProof(proof, receipt);
  return [
    ...field('proof', `${describeStatus(proof)}. ${summary}`, limit(view, REASON_LINES)),
    ...some(proof.gaps, limit(view, MOST_GAPS), 'gap', (gap) => {
      const place = placeOf(gap);
      const lines = wrap(INDENT + (place && `${place}  `), gap.message, limit(view, 2));
      return lines.map((line) => view.paint('yellow', line));
    }),
    ...some(open, limit(view, 3), 'open question', (question) =>
      wrap(`${INDENT}  `, question, limit(view, 2)).map((line, at) =>
        at > 0 ? line : line.slice(2),
      ),
    ),
    ...(view.isFull ? provingTests(proof) : []),
  ];
}

function reasonLines(reasons: readonly Reason[], view: View): string[] {
  return some(reasons, limit(view, 2 * MOST_LISTED), 'reason', ({ message, details = [] }) => [
    ...(message === '' ? [] : wrap('- ', message, limit(view, REASON_LINES))),
    ...some(details, limit(view, DETAIL_LINES), 'line', (line) =>
      truncate(`    ${printable(line).replace(/[\n\t]/g, ' ')}`, LINE_WIDTH),
    ),
  ]);
}

function remarkLines(receipt: Receipt, view: View): string[] {
  const notes = receipt.notes.filter(({ code }) => view.isFull || !hasTrait(code, 'quiet'));
  const remark = (style: Style, label: string, text: string): string[] =>
    field(label, text, limit(view, REASON_LINES)).map((line) => view.paint(style, line));
  return [
    ...some(receipt.hints, limit(view, MOST_LISTED), 'hint', ({ path, line, message }) =>
      remark('yellow', 'hint', `${path}:${line} ${message}`),
    ),
    ...some(tellReasons(notes, receipt), limit(view, MOST_LISTED), 'note', ({ code, message }) =>
      remark('dim', hasTrait(code, 'not-run') ? 'not run' : 'note', message),
    ),
  ];
}

function factLines(receipt: Receipt, { full, facts }: TextOptions): string[] {
  const all = {
    deps: full && describeDependencies(receipt.dependencies),
    agent: [receipt.agent.name, receipt.agent.model].filter(Boolean).join(', '),
    cost: receipt.cost && formatCost(receipt.cost),
    ...facts,
  };
  return Object.entries(all).flatMap(([label, text]) => (text ? field(label, text, 1) : []));
}

function offerLines({ review }: Receipt, offer: Offer | null): string[] {
  if (!review || !offer) return [];
  const who = offer === 'review' ? '' : 'a maintainer can ';
  const how = `${OFFERS[offer]}, ${who}run again with --accept ${review.digest}`;
  return field(offer === 'override' ? offer : 'accept', how, 1);
}

export function renderText(receipt: Receipt, options: TextOptions): string {
  const view: View = { paint: painter(options.color), isFull: options.full ?? false };
  const { paint, isFull } = view;
  const { sentence, next, offer, reasons, onlyTest } = describeReceipt(receipt);
  const command = ['countercheck show', options.name, '--full'].filter(Boolean).join(' ');
  // Details that are left without their message belong under the sentence, which holds it.
  const [leading, others] =
    reasons[0]?.message === '' ? [reasons.slice(0, 1), reasons.slice(1)] : [[], reasons];
  const body = [
    ...wrap('', sentence).map((line) => paint('bold', line)),
    ...(isFull ? [] : reasonLines(leading, view)),
    ...claimLines(receipt, view),
    rulesLine(receipt, view),
    ...editLines(receipt, view),
    ...checkLines(receipt, onlyTest, view),
    ...(isFull ? testLines(receipt) : []),
    ...proofLines(receipt, view),
    ...reasonLines(isFull ? tellReasons(receipt.reasons, receipt) : others, view),
    ...remarkLines(receipt, view),
    ...factLines(receipt, options),
    ...offerLines(receipt, offer),
    ...(next === null ? [] : nextLines(next, isFull ? null : command)),
  ];
  const title = headline(receipt);
  const verdict = paint('bold', paint(HEADLINE_STYLES[title], title.toUpperCase()));
  const heading = `countercheck receipt ${oneLine(receipt.id)}  ${verdict}`;
  return `${[heading, ...body.map((line) => `  ${line}`)].join('\n')}\n`;
}

/** The last line must say what to do, so the pointer to the rest goes above a long step. */
function nextLines(next: string, command: string | null): string[] {
  if (command === null) return field('next', next);
  const together = field('next', `${next} Everything else: ${command}`);
  return together.length === 1 ? together : [...field('more', command), ...field('next', next)];
}

export function describeSigner(key: KeyObject): string {
  return `with the key ${keyId(key).slice(0, 16)}`;
}
