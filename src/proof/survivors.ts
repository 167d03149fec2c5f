// A gap says what to write: the function, the bug, and the nearest test to extend.
import { readFiles } from '../files/trees.js';
import { listSome, truncate } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';
import type { TestResult } from '../model/test-report.js';
import { type Edit, namesIn, spans } from '../syntax/edit.js';
import { calleeOf } from '../syntax/incidental.js';
import {
  ancestors,
  contains,
  enclosingFunction,
  field,
  hasParameter,
  nameOf,
  type SyntaxNode,
} from '../syntax/nodes.js';
import { scopeOf } from '../syntax/statements.js';
import type { ProofContext } from './context.js';
import type { Coverage } from './coverage.js';
import type { Mutant, MutantOutcome } from './mutants.js';

const MOST_FILES_READ = 50;
const LONGEST_TITLE = 80;
const NEAREST = '. Nearest test: ';

const titleOf = ({ id }: TestResult): string =>
  id
    .split(/::| > /)
    .at(-1)
    ?.replace(/^[\w./-]+\.(?=test)/i, '') ?? id;

/** A test's text, taken to reach from its title to the next. Under some runners counters know only its file. */
function textOf(test: TestResult, others: readonly TestResult[], file: string): string {
  const startOf = (each: TestResult): number => file.indexOf(titleOf(each).replace(/[[/].*/s, ''));
  const start = startOf(test);
  const later = others.filter((it) => it.file === test.file).map(startOf);
  return start < 0 ? '' : file.slice(start, Math.min(...later.filter((at) => at > start)));
}

/** A title that is too long loses its parameters first. */
function shortTitleOf(test: TestResult): string {
  const title = titleOf(test);
  return truncate(
    title.length > LONGEST_TITLE ? title.replace(/(?<=^\w+)\[.*/s, '') : title,
    LONGEST_TITLE,
  );
}

/** Some runners report a test that only holds others beside them. */
function withoutParents(tests: readonly TestResult[]): TestResult[] {
  const parents = new Set(tests.map(({ id }) => id.slice(0, Math.max(0, id.lastIndexOf(' > ')))));
  return tests.filter(({ id }) => !parents.has(id));
}

/** The names in a mutant's statement, and in the conditions that lead to it. */
function namesAround({ statement: { node } }: Mutant): Set<string> {
  const conditions = ancestors(node).flatMap((it) => field(it, 'condition')?.text ?? []);
  return namesIn([node.text, ...conditions].join(' '));
}

/** Gives each survivor the whole sentence of its gap as its description. */
export async function describeSurvivors(
  { change }: ProofContext,
  { reaches }: Coverage,
  results: readonly { mutant: Mutant; outcome: MutantOutcome }[],
): Promise<{ mutant: Mutant; outcome: MutantOutcome }[]> {
  const edited = new Set(change.snapshot.changes.map(({ path }) => path));
  const isEdited = ({ file = '' }: TestResult): number => Number(edited.has(file));
  // New tests tend to come last, and to be about the change.
  const testsOf = ({ statement, counter = statement.counter }: Mutant): TestResult[] =>
    withoutParents([...((reaches.get(counter) ?? reaches.get(statement.counter))?.tests ?? [])])
      .reverse()
      .sort((a, b) => isEdited(b) - isEdited(a))
      .slice(0, MOST_FILES_READ);
  const survivors = results.flatMap((it) => (it.outcome === 'survived' ? it.mutant : []));
  const files = new Set(survivors.flatMap(testsOf).flatMap(({ file }) => file ?? []));
  const texts = await readFiles(
    change.trees,
    change.plan.submitted,
    [...files].slice(0, MOST_FILES_READ),
  );
  return results.map(({ mutant, outcome }) => {
    if (outcome !== 'survived') return { mutant, outcome };
    const name = scopeOf(mutant.statement).replace(/(^anonymous)?:\d+$/, '');
    const tests = testsOf(mutant);
    const around = namesAround(mutant);
    const scored = tests.map((test) => {
      const text = textOf(test, tests, texts.get(test.file ?? '') ?? '');
      const shared = [...namesIn(`${titleOf(test)} ${text}`)].filter((it) => around.has(it));
      return { test, calls: Number(!!name && text.includes(`${name}(`)), shared: shared.length };
    });
    const nearest = scored.sort((a, b) => b.calls - a.calls || b.shared - a.shared)[0]?.test;
    const description = [
      name && `in ${name}(): `,
      `no test notices ${mutant.description}`,
      nearest && `${NEAREST}"${shortTitleOf(nearest)}"`,
    ].join('');
    return { mutant: { ...mutant, description }, outcome };
  });
}

export function gapOfSurvivor({ source, line, description: message }: Mutant): ProofGap {
  return { code: 'mutant_survived', path: source.file.path, line, message };
}

const bugOf = ({ description }: Mutant): string =>
  /no test notices (.*)/s.exec(description.split(NEAREST)[0] ?? '')?.[1] ?? description;

const BRANCH = /^(if_\w+|el(se|if)_clause|(catch|except)_clause|switch_case|\w+_case|match_arm)$/;

/** The list of statements that a mutant lies in, if that is one side of a fork. */
function branchOf({ statement: { node } }: Mutant): SyntaxNode | undefined {
  const owner = ancestors(node).find(({ type }) => !/(block|statement_list)$/.test(type));
  return BRANCH.test(owner?.type ?? '') ? (node.parent ?? undefined) : undefined;
}

/** Whether one mutant is in an argument of a call, and the other in a use of that function's parameters. */
function feeds(caller: Mutant, { node }: Mutant): boolean {
  const list = (caller.focus ?? caller.node).parent;
  const own = enclosingFunction(node);
  const isCalled = !!own && /[\w$]+$/.exec(calleeOf(list?.parent))?.[0] === nameOf(own);
  return isCalled && node.type === 'identifier' && hasParameter(own, node.text);
}

/** Whether one missing test would explain both: they share a statement, a branch or a value, or are the same bug. */
function shareCause(first: Mutant, other: Mutant): boolean {
  if (first.source !== other.source) return false;
  const isInside = first.scope === other.scope && contains(first.statement.node, other.node);
  const isBeside = !!branchOf(first) && branchOf(first) === branchOf(other);
  const isFed = feeds(first, other) || feeds(other, first);
  return isInside || isBeside || isFed || bugOf(first) === bugOf(other);
}

/** One gap for each cause. An edit that no test notices is the cause of every survivor in it. */
export function gapsOfSurvivors(
  survivors: readonly Mutant[],
  edits: { readonly unnoticed: readonly Edit[] },
): ProofGap[] {
  const isExplained = ({ source, line }: Mutant): boolean =>
    edits.unnoticed.some(
      (edit) => edit.path === source.file.path && spans(edit, line) && edit.line !== line,
    );
  const causes = new Map<Mutant, Mutant[]>();
  for (const mutant of survivors.filter((it) => !isExplained(it)).sort((a, b) => a.line - b.line)) {
    const cause = [...causes].find(([first]) => shareCause(first, mutant));
    if (cause) cause[1].push(mutant);
    else causes.set(mutant, []);
  }
  return survivors.flatMap((mutant) => {
    const others = causes.get(mutant);
    if (!others) return [];
    const [bug = '', ...test] = mutant.description.split(NEAREST);
    // The first bug may be the least telling, so a lone other one is spelt out too.
    const [only, another] = others;
    const lines = listSome(others.map(({ line }) => String(line)));
    const more = another
      ? `, or a bug at lines ${lines}`
      : only
        ? `, or ${bugOf(only) === bugOf(mutant) ? 'the same' : bugOf(only)} at line ${lines}`
        : '';
    return { ...gapOfSurvivor(mutant), message: [bug + more, ...test].join(NEAREST) };
  });
}
