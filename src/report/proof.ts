import { plural } from '../lib/text.js';
import type { Proof, ProofGap } from '../model/proof.js';
import { describeStatus } from '../render/proof.js';
import { type Block, line, section, type Section, type Source, type Tone } from './model.js';

// A receipt may hold thousands of gaps, and the page holds thousands of receipts.
const MOST_ITEMS = 200;
const MOST_OPEN = 3;

/** Lists the first items, and says how many of `count` are missing. */
function counted(tone: Tone, text: string, items: readonly string[], count: number): Block | null {
  if (count === 0) return null;
  const shown = items.slice(0, MOST_ITEMS);
  const missing = count - shown.length;
  return line(tone, text, missing > 0 ? [...shown, `… and ${missing} more`] : shown);
}

function redToGreenBlocks({ red_to_green, did_not_load, counts }: Proof): (Block | null)[] {
  const unloaded = new Set(did_not_load);
  const failed = counts.red_to_green - counts.did_not_load;
  return [
    counted(
      'good',
      `${plural(failed, 'test')} failed an assertion without the change, and passed with it`,
      red_to_green.filter((id) => !unloaded.has(id)),
      failed,
    ),
    counted(
      'plain',
      `${plural(counts.did_not_load, 'test')} did not load without the change, and passed with it`,
      did_not_load,
      counts.did_not_load,
    ),
    counts.pass_on_base > 0
      ? line('plain', `${plural(counts.pass_on_base, 'new test')} passed without the change too`)
      : null,
  ];
}

function share(verb: string, part: number, all: number, noun: string): Block | null {
  if (all === 0) return null;
  return line(part === all ? 'good' : 'doubt', `Tests ${verb} ${part} of ${plural(all, noun)}`);
}

function describeGap({ path, line: at, message }: ProofGap): string {
  if (path === null) return message;
  return `${at === null ? path : `${path}:${at}`}  ${message}`;
}

function hasGap({ state }: Source['lines'][number]): boolean {
  return state === 'not_run' || state === 'survived';
}

/** The changed lines of each file. Files with gaps come first, and the first of them are open. */
function sourceBlocks({ files }: Proof): Source[] {
  return files
    .map((file) => ({ ...file, gaps: file.lines.filter(hasGap).length }))
    .sort((a, b) => b.gaps - a.gaps)
    .map(({ path, lines, gaps }, index) => {
      const isHeld = lines.every(({ state }) => state === 'held');
      const toneWithoutGaps = isHeld ? 'good' : 'plain';
      return {
        kind: 'source',
        tone: gaps > 0 ? 'doubt' : toneWithoutGaps,
        title: path,
        note: plural(lines.length, 'changed line') + (gaps > 0 ? `, ${gaps} with a gap` : ''),
        lines,
        isOpen: index < MOST_OPEN,
      };
    });
}

export function proofSections(proof: Proof | undefined): Section[] {
  if (!proof) return [];
  const { status, lines, mutants, gaps, not_measured } = proof;
  const reasons = not_measured.map(({ path, reason }) => (path ? `${path}  ${reason}` : reason));
  const sources = sourceBlocks(proof);
  const shown = sources.flatMap((source) => source.lines).length;
  return [
    ...section(`Proof: ${describeStatus(proof)}`, [
      status === 'nothing_to_prove' && line('plain', 'No executable source changed'),
      ...redToGreenBlocks(proof),
      share('run', lines.run, lines.changed, 'changed line'),
      share('catch', mutants.caught, mutants.tried, 'planted bug'),
      mutants.untried > 0 && line('plain', `${plural(mutants.untried, 'bug')} left untried`),
      counted('doubt', plural(gaps.length, 'gap'), gaps.map(describeGap), gaps.length),
      counted('plain', 'Not measured', reasons, reasons.length),
    ]),
    ...section('Changed lines', [
      shown > 0 && shown < lines.changed && line('plain', `The receipt holds the first ${shown}.`),
      ...sources,
    ]),
  ];
}
