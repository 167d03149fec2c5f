// Which edits have evidence, which are gaps, and which are open questions.
import { languageOf } from '../languages/parse.js';
import { quote } from '../syntax/mutators.js';
import { plural } from '../lib/text.js';
import type { Proof, ProofGap } from '../model/proof.js';
import { type Edit, holdsAny } from '../syntax/edit.js';
import { isCodePath } from '../files/paths.js';
import type { RedTest } from './red-to-green.js';
import type { Coverage } from './coverage.js';
import type { Mutant, MutantOutcome } from './mutants.js';
import { type EditOutcome, editsToProve } from './undo.js';
import { type Sources, statementsIn } from './sources.js';

/** The answers that bear on single edits. */
export interface EditAnswers {
  readonly seesTests: boolean;
  /** Why some checks got no altered code. */
  readonly heldBack: string | null;
  readonly sources: Sources;
  readonly coverage: Coverage;
  readonly undone: ReadonlyMap<Edit, EditOutcome>;
  readonly mutants: readonly { mutant: Mutant; outcome: MutantOutcome }[];
}

interface EditEvidence {
  readonly counts: NonNullable<Proof['edits']>;
  readonly gaps: ProofGap[];
  /** The edits behind those gaps, and those that a gap on their first line speaks for. */
  readonly unnoticed: readonly Edit[];
  readonly open: Proof['not_measured'];
  /** How many there was no run for. */
  readonly untried: number;
  /** More changed than prose, comments, formatting, types and dead code. */
  readonly needsProof: boolean;
}

export const NOT_TOLD_APART = 'no test tells the change from the old code';

const IS_OFFERED = 'the package offers what is deleted there, so other projects may use it';

function describePart({ before, after }: Edit): string {
  if (!after) return `the deleted ${quote(before.trim())} is put back`;
  const [old, fresh] = [quote(before.trim()), quote(after.trim())];
  return old === fresh || before.includes('\n')
    ? 'this part of the edit is undone'
    : `${fresh} goes back to ${old}`;
}

function gapOf(edit: Edit, isPart: boolean): ProofGap {
  const { path, line, name, isFunction, kind } = edit;
  const subject = isFunction ? `${name}()` : name;
  const message =
    kind === 'removed'
      ? `no test notices if ${subject || 'the deleted code'} is put back, though it then runs`
      : `${name && `in ${subject}: `}no test notices if ${isPart ? describePart(edit) : 'this edit is undone'}`;
  return { code: 'edit_not_noticed', path, line, message };
}

/** `red` are the tests that count as red to green, and `others` the gaps on changed lines. */
export function weighEdits(
  answers: EditAnswers,
  red: readonly RedTest[],
  others: readonly ProofGap[],
): EditEvidence {
  const { sources, coverage, mutants, undone, heldBack } = answers;
  const all = editsToProve(sources);
  const asserting = new Set(red.flatMap(({ id, didNotLoad }) => (didNotLoad ? [] : id)));
  const isSure = (edit: Edit): boolean =>
    edit.kind !== 'rewrite' || (!!edit.altersLogic && red.length > 0);
  const hasGap = holdsAny(others);
  const isMutated = holdsAny(
    mutants.flatMap(({ mutant: { source, line }, outcome }) =>
      outcome === 'invalid' ? [] : { path: source.file.path, line },
    ),
  );
  const having = (wanted: EditOutcome): Edit[] => all.filter((it) => undone.get(it) === wanted);
  const partsOf = ({ parts = [] }: Edit, wanted: EditOutcome): Edit[] =>
    parts.filter((it) => undone.get(it) === wanted && isSure(it));

  /** Whether another question gives it evidence, or already says why it has none. */
  function isAnswered(edit: Edit): boolean {
    const statements = statementsIn(edit, sources.changed);
    const reaching = statements.flatMap((it) => [
      ...(coverage.reaches.get(it.counter)?.tests ?? []),
    ]);
    const isInDoubt = [...coverage.notMeasured, ...sources.notMeasured].some(
      ({ path }) => path === edit.path,
    );
    // A new function with no changed statement holds only code that was moved into it.
    const isEmpty =
      edit.kind === 'added' &&
      edit.isFunction &&
      statements.length === 0 &&
      !!languageOf(edit.path);
    const isShown = edit.kind === 'added' && reaching.some(({ id }) => asserting.has(id));
    return isMutated(edit) || isInDoubt || isEmpty || isShown || hasGap(edit);
  }

  function whyOpen(edit: Edit): Proof['not_measured'][number] | [] {
    const { path } = edit;
    const outcome = undone.get(edit);
    if (partsOf(edit, 'unnoticed').length > 0) return [];
    if (outcome === 'unread') return { path, reason: 'no test depends on it' };
    if (outcome === 'unsteady' || partsOf(edit, 'unsteady').length > 0)
      return { path, reason: 'its tests also fail with no edit undone, when run again' };
    if (outcome === 'unnoticed' && !isSure(edit) && !hasGap(edit)) {
      return red.length === 0
        ? { path: null, reason: NOT_TOLD_APART }
        : { path, reason: 'no test tells an edit there from the old code, as in a refactor' };
    }
    const isBlind = { path, reason: 'an exit code cannot tell a failed test from a failed build' };
    if (partsOf(edit, 'unbuilt').length > 0) return isBlind;
    if ((outcome && outcome !== 'unbuilt') || isAnswered(edit)) return [];
    if (outcome && !answers.seesTests) return isBlind;
    if (outcome)
      return { path, reason: 'with its edit undone, the tests only crash or do not build' };
    return languageOf(path) || !isCodePath(path)
      ? { path, reason: 'no bug could be planted in some of its new code' }
      : { path, reason: 'new code in this language can be neither undone nor given a bug' };
  }

  const wholes = having('unnoticed').filter(isSure);
  const rest = all.filter((it) => !wholes.includes(it));
  const lacking = rest.filter((it) => partsOf(it, 'unnoticed').length > 0);
  const parts = lacking.flatMap((it) => partsOf(it, 'unnoticed'));
  const unnoticed = [...wholes, ...parts];
  const left = (wanted: EditOutcome): Edit[] =>
    rest.filter(
      (it) =>
        !lacking.includes(it) && (undone.get(it) === wanted || partsOf(it, wanted).length > 0),
    );
  // No gap on a line speaks for a statement that is gone.
  const isTold = (edit: Edit): boolean =>
    !!edit.after && others.some(({ path, line }) => path === edit.path && line === edit.line);
  // A file of settings gets one gap, however many of them go unnoticed.
  const shown = new Map(
    unnoticed
      .filter((edit) => !isTold(edit))
      .map((edit) => [isCodePath(edit.path) ? edit : edit.path, gapOf(edit, parts.includes(edit))]),
  );
  const withheld = left('held_back');
  const offered = sources.offered.filter((it) => it.kind === 'inert' || undone.get(it) === 'dead');
  const open = [
    ...all.flatMap(whyOpen),
    ...offered.map(({ path }) => ({ path, reason: IS_OFFERED })),
  ];
  if (withheld.length > 0 && !mutants.some(({ outcome }) => outcome === 'held_back')) {
    const reason = `${plural(withheld.length, 'edit')} left untried: ${heldBack ?? ''}`;
    open.push({ path: null, reason });
  }
  const [untried, unsteady] = [left('untried').length, left('unsteady').length];
  const unsettled = new Set([...withheld, ...left('untried'), ...left('unsteady')]);
  const noticed = having('noticed').filter((it) => !unsettled.has(it)).length;
  return {
    counts: {
      tried: noticed + unnoticed.length,
      noticed,
      untried: untried + withheld.length + unsteady,
    },
    gaps: [...shown.values()],
    unnoticed,
    open,
    untried,
    needsProof:
      offered.length > 0 ||
      sources.edits.some(({ kind }) => kind === 'neutral') ||
      all.some((edit) => undone.get(edit) !== 'dead'),
  };
}
