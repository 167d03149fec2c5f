// The proof on the page: the answers, then each gap under its line, then the rest of the evidence.
import { groupBy } from '../lib/collections.js';
import { plural } from '../lib/text.js';
import type { Proof, ProofGap } from '../model/proof.js';
import type { Receipt } from '../model/receipt.js';
import { describeStatus, placeOf, proofToShow, summariseProof } from '../render/proof.js';
import { capitalise } from '../render/wording.js';
import { sourceExcerpts } from './code.js';
import { type Block, type Code, line, listed, section, type Section, type Tone } from './model.js';

// A receipt may hold thousands of gaps, and the page holds thousands of receipts.
const MOST_ITEMS = 200;
const MOST_OPEN = { withGaps: 10, without: 3 };

function some(tone: Tone, text: string, items: string[], count = items.length): Block | null {
  return listed(tone, text, items.slice(0, MOST_ITEMS), count);
}

/** Each changed file with the gaps that it shows. They are in the order of the gaps, the most telling first. */
function sourceBlocks({ source_diffs = [] }: Receipt, proof: Proof): [Code, ProofGap[]][] {
  const gapsIn = groupBy(proof.gaps.slice(0, MOST_ITEMS), ({ path }) => path ?? '');
  const paths = [...gapsIn.keys(), ...[...proof.files, ...source_diffs].map(({ path }) => path)];
  return [...new Set(paths)].flatMap((path, index) => {
    const lines = proof.files.find((file) => file.path === path)?.lines ?? [];
    const diff = source_diffs.find((file) => file.path === path);
    const { excerpts, placed } = sourceExcerpts(diff, lines, gapsIn.get(path) ?? []);
    if (excerpts.length === 0) return [];
    const hasGaps = gapsIn.has(path);
    const isHeld = lines.length > 0 && lines.every(({ state }) => state === 'held');
    const block: Code = {
      kind: 'code',
      tone: hasGaps ? 'doubt' : isHeld ? 'good' : 'plain',
      title: path,
      note: placed.length > 0 ? plural(placed.length, 'gap') : '',
      excerpts,
      isOpen: hasGaps
        ? index < MOST_OPEN.withGaps
        : index < MOST_OPEN.without && proof.gaps.length === 0,
    };
    return [[block, placed]];
  });
}

export function proofSections(receipt: Receipt): Section[] {
  const proof = proofToShow(receipt);
  if (!proof) return [];
  const { status, counts, red_to_green, did_not_load } = proof;
  const { summary, open } = summariseProof(proof, receipt, MOST_ITEMS);
  const sources = sourceBlocks(receipt, proof);
  const placed = new Set(sources.flatMap(([, gaps]) => gaps));
  const unplaced = proof.gaps
    .filter((gap) => !placed.has(gap))
    .map((gap) => `${placeOf(gap)}  ${gap.message}`.trimStart());
  const measured = proof.files.flatMap(({ lines }) => lines).length;
  const failing = red_to_green.filter((id) => !did_not_load.includes(id));
  const blocks = sources.map(([block]) => block);
  const answers = section(`Proof: ${describeStatus(proof)}`, [
    summary !== '' && line(status === 'proven' ? 'good' : 'plain', summary),
    some('doubt', plural(unplaced.length, placed.size > 0 ? 'other gap' : 'gap'), unplaced),
    ...blocks.filter(({ tone }) => tone === 'doubt'),
    ...open.map((question) => line('plain', capitalise(question))),
    some(
      'good',
      'Fail an assertion without the change',
      failing,
      counts.red_to_green - counts.did_not_load,
    ),
    some('plain', 'Do not load without the change', did_not_load, counts.did_not_load),
  ]);
  const others = section(placed.size > 0 ? 'Other changed files' : 'Changed files', [
    measured > 0 &&
      measured < proof.lines.changed &&
      line('plain', `The receipt holds the first ${measured} changed lines.`),
    ...blocks.filter(({ tone }) => tone !== 'doubt'),
  ]);
  return [...answers, ...others];
}
