// Does a test notice when each edit is undone? No run is spent on an edit that another answer settles.
import { posix } from 'node:path';
import type { Session } from '../execute/session.js';
import { isCodePath } from '../files/paths.js';
import { NEARNESS, nearnessTo } from '../files/tests.js';
import { languageOf, parse } from '../languages/parse.js';
import { idsOf, type TestResult } from '../model/test-report.js';
import { type Edit, holdsAny } from '../syntax/edit.js';
import { enclosingFunction } from '../syntax/nodes.js';
import { listStatements } from '../syntax/statements.js';
import { applyEdits } from '../syntax/text-edits.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import { changedNames, findParts, textsWithout, withLinked } from './edits.js';
import { countStatement, instrument } from './instrument.js';
import type { Mutant } from './mutants.js';
import type { RedToGreen } from './red-to-green.js';
import { type CountedStatement, type Sources, statementsIn } from './sources.js';
import { countersIn } from './trace.js';
import { type Answer, type Attempt, UndoRunner } from './undo-runs.js';

/**
 * `dead`: it is deleted code that does not run when it is put back. `unread`: no test depends on its
 * file. `held_back`: a check that might notice it can reach lasting state. `moot`: it is a part of an
 * edit, and undoing it alone says nothing.
 */
export type EditOutcome = Answer | 'dead' | 'unread' | 'held_back' | 'moot';

/** What the other questions have shown. */
export interface Known {
  readonly sources: Sources;
  readonly red: RedToGreen;
  readonly coverage: Coverage;
  readonly planned: readonly Mutant[];
  /** The tests may run a built copy of the source, which an undone edit does not reach. */
  readonly mayRunElsewhere: boolean;
}

/** The edits that need evidence. A definition that only serves another edit is a part of that one. */
export function editsToProve({ edits }: Sources): Edit[] {
  const parts = findParts(edits);
  return edits.filter((it) => it.kind !== 'inert' && it.kind !== 'neutral' && !parts.has(it));
}

/** Whether undoing a part gives the very code that a planned mutant does. */
function isPlanted({ path, span, undo }: Edit, planned: readonly Mutant[]): boolean {
  return planned.some(({ source: { file }, node, text }) => {
    if (file.path !== path || node.line !== span[0]) return false;
    const planted = applyEdits(file.source, [{ start: node.start, end: node.end, text }]);
    return planted === applyEdits(file.source, undo);
  });
}

/** The edits that no other question can settle, those that could be a gap first, and then their parts. */
export function planUndoing({ sources, coverage, planned, red }: Known): Edit[] {
  if (noticedOnBase(sources, red)) return [];
  const isMutated = holdsAny(planned.map(({ source, line }) => ({ path: source.file.path, line })));
  const isOpen = (edit: Edit): boolean => {
    const statements = statementsIn(edit, sources.changed);
    const isInDoubt = coverage.notMeasured.some(({ path }) => path === edit.path);
    const hasRun = statements.some(({ counter }) => coverage.reaches.has(counter));
    if (edit.kind === 'added' || (statements.length > 0 && !hasRun && !isInDoubt)) return false;
    return edit.kind !== 'rewrite' || !isMutated(edit);
  };
  const order = ['behaviour', 'rewrite', 'removed'];
  const edits = editsToProve(sources).sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  const parts = edits
    .flatMap((it) => it.parts ?? [])
    .filter((it) => (it.kind === 'behaviour' || red.tests.length > 0) && !isPlanted(it, planned));
  return [...edits, ...parts].filter(isOpen);
}

function onlyEdit({ edits, notMeasured, editsGenerated }: Sources): Edit | undefined {
  const [edit, another] = edits.filter(({ kind }) => kind !== 'inert');
  return another || editsGenerated || notMeasured.length > 0 ? undefined : edit;
}

/** The run on the base's source undid every edit at once, which is all that there is to undo of one with no parts. */
export function noticedOnBase(sources: Sources, { tests }: RedToGreen): Edit | undefined {
  const edit = onlyEdit(sources);
  const isShown = tests.some(({ didNotLoad }) => !didNotLoad) && !edit?.parts?.length;
  return isShown && (edit?.kind === 'behaviour' || edit?.kind === 'rewrite') ? edit : undefined;
}

/** Whether the tests that ran on the base's source are all that there are, and all passed there. */
function passOnOldCode(
  { seesTests, runnerOfFile }: ProofContext,
  { sources, red }: Known,
): boolean {
  const { testEdits } = sources;
  const ranNew = red.passOnBase > 0 && testEdits.every(({ path }) => runnerOfFile.has(path));
  const isKnown = seesTests && !red.doubt && !red.cannotStart;
  return isKnown && red.tests.length === 0 && (testEdits.length === 0 || ranNew);
}

function likelyTests(context: ProofContext, edit: Edit, known: Known): TestResult[] {
  const { sources, coverage, red } = known;
  const reaching = statementsIn(edit, sources.changed).flatMap(({ counter }) => [
    ...(coverage.reaches.get(counter)?.tests ?? []),
  ]);
  const [isRed, isReaching] = [new Set(idsOf(red.tests)), new Set(idsOf(reaching))];
  const nearness = nearnessTo({
    sources: [edit.path],
    edited: sources.testEdits.map((it) => it.path),
  });
  const choices = [
    ({ id }: TestResult) => isRed.has(id) && (isReaching.size === 0 || isReaching.has(id)),
    ({ id }: TestResult) => isReaching.has(id),
    ({ file = '' }: TestResult) => nearness(file) >= NEARNESS.sameName,
  ];
  return choices.map((it) => context.passing.filter(it)).find((tests) => tests.length > 0) ?? [];
}

/** Where deleted code is once it is put back. Other functions may hold the same text. */
function offsetOf({ before, undo: [place] }: Edit, text: string): number {
  const near = place?.start ?? 0;
  const found = [text.indexOf(before, near), text.lastIndexOf(before, near)].filter(
    (at) => at >= 0,
  );
  return found.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0] ?? -1;
}

/** Puts a counter, numbered as its edit is in the list, before each statement inside the restored code. */
async function withCounters(
  files: ReadonlyMap<string, string>,
  restored: readonly Edit[],
  { traceFile }: Session,
): Promise<Map<string, string>> {
  const plans = [];
  for (const [path, text] of files) {
    const file = await parse(path, text);
    if (!file) continue;
    const all = listStatements(file).filter(({ node }) => enclosingFunction(node));
    const statements = restored.flatMap((edit, counter): CountedStatement[] => {
      const start = edit.path === path ? offsetOf(edit, text) : -1;
      const end = start < 0 ? -1 : start + edit.before.length;
      const own = all.filter(({ node }) => start <= node.start && node.end <= end);
      // A guard has run only if it was taken.
      if (edit.isGuard) own.splice(0, own.length - 1);
      return own.map((it) => ({ ...it, counter, lines: [it.node.line], decisions: [] }));
    });
    const wraps = statements.flatMap((statement) => countStatement(statement, file));
    if (wraps.length > 0)
      plans.push({
        source: { file, before: null, statements, loadCounter: restored.length },
        wraps,
      });
  }
  return new Map([...files, ...instrument(plans, traceFile)]);
}

/** Tries the edits in order, and leaves the last part of the budget to the mutants, which come `next`. */
export async function undoEdits(
  context: ProofContext,
  session: Session,
  open: readonly Edit[],
  known: Known,
  next?: (session: Session) => Promise<void>,
): Promise<Map<Edit, EditOutcome>> {
  const { edits } = known.sources;
  const names = new Set(edits.flatMap((edit) => [edit.name, ...changedNames(edit)]));
  const runner = new UndoRunner(context, session, names, {
    red: known.red.tests,
    isWhole: known.coverage.isWhole,
  });
  const unsettled = new Map<Edit, readonly string[] | undefined>();
  const attempt = async (
    subjects: readonly Edit[],
    files: Map<string, string>,
    likely: readonly TestResult[],
  ): Promise<Attempt> => {
    const made = await runner.try(files, likely);
    for (const edit of subjects) unsettled.set(edit, made.unsettled);
    return made;
  };
  const reserveMs = known.planned.length > 0 ? context.timeLeftMs / 2 : 0;
  const extensions = new Set([...context.runnerOfFile.keys()].map((it) => posix.extname(it)));
  const dependencies = new Map<string, boolean | null>();
  const isAllUnnoticed = passOnOldCode(context, known);
  const isAlone = onlyEdit(known.sources) !== undefined;

  /** It is the tests' fault only if the file is one that they read, or that they could be made to. */
  async function blame({ path }: Edit): Promise<EditOutcome> {
    if (context.leftOutTests.size > 0) return 'held_back';
    const isOwnCode =
      isCodePath(path) && (!!languageOf(path) || extensions.has(posix.extname(path)));
    if (isOwnCode && context.seesTests && !known.mayRunElsewhere) return 'unnoticed';
    if (!dependencies.has(path)) dependencies.set(path, await runner.dependsOn(path));
    const isRead = dependencies.get(path);
    return isRead === null ? 'untried' : isRead ? 'unnoticed' : 'unread';
  }

  async function undo(edit: Edit): Promise<EditOutcome> {
    if (dependencies.get(edit.path) === false) return 'unread';
    if (isAllUnnoticed && (isAlone || edit.kind === 'rewrite')) return blame(edit);
    const likely = likelyTests(context, edit, known);
    let { answer } = await attempt([edit], await textsWithout(context, [edit], edits), likely);
    const group = answer === 'unbuilt' && context.seesTests ? withLinked(edit, edits) : [];
    if (group.length > 1)
      ({ answer } = await attempt([edit], await textsWithout(context, group, edits), likely));
    return answer === 'unnoticed' ? blame(edit) : answer;
  }

  async function undoPart(part: Edit, whole: Edit): Promise<EditOutcome> {
    const outcome = outcomes.get(whole);
    const mayBeGap = [...(whole.kind === 'behaviour' ? [whole] : []), ...(whole.parts ?? [])];
    // An edit gets one gap at most.
    if (outcome === 'unread' || mayBeGap.some((it) => outcomes.get(it) === 'unnoticed'))
      return 'moot';
    const texts = await textsWithout(context, [part], [...edits, part]);
    const files = part.isGuard ? await withCounters(texts, [part], session) : texts;
    const { answer, trace } = await attempt([part], files, likelyTests(context, whole, known));
    if (answer !== 'unnoticed') return answer === 'unbuilt' && context.seesTests ? 'moot' : answer;
    // Tests that take the old guard pass without it too, so the new code deals with its case.
    return countersIn(trace).has(0) ? 'moot' : blame(part);
  }

  /** Dead code and a deleted override both go unnoticed. Only the override runs when it is put back. */
  async function putBack(): Promise<void> {
    context.say('putting back the deleted code');
    const files = await withCounters(await textsWithout(context, removed, edits), removed, session);
    const { answer, trace } = await attempt(removed, files, []);
    const ran = countersIn(trace);
    for (const [at, edit] of removed.entries()) {
      const hasRun = ran.has(at) || (answer === 'noticed' && !removed.some((_, it) => ran.has(it)));
      // An exit code that says "unbuilt" may come from a test that noticed.
      const isDead =
        answer === 'unbuilt' ? context.seesTests : !hasRun && /^(un)?noticed$/.test(answer);
      outcomes.set(edit, isDead ? 'dead' : answer === 'unnoticed' ? await blame(edit) : answer);
    }
  }

  const outcomes = new Map<Edit, EditOutcome>();
  const wholeOf = new Map(
    edits.flatMap((it) => it.parts?.map((part) => [part, it] as const) ?? []),
  );
  const removed = open.filter(({ kind }) => kind === 'removed');
  const edited = open.filter(({ kind }) => kind !== 'removed');
  for (const [at, edit] of edited.entries()) {
    if (at > 0 && context.timeLeftMs <= reserveMs) break;
    context.say(`undoing edit ${at + 1} of ${edited.length}`);
    const whole = wholeOf.get(edit);
    outcomes.set(edit, await (whole ? undoPart(edit, whole) : undo(edit)));
  }
  if (removed.length > 0 && context.timeLeftMs > reserveMs) await putBack();
  await next?.(runner.watched);
  for (const [edit, ids] of unsettled)
    if (ids && !(await runner.upholds(ids))) outcomes.set(edit, 'unsteady');
  return outcomes;
}
