import { stripVTControlCharacters } from 'node:util';
import { plural } from '../lib/text.js';
import type { CanaryResult, CheckResult, ClaimStatus, Reason, Receipt } from '../model/receipt.js';
import { addsSkip, describeHider, type Edit, isPureMove, notableEdits } from '../render/edits.js';
import { describeOutcome, runsToShow } from '../render/failures.js';
import { type Description, OFFERS, tellReasons } from '../render/headline.js';
import {
  capitalise,
  describeClaimStatus,
  describeCounts,
  describeStage,
  formatDuration,
  headline,
  INSPECTIONS,
  quoteClaim,
  testChanges,
} from '../render/wording.js';
import { editExcerpts } from './code.js';
import {
  type Block,
  type Code,
  type Fold,
  line,
  listed,
  section,
  type Section,
  type Tone,
} from './model.js';
import { proofSections } from './proof.js';

const MOST_OPEN = 3;
const LONGEST_OPEN_CLAIM = 240;

const CLAIM_TONES: Record<ClaimStatus, Tone> = {
  supported: 'good',
  contradicted: 'bad',
  needs_review: 'doubt',
  admitted: 'plain',
  unchecked: 'plain',
  none: 'plain',
};

const CANARIES: Record<CanaryResult['status'], [Tone, string]> = {
  caught: ['good', 'caught a planted failing test'],
  passed: ['bad', 'passed despite a planted failing test'],
  passes_on_base: ['doubt', 'passes despite a planted failing test, on the base too'],
  not_planted: ['plain', 'had no failing test planted'],
  not_run: ['plain', 'did not run the planted failing test'],
};

/** Red is used only when the change has failed. */
function objectionTone(receipt: Receipt): Tone {
  if (receipt.verdict === 'verified') return 'plain';
  return headline(receipt) === 'failed' ? 'bad' : 'doubt';
}

function claimBlocks(receipt: Receipt): Block[] {
  const { claim } = receipt;
  if (claim.text === null) return [line('plain', 'No claim was made.')];
  const status = describeClaimStatus(receipt).toLowerCase();
  const judged = line(CLAIM_TONES[claim.status], status.charAt(0).toUpperCase() + status.slice(1));
  const { text, sentence: marked = '' } = claim;
  if (text.length <= LONGEST_OPEN_CLAIM && text.split('\n').length <= 4) {
    return [{ kind: 'quote', text, marked }, judged];
  }
  return [
    { kind: 'quote', text: quoteClaim(claim, LONGEST_OPEN_CLAIM), marked },
    judged,
    { kind: 'prose', tone: 'plain', title: 'The whole claim', note: '', text, isOpen: false },
  ];
}

function testBlocks(receipt: Receipt): (Block | null)[] {
  const { tests, canaries } = receipt;
  if (!tests) return [line('plain', 'No single tests were seen, only exit codes.')];
  return [
    ...testChanges(tests).map(({ label, ids, count, isGood }) =>
      listed(
        isGood ? 'good' : objectionTone(receipt),
        `${plural(count, 'test')} ${label}`,
        ids,
        count,
      ),
    ),
    ...canaries.map(({ check, status }) =>
      line(CANARIES[status][0], `"${check}" ${CANARIES[status][1]}`),
    ),
    line('plain', `In all: ${describeCounts(tests)}`),
    ...tests.failures.map(({ id, file, line: at, message }, index): Fold => ({
      kind: 'message',
      tone: objectionTone(receipt),
      title: id,
      note: file === null ? '' : [file, ...(at === null ? [] : [at])].join(':'),
      text: withoutColour(message),
      isOpen: index < MOST_OPEN,
    })),
  ];
}

function describeEdit({ change, movedTo }: Edit): string {
  return movedTo === undefined ? change : `moved to ${movedTo}`;
}

function editBlocks(receipt: Receipt): (Block | null)[] {
  const { review, tests, verdict } = receipt;
  const tone = verdict === 'verified' ? 'plain' : 'doubt';
  const edits = notableEdits(receipt);
  const hider = describeHider(receipt);
  const moves = edits.filter(isPureMove).map(({ path, movedTo = '' }) => `${path} → ${movedTo}`);
  const withoutDiff = edits
    .filter(({ diff }) => diff === undefined)
    .map((edit) => `${edit.path} (${describeEdit(edit)})`);
  const named = new Set(tests ? testChanges(tests).flatMap(({ ids }) => ids) : []);
  const namedNowhereElse = (ids: string[] = []): string[] => ids.filter((id) => !named.has(id));
  const by = review?.accepted_by ? ` by ${review.accepted_by}` : '';
  return [
    ...edits
      .filter(({ diff }) => diff)
      .map((edit, index): Code => {
        const hides = hider && edit.path === review?.hidden_by?.path ? review.hidden_by : undefined;
        return {
          kind: 'code',
          tone: hides ? objectionTone(receipt) : tone,
          title: edit.path,
          note: hides?.line === null ? (hider?.does ?? '') : describeEdit(edit),
          excerpts: editExcerpts(edit.diff ?? '', hides, `this line ${hider?.does ?? ''}`),
          isOpen: index < MOST_OPEN,
        };
      }),
    listed('plain', 'Moved without edits', moves),
    listed('plain', 'Changed, with no diff in the receipt', withoutDiff),
    listed(tone, "The base's version fails", namedNowhereElse(review?.failing_tests)),
    listed(tone, 'No longer run', namedNowhereElse(review?.not_run)),
    review?.accepted ? line('good', `Accepted${by}`) : null,
  ];
}

function describeCheck(check: CheckResult, receipt: Receipt): string {
  const result = describeOutcome(check, receipt);
  return [
    check.kind === 'command'
      ? `${result} ${describeStage(check, receipt)}`
      : `${INSPECTIONS[check.kind].toLowerCase()} ${result}`,
    check.cached ? 'from an earlier run' : formatDuration(check.duration_ms),
    ...(check.attempts > 1 ? [plural(check.attempts, 'attempt')] : []),
    ...(check.services ?? []).map((name) => `with ${name}`),
    ...(check.ports ?? []).map((port) => `port ${port} open`),
    ...(check.network ? ['network open'] : []),
    ...check.writes.map((folder) => `writes ${folder}`),
  ].join(' · ');
}

function outputBlocks(receipt: Receipt): Fold[] {
  const deciding = runsToShow(receipt);
  const opened = deciding.filter(({ passed }) => !passed).slice(0, MOST_OPEN);
  return [...receipt.setup, ...receipt.checks].map((check) => {
    const tone = check.passed ? 'good' : objectionTone(receipt);
    return {
      kind: 'output',
      // A failing run of the base or of the canary is no evidence against the change.
      tone: deciding.includes(check) ? tone : 'plain',
      title: check.name,
      note: describeCheck(check, receipt),
      command: check.kind === 'command' ? `$ ${check.command}` : check.command,
      text: withoutColour(check.output_tail),
      isOpen: opened.includes(check),
    };
  });
}

/** The row carries the leading sentence, so these sections give only what it leaves unsaid. */
export function findingSections(
  receipt: Receipt,
  { reasons, next, offer }: Description,
): Section[] {
  const { notes, hints, skipped_checks, review } = receipt;
  const told = (tone: Tone, all: readonly Reason[]): Block[] =>
    all.map(({ message, details }) => line(tone, capitalise(message) || 'In detail', details));
  const hinted = hints.map((hint) => line('doubt', hint.message, [`${hint.path}:${hint.line}`]));
  const edits = section('Test edits', editBlocks(receipt));
  // Edits that are under review, or that skip a test, are what a reader must see first.
  const skips = notableEdits(receipt).some(({ diff = '' }) => diff.split('\n').some(addsSkip));
  const isFirst = receipt.verdict !== 'verified' && (skips || review?.accepted === false);
  const [deciding, others] = isFirst ? [edits, []] : [[], edits];
  return [
    ...deciding,
    ...section('Reasons', told(objectionTone(receipt), reasons)),
    ...section('Claim', claimBlocks(receipt)),
    ...proofSections(receipt),
    ...others,
    ...section('Tests', testBlocks(receipt)),
    ...section('Hints', hinted),
    ...section('Notes', told('plain', tellReasons(notes, receipt))),
    ...section('Next step', [
      next !== null && line('plain', next),
      offer &&
        review &&
        line('plain', `${capitalise(OFFERS[offer])}, accept \`${review.digest}\`.`),
    ]),
    ...section('Checks and output', [
      ...outputBlocks(receipt),
      listed('plain', 'Skipped, as no changed file matches `when`', skipped_checks),
    ]),
  ];
}

function withoutColour(output: string): string {
  return output.includes('\u001b') ? stripVTControlCharacters(output) : output;
}
