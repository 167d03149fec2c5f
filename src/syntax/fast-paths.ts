// A fast path skips work that would find nothing. Without it the code is only slower, so no test can
// notice a bug that takes it away. A flag or a word may be a permission, so only these count: a search
// for punctuation, and a test for emptiness.
import { forkOf, operatorOf, RETURNS_EMPTY, sidesOf, spelling } from './branches.js';
import { namesIn } from './edit.js';
import { descendants, enclosingFunction, field, fieldText, type SyntaxNode } from './nodes.js';

const MARK = String.raw`["'][^\w"']+["']`;
const SUBJECT = String.raw`([\w$.]+)`;
const SIZE = String.raw`(?:${SUBJECT}\.(?:length|size|len\(\))|len\(${SUBJECT}\))`;
const INDEX = String.raw`${SUBJECT}\.(?:indexOf|find)\(${MARK}\)`;
const anyOf = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join('|')})$`);
const FINDS = anyOf(
  `${MARK}in${SUBJECT}`,
  String.raw`${SUBJECT}\.(?:includes|contains)\(${MARK}\)`,
  String.raw`\w+\.Contains\w*\(${SUBJECT},${MARK}\)`,
  `${INDEX}(?:!==?-1|>=0|>-1)`,
  `${SIZE}(?:>0|!==?0)?`,
);
const FINDS_NONE = anyOf(
  `${MARK}notin${SUBJECT}`,
  `${INDEX}(?:===?-1|<0)`,
  `${SIZE}===?0`,
  String.raw`${SUBJECT}\.is_empty\(\)`,
);

/** The value of a local name that is set once. */
function definitionOf(name: SyntaxNode): SyntaxNode | undefined {
  const [only, another] = descendants(enclosingFunction(name), 'identifier').filter(
    (it) => it.text === name.text && /^(left|name|pattern)$/.test(it.field ?? ''),
  );
  return another ? undefined : (field(only?.parent, 'right') ?? field(only?.parent, 'value'));
}

/** The things that hold nothing to work on when a condition has this value. None if it says more. */
function emptyWhen(node: SyntaxNode | undefined, value: boolean): string[] {
  if (!node) return [];
  const [first] = node.children;
  const operator = operatorOf(node);
  if (node.type === 'parenthesized_expression') return emptyWhen(first, value);
  if (/^(!|not)$/.test(operator)) return emptyWhen(first, !value);
  if ((value ? /^(&&|and)$/ : /^(\|\||or)$/).test(operator)) {
    const each = node.children.map((it) => emptyWhen(it, value));
    return each.every((subjects) => subjects.length > 0) ? each.flat() : [];
  }
  const defined = node.type === 'identifier' ? definitionOf(node) : undefined;
  if (defined) return defined.end < node.start ? emptyWhen(defined, value) : [];
  return (value ? FINDS_NONE : FINDS).exec(spelling(node))?.slice(1).filter(Boolean) ?? [];
}

function statementsOf(block: SyntaxNode | undefined): readonly SyntaxNode[] {
  if (!block || !/(block|statement_list)$/.test(block.type)) return block ? [block] : [];
  return block.children.flatMap(statementsOf);
}

/** Whether a clause takes a quick look for a mark, and all that it guards is a closer look for it. */
function isAskedAgain(clause: SyntaxNode, guarded: readonly SyntaxNode[]): boolean {
  const question = RegExp(`[=!]==?${MARK}$`).exec(spelling(clause))?.[0];
  const [subject = ''] = namesIn(clause.text);
  const [look, fork, more] = guarded;
  if (!question || !look || more || field(fork, 'alternative')) return false;
  const isAboutSubject = namesIn(look.text).has(subject);
  return descendants(field(fork, 'condition')).some(
    (it) =>
      isAboutSubject && [...namesIn(look.text)].some((name) => spelling(it) === name + question),
  );
}

/** Whether this value of a condition, or of a clause, only takes a fast path. */
export function takesFastPath(condition: SyntaxNode, value: boolean): boolean {
  const fork = forkOf(condition);
  if (!fork) return false;
  const subjects = emptyWhen(condition, value);
  if (value) {
    const [taken] = sidesOf(fork);
    const exit = taken ? spelling(taken) : '';
    return subjects.some((subject) => RETURNS_EMPTY.test(exit) || exit === `return${subject}`);
  }
  if (field(fork, 'alternative')) return false;
  const guarded = statementsOf(field(fork, 'consequence'));
  const scans = (loop: SyntaxNode): boolean => {
    const head = loop.text.slice(0, loop.text.length - fieldText(loop, 'body').length);
    const names = head.split(/[^\w$.]+/);
    return loop.type.startsWith('for_') && subjects.some((it) => names.includes(it));
  };
  return (guarded.length > 0 && guarded.every(scans)) || isAskedAgain(condition, guarded);
}
