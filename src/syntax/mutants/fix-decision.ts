import { field, type SyntaxNode } from '../nodes.js';
import type { Language } from '../parse.js';
import { type Mutation, quote } from './mutator.js';
import { isCondition } from './negate-condition.js';

/** A bug that can show only in a test where its node has the value `showsWhen`. */
export interface FixedDecision extends Mutation {
  readonly showsWhen: boolean;
  /** It is the whole condition of a choice between two values, neither of them a mere stand-in for nothing. */
  readonly choosesValue: boolean;
}

const LOGICAL = /^(binary_expression|boolean_operator)$/;
const LOOPS = /^((while|do)_(statement|expression)|for_(clause|statement))$/;
const CHOICES = /^(ternary|conditional)_expression$/;
const NOTHING = /^(undefined|null|None|""|''|\[\]|\{\})$/;
const YES_OR_NO = /^(comparison_operator|not_operator|call(_expression)?)$/;
/** No one run of the tests can take both sides of these. */
const SURROUNDINGS =
  /\b(version_info|platform|os\.name|GOOS|GOARCH|cfg!|NODE_ENV|PY[23]|typeof (window|document|global\w*|self|process|[A-Z]\w*))/;

/** `and` for `&&` and `or` for `||`. Null for any other node. */
function logicOf(node: SyntaxNode | null): string | null {
  const operator = LOGICAL.test(node?.type ?? '') ? (field(node, 'operator')?.text ?? '') : '';
  return /^(&&|and)$/.test(operator) ? 'and' : /^(\|\||or)$/.test(operator) ? 'or' : null;
}

function withBrackets(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === 'parenthesized_expression' ? withBrackets(node.parent) : node;
}

/** In JavaScript and Python, `a || b` may give a value. Only whether `a` is true matters there. */
function isOnlyTested(node: SyntaxNode): boolean {
  const whole = withBrackets(node);
  const { parent } = whole;
  if (!parent || !logicOf(parent))
    return isCondition(node) || /^(!|not\b)/.test(parent?.text ?? '');
  return (whole.field === 'left' && logicOf(parent) === 'and') || isOnlyTested(parent);
}

function isChoice(node: SyntaxNode | null): boolean {
  return !!node && CHOICES.test(node.type) && !node.children.some(({ text }) => NOTHING.test(text));
}

function looksBoolean(node: SyntaxNode): boolean {
  const operator = field(node, 'operator')?.text ?? '';
  return YES_OR_NO.test(node.type) || /^(!|[=!]==?|[<>]=?|in|instanceof)$/.test(operator);
}

/** The values of a condition or a clause that some test should give it. */
function tellingValues(node: SyntaxNode, isCompiled: boolean): boolean[] {
  const { parent } = withBrackets(node);
  const logic = logicOf(parent);
  if (!logic) return isCondition(node) && !LOOPS.test(parent?.type ?? '') ? [false, true] : [];
  // `a && f(a)` often guards only for the type checker's sake.
  const words = field(parent, 'right')?.text.match(/[\w$]+/g);
  if (node.field === 'left' && logic === 'and' && words?.includes(node.text)) return [];
  return isCompiled || isOnlyTested(node) || looksBoolean(node) ? [logic === 'or'] : [];
}

/** Makes a condition, or one clause of it, always come out the same way. */
export function fixDecision(node: SyntaxNode, language: Language): FixedDecision[] {
  const isCompiled = language === 'go' || language === 'rust';
  if (logicOf(node) || /^(parenthesized_expression|let_\w+|true|false)$/.test(node.type)) return [];
  const values = tellingValues(node, isCompiled);
  if (values.length === 0 || SURROUNDINGS.test(node.text)) return [];
  return values.map((showsWhen) => {
    const fixed = String(!showsWhen);
    // Kept as dead code where a name that is no longer used would stop the build.
    const compiled = `(${fixed} ${showsWhen ? '&&' : '||'} ${node.text})`;
    const python = showsWhen ? 'False' : 'True';
    return {
      node,
      showsWhen,
      choosesValue: isChoice(withBrackets(node).parent),
      text: isCompiled ? compiled : language === 'python' ? python : fixed,
      description: `${quote(node.text)} always being ${fixed}`,
    };
  });
}
