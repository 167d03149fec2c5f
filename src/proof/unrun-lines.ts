import { groupBy } from '../lib/collections.js';
import type { ProofGap, ProofLine } from '../model/proof.js';
import { quote } from '../syntax/mutators.js';
import { contains } from '../syntax/nodes.js';
import { scopeOf } from '../syntax/statements.js';
import { foldInto } from './repeats.js';
import type { ChangedSource, CountedStatement } from './sources.js';

interface Stretch {
  readonly path: string;
  readonly scope: string;
  readonly first: CountedStatement;
  readonly lines: number[];
  /** Each line is all unrun. In `if (a) b()` or `f(x = 1)`, one part can be unrun while the rest runs. */
  isWholeLines: boolean;
}

function beginsLine({ node }: CountedStatement, source: string): boolean {
  const before = source.slice(source.lastIndexOf('\n', node.start) + 1, node.start);
  return /^[\s}]*(else\s*)?$/.test(before);
}

/** The unrun lines of one function, or of a file in which nothing runs, that follow each other. */
function stretchesIn({ file, statements }: ChangedSource, lines: readonly ProofLine[]): Stretch[] {
  const statementsAt = groupBy(statements, (each) => String(each.lines[0]));
  const isAllUnrun = lines.every(({ state }) => state === 'not_run');
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  let lastWhole: CountedStatement | undefined;
  for (const { line, state } of lines) {
    const [first] = statementsAt.get(String(line)) ?? [];
    if (state !== 'not_run' || !first) {
      open = undefined;
      continue;
    }
    const isInside = lastWhole !== undefined && contains(lastWhole.node, first.node);
    const isWhole = isInside || beginsLine(first, file.source);
    if (isWhole && !isInside) lastWhole = first;
    const scope = isAllUnrun ? '' : scopeOf(first);
    if (open?.scope !== scope) {
      stretches.push((open = { path: file.path, scope, first, lines: [], isWholeLines: true }));
    }
    open.lines.push(line);
    open.isWholeLines &&= isWhole;
  }
  return stretches;
}

function describe({ first, lines, isWholeLines }: Stretch): string {
  const more = lines.length - 1;
  const others = more === 1 ? 'the changed line' : `the ${more} changed lines`;
  const [subject, rest] = isWholeLines
    ? ['this line', others]
    : [quote(first.node.text), 'the changed code'];
  return `no test runs ${subject}${more > 0 ? `, or ${rest} after it (to line ${lines.at(-1) ?? 0})` : ''}`;
}

const onlyThrows = ({ first: { node }, lines }: Stretch): boolean =>
  /^(raise|throw)_statement$/.test(node.type) && lines.every((line) => line <= node.endLine);

/**
 * One gap for each stretch that no test runs, the longest first. Copies of one line in a file share
 * one, and so do the errors that it throws.
 */
export function findUnrunLines(
  files: readonly { source: ChangedSource; lines: readonly ProofLine[] }[],
): { each: ProofGap[]; told: ProofGap[] } {
  const stretches = files
    .flatMap(({ source, lines }) => stretchesIn(source, lines))
    .sort((a, b) => b.lines.length - a.lines.length);
  const gapOf = (stretch: Stretch): ProofGap => ({
    code: 'line_not_run',
    path: stretch.path,
    line: stretch.lines[0] ?? null,
    message: describe(stretch),
  });
  const copies = groupBy(stretches, (it) =>
    [it.path, onlyThrows(it) || (it.lines.length > 1 ? it.lines[0] : it.first.shape)].join(),
  );
  const told = [...copies.values()].flatMap((own) => {
    const gaps = own.map(gapOf);
    const words = own.every(onlyThrows) ? 'nor the errors at' : 'nor the same code at';
    return foldInto(gaps.slice(0, 1), gaps.slice(1), words).flat();
  });
  return { each: stretches.map(gapOf), told };
}
