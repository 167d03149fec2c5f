import { enclosingFunction, field, isFunction, stringValue, type SyntaxNode } from '../nodes.js';
import type { Language } from '../parse.js';
import { becoming, type Mutator, negation, quote } from './mutator.js';

const OPPOSITES = new Map([
  ['true', 'false'],
  ['false', 'true'],
  ['True', 'False'],
  ['False', 'True'],
]);
const NOTHING =
  /^(null|undefined|None|nil|void 0|\(\)|Ok\(\(\)\)|self|this|NotImplemented)$|\(nil\)$/;
const INTEGER = /^(u?int(8|16|32|64)?|[iu](8|16|32|64|128|size)|byte|rune|number)$/;

/** Whether this is the value that a Rust function or closure ends with. */
function isTail(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (isFunction(parent)) return node.field === 'body';
  if (/^(block|expression_statement)$/.test(parent.type)) {
    return parent.children.at(-1) === node && !parent.text.endsWith(';') && isTail(parent);
  }
  const isBranch = /^(if_expression|else_clause|match_(arm|block|expression))$/.test(parent.type);
  const isSubject = /^(condition|pattern)$/.test(node.field ?? '');
  const isScrutinee = parent.type === 'match_expression' && node.field === 'value';
  return isBranch && !isSubject && !isScrutinee && isTail(parent);
}

function isReturned(node: SyntaxNode, language: Language): boolean {
  const isGoList = language === 'go' && node.parent?.type === 'expression_list';
  const holder = isGoList ? node.parent.parent : node.parent;
  if (/^return_(statement|expression)$/.test(holder?.type ?? '')) {
    return language !== 'go' || isGoList;
  }
  if (/^(if_expression|else_clause|match_\w+|block|statement_block)$/.test(node.type)) return false;
  if (language === 'rust') return !/_(statement|declaration)$/.test(node.type) && isTail(node);
  return holder?.type === 'arrow_function' && node.field === 'body';
}

/** The type that the function says it returns in this position, as it is written. */
function declaredType(node: SyntaxNode, language: Language): string {
  const owner = enclosingFunction(node);
  const declared = field(owner, 'return_type') ?? field(owner, 'result');
  if (declared?.type !== 'parameter_list') return declared?.text.replace(/^:\s*/, '') ?? '';
  const values = node.parent?.children ?? [];
  const isOneEach = language === 'go' && values.length === declared.children.length;
  return (isOneEach && field(declared.children[values.indexOf(node)], 'type')?.text) || '';
}

function otherLiteral(node: SyntaxNode): string | undefined {
  if (/^\d{1,15}$/.test(node.text)) return String(Number(node.text) + 1);
  if (/^\d{1,15}\.\d+$/.test(node.text)) return `${node.text} + 1.0`;
  const text = /^["']/.test(node.text) && node.type.includes('string') ? stringValue(node) : null;
  return text === null ? OPPOSITES.get(node.text) : text === '' ? '"x"' : '""';
}

/** A wrong value of the right type, since a crash would be noticed by a test that asserts nothing. */
function otherValue(node: SyntaxNode, language: Language): string | undefined {
  const type = declaredType(node, language);
  const code = /^[\w.]+(\(.*\))?$/s.test(node.text) ? node.text : `(${node.text})`;
  if (/^bool(ean)?$/.test(type)) return negation(node.text, language);
  if (INTEGER.test(type)) return `${code} + 1`;
  if (/^f(loat(32|64)?|32|64)$/.test(type)) return `${code} + 1.0`;
  if (/^str(ing)?$/.test(type)) return `${code} + "x"`;
  if (language === 'go') {
    // A name that is no longer used would keep the package from building.
    const isNillable = /^(error$|\*|\[\]|map\[)/.test(type);
    return isNillable ? `[]${type}{${node.text}, nil}[1]` : undefined;
  }
  if (language === 'rust') {
    if (/^Option</.test(type)) return `${code}.filter(|_| false)`;
    if (/^&('\w+ )?str$/.test(type)) return `&${code}[..0]`;
    return /^(String|Vec<)/.test(type) ? `{ let mut all = ${code}; all.clear(); all }` : undefined;
  }
  // What a call returns may well be nothing already.
  const mayBeNothing = /call|await/.test(node.type) && (type === '' || /void|None/.test(type));
  if (mayBeNothing && node.parent?.type === 'arrow_function') return undefined;
  return /void|^None$/.test(type) ? undefined : language === 'python' ? 'None' : 'undefined';
}

/** Beside an error, Go's other results mean nothing. */
function accompaniesError(node: SyntaxNode): boolean {
  const last = node.parent?.children.at(-1);
  return (
    last !== undefined &&
    last !== node &&
    last.text !== 'nil' &&
    declaredType(last, 'go') === 'error'
  );
}

const LONGEST_SHOWN = 36;
/** Ways to write "nothing" that are there only to satisfy the compiler, and would puzzle a reader. */
const DISGUISED = /(\|_\| false\)|\[\.\.0\]|all\.clear\(\); all \})$/;

export const changeResult: Mutator = (node, language) => {
  if (NOTHING.test(node.text) || isFunction(node) || !isReturned(node, language)) return null;
  if (language === 'go' && accompaniesError(node)) return null;
  const text = otherLiteral(node) ?? otherValue(node, language);
  if (text === undefined) return null;
  if (text.endsWith(', nil}[1]')) return { ...becoming(node, 'nil'), text };
  const isPlain = node.text.length <= LONGEST_SHOWN && !DISGUISED.test(text);
  const description = `a wrong result in place of ${quote(node.text)}`;
  return isPlain ? becoming(node, text) : { node, text, description };
};

/** Values that tune or describe, and that a test has no business pinning. */
const TUNING =
  /time|delay|interval|size|limit|retr|capacity|msg|message|err|reason|desc|help|label|name/i;

/** Changes a literal that is assigned: a flag anywhere, and a number or text inside a function. */
export const changeLiteral: Mutator = (node) => {
  const isOnlyValue = node.parent?.type === 'expression_list' && node.parent.children.length === 1;
  const value = isOnlyValue ? node.parent : node;
  const holder = value.parent;
  if (!holder || !/^(value|right)$/.test(value.field ?? '')) return null;
  const isAssignment = /assignment|declarat|_spec$/.test(holder.type);
  const isPlain =
    isAssignment && enclosingFunction(node) && !TUNING.test(holder.children[0]?.text ?? '');
  const isSetting = isAssignment || /pair|argument|parameter/.test(holder.type);
  const text = isPlain ? otherLiteral(node) : isSetting ? OPPOSITES.get(node.text) : undefined;
  return text === undefined ? null : becoming(node, text);
};
