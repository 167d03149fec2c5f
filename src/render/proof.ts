// The proof in words, for the terminal and the comment.
import { groupBy } from '../lib/collections.js';
import { listSome, oneLine, plural } from '../lib/text.js';
import type { Proof, ProofGap } from '../model/proof.js';
import type { Receipt } from '../model/receipt.js';
import { asSentence } from './wording.js';

export const MOST_GAPS = 7;
const LONGEST_PLACES = 70;

/** Undefined where there is nothing to say: the receipt is older than proof, or the checks failed. */
export function proofToShow({ proof, verdict, reasons }: Receipt): Proof | undefined {
  const isMeasured =
    verdict === 'verified' ||
    reasons.some(({ code }) => code === 'proof_required') ||
    (reasons.length > 0 && reasons.every(({ code }) => code === 'failing_before'));
  return isMeasured ? proof : undefined;
}

/** Whether the counts of lines leave out no changed line. */
function countsAllLines({ files, not_measured }: Proof): boolean {
  const isCounted = (path: string): boolean => files.some((file) => file.path === path);
  return (
    not_measured.every(({ path }) => path === null || isCounted(path)) &&
    files.every(({ lines }) => lines.every(({ state }) => state !== 'not_measured'))
  );
}

const RUNS_ALL = 'every changed line';

/** Completes "All 214 tests pass". */
export function describeHold({ proof, tests }: Receipt): string {
  if (!proof) return '';
  const { status, gaps, counts, lines } = proof;
  const noticed = proof.edits?.noticed ?? 0;
  const isOne = tests?.passed === 1;
  const they = (verb: string): string => (isOne ? `it ${verb}s` : `they ${verb}`);
  if (status === 'unproven') return ', but no test shows that this change works';
  if (gaps.length > 0) return `, but ${they('hold')} only part of this change`;
  const runsAll = lines.changed > 0 && lines.run === lines.changed;
  if (status === 'proven' && proof.mutants.caught + noticed + counts.red_to_green > 0) {
    return `, and ${they('hold')} this change`;
  }
  const isWhole = proof.not_measured.every(({ path }) => path === null);
  return runsAll && isWhole ? `, and ${they('run')} ${RUNS_ALL}` : '';
}

/** The status `not_measured` also covers measures that showed nothing, and those are given beside it. */
export function describeStatus({ status, lines, edits, mutants, counts }: Proof): string {
  const measures = [lines.changed, edits?.tried, mutants.tried, ...Object.values(counts)];
  if (status === 'not_measured' && measures.some(Boolean)) return 'INCONCLUSIVE';
  return status.replaceAll('_', ' ').toUpperCase();
}

function describeRedToGreen({ counts, red_to_green, gaps }: Proof, { tests }: Receipt): string[] {
  const { red_to_green: red, pass_on_base: green } = counts;
  const areNew = red_to_green.every((id) => tests?.added.includes(id));
  const isRefactor = red === 0 && gaps.length === 0;
  return [
    red > 0 &&
      `${plural(red, areNew ? 'new test' : 'test')} ${red === 1 ? 'fails' : 'fail'} without the change.`,
    green > 0 &&
      `${plural(green, 'new test')} ${green === 1 ? 'passes' : 'pass'} without ${red > 0 ? 'it' : 'the change'} too${isRefactor ? ', as in a refactor' : ''}.`,
  ].filter((sentence) => sentence !== false);
}

/** The answers to the four questions, as sentences. Empty if none was answered. */
function describeAnswers(proof: Proof, receipt: Receipt): string {
  const { lines, edits, mutants, status } = proof;
  // That every changed line runs is not worth saying beside a stronger answer.
  const isSaid = receipt.verdict === 'verified' && describeHold(receipt).endsWith(RUNS_ALL);
  const saysLines =
    lines.run < lines.changed || (lines.changed > 0 && mutants.tried === 0 && !isSaid);
  const noun = countsAllLines(proof) ? 'changed line' : 'measured line';
  const measures = [
    edits && edits.tried > 0 && `notice ${edits.noticed} of ${plural(edits.tried, 'edit')}`,
    saysLines && `run ${lines.run} of ${plural(lines.changed, noun)}`,
    mutants.tried > 0 && `catch ${mutants.caught} of ${plural(mutants.tried, 'planted bug')}`,
  ].filter((measure) => typeof measure === 'string');
  if (status === 'nothing_to_prove') {
    const red = describeRedToGreen(
      { ...proof, counts: { ...proof.counts, pass_on_base: 0 } },
      receipt,
    );
    return ['No executable source changed.', ...red].join(' ');
  }
  return [
    ...describeRedToGreen(proof, receipt),
    ...(measures.length > 0 ? [`Tests ${measures.join(', ').replace(/, (?!.*,)/, ' and ')}.`] : []),
  ].join(' ');
}

/** A long path keeps its end, which names the file. */
function shortPath(path: string): string {
  const name = oneLine(path);
  return name.length > 80 ? `…${name.slice(-79).toWellFormed()}` : name;
}

/** Empty for a gap that belongs to no file. */
export function placeOf({ path, line }: ProofGap): string {
  if (path === null) return '';
  return line === null ? shortPath(path) : `${shortPath(path)}:${line}`;
}

/**
 * The line after the status, and each open question, with at most `mostPaths` of its files. With no
 * answer to give, the first question leads.
 */
export function summariseProof(
  proof: Proof,
  receipt: Receipt,
  mostPaths?: number,
): { summary: string; open: string[] } {
  const answers = describeAnswers(proof, receipt);
  const causes = [...groupBy(proof.not_measured, ({ reason }) => reason)];
  const open = causes.map(([reason, entries], at) => {
    const paths = entries.flatMap(({ path }) => (path === null ? [] : shortPath(path)));
    // Long paths would push the reason out of the line.
    const most = mostPaths ?? (listSome(paths).length > LONGEST_PLACES ? 1 : 3);
    // Much else may have been measured in such a file, so it is not called unmeasured.
    const where = `${answers === '' && at === 0 ? '' : 'left open '}in ${listSome(paths, most)}: `;
    return (paths.length > 0 ? where : '') + oneLine(reason);
  });
  const [first, ...others] = open;
  return answers === '' && first
    ? { summary: asSentence(first), open: others }
    : { summary: answers, open };
}
