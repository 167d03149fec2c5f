// Writes coverage counters and mutants into the source, in the way that each file's language gives.
import type { Mutation, SourceFile } from '../syntax/rules.js';
import { applyEdits, insertAt, type TextEdit, type Wrap, wrapIn } from '../syntax/text-edits.js';
import type { ChangedSource, CountedDecision, CountedStatement } from './sources.js';

/** What to write into one file. */
interface FilePlan {
  readonly source: ChangedSource;
  /** Of two with the same range, the first goes outside. */
  readonly wraps?: readonly Wrap[];
  /** Planted bugs, each within a counted statement. */
  readonly mutations?: readonly TextEdit[];
}

/** Shows that a statement ran, by its counter or by another `call`. */
export function countStatement(
  { placement, counter, node }: CountedStatement,
  { rules }: SourceFile,
  call = rules.instrumentation.count(counter, node),
): Wrap[] {
  const { instrumentation } = rules;
  if (placement.kind === 'none') return [];
  if ('at' in placement) return [wrapIn({ start: placement.at, end: node.end }, `${call}; `)];
  if (placement.kind === 'block') return [wrapIn(placement.around, `{ ${call}; `, ' }')];
  return [instrumentation.beforeExpression?.(call, placement.around) ?? []].flat();
}

/** Shows that a condition had the value that a decision's mutant needs in order to show. */
export function countBranch(
  { node, counter, showsWhen }: CountedDecision,
  { rules }: SourceFile,
): Wrap {
  return rules.instrumentation.countBranch(counter, showsWhen, node);
}

/**
 * A mutant that is on only while one of the tests at `places` runs, and then leaves its counter.
 * Null where the language or the statement allows no such switch.
 */
export function switchOf(
  { node, text, isField, id }: Mutation & { readonly id: number },
  { node: whole, placement }: CountedStatement,
  { rules, source }: SourceFile,
  places: readonly string[],
): Wrap | null {
  if (isField) return null;
  const isStatement = node.start <= whole.start && placement.kind !== 'expression';
  const replaced = isStatement
    ? { node: whole, text: text + source.slice(node.end, whole.end) }
    : { node, text };
  const args = `${id}, ${JSON.stringify(places)}`;
  return rules.instrumentation.addSwitch?.({ ...replaced, isStatement, args, source }) ?? null;
}

function instrumentFile(
  { source, wraps, mutations }: Required<FilePlan>,
  trace: string,
): [string, string][] {
  const { file, loadCounter } = source;
  const runtime = file.rules.instrumentation.addRuntime(file, trace, loadCounter);
  // Where brackets meet, the inner ones close first, and all close before the next opens.
  const outerFirst = wraps.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const closing = outerFirst.map(({ end, close }) => insertAt(end, close)).reverse();
  const opening = outerFirst.map(({ start, open }) => insertAt(start, open));
  const isAtEnd = ({ start }: TextEdit): boolean => start === file.source.length;
  const edits = [
    ...runtime.edits.filter((edit) => !isAtEnd(edit)),
    ...closing,
    ...opening,
    ...mutations,
    ...runtime.edits.filter(isAtEnd),
  ];
  return [[file.path, applyEdits(file.source, edits)], ...runtime.files];
}

/** The text of each file that the plans touch, by path. Several plans may share a file. */
export function instrument(plans: readonly FilePlan[], traceFile: string): Map<string, string> {
  const files = [...new Set(plans.map(({ source }) => source))].flatMap((source) => {
    const own = plans.filter((plan) => plan.source === source);
    const wraps = own.flatMap((plan) => plan.wraps ?? []);
    const mutations = own.flatMap((plan) => plan.mutations ?? []);
    return instrumentFile({ source, wraps, mutations }, JSON.stringify(traceFile));
  });
  return new Map(files);
}

/** Whether a file has a counter that shows that it was loaded. */
export function hasLoadCounter({ file }: ChangedSource): boolean {
  return file.rules.instrumentation.failOnLoad !== null;
}

/** A version of the file that fails whatever loads it. */
export function withLoadCheck({ file }: ChangedSource): [string, string] {
  return [file.path, applyEdits(file.source, file.rules.instrumentation.failOnLoad?.(file) ?? [])];
}
