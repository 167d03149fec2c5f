// Bugs that put a wrong value of the same shape in the place of a result, a field or an argument. A
// crash would be noticed by a test that asserts nothing, and `undefined` by one that takes any object.
import { calleeOf, UNSTEADY } from './incidental.js';
import { asOperand, becoming, type Mutator, quote, type Site } from './mutators.js';
import {
  ancestors,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  isFunction,
  stringValue,
  type SyntaxNode,
} from './nodes.js';
import type { Mutation, MutationRules } from './rules.js';

const NOTHING =
  /^(null|undefined|None|nil|void 0|\(\)|Ok\(\(\)\)|self|this|NotImplemented)$|\(nil\)$/;
const INTEGER = /^(u?int(8|16|32|64)?|[iu](8|16|32|64|128|size)|byte|rune)$/;
/** Values that tune or describe, and that a test has no business pinning. */
const TUNING =
  /timeout|delay|interval|retr(y|ies)|capacity|buf|chunk|msg|message|^err|reason|desc|help/i;

function opposite({ text }: SyntaxNode, { words }: MutationRules): string | undefined {
  if (text === words.true) return words.false;
  return text === words.false ? words.true : undefined;
}

function otherLiteral(node: SyntaxNode, rules: MutationRules): string | undefined {
  if (/^(0|[1-9]\d{0,14})$/.test(node.text)) return String(Number(node.text) + 1);
  if (/^\d{1,15}\.\d+$/.test(node.text))
    return node.text.replace(/\d+/, (it) => `${Number(it) + 1}`);
  const text = /^["']/.test(node.text) && node.type.includes('string') ? stringValue(node) : null;
  return text === null ? opposite(node, rules) : text === 'x' ? '"y"' : '"x"';
}

/** For a language that declares its types: another value of a boolean's or a number's type. */
export function otherScalar(code: string, type: string): string | undefined {
  if (type === 'bool') return `!${asOperand(code)}`;
  if (INTEGER.test(type)) return `${asOperand(code)} + 1`;
  return /^f(loat)?(32|64)$/.test(type) ? `${asOperand(code)} + 1.0` : undefined;
}

/** The type that a declaration under `scope` gives to a field or a parameter. */
function declaredType(scope: SyntaxNode | undefined, name: string): string {
  const declares = ({ children }: SyntaxNode): boolean =>
    children.some((it) => /^(name|pattern)$/.test(it.field ?? '') && it.text === name);
  const found = descendants(scope, 'field_declaration', 'parameter_declaration', 'parameter');
  return fieldText(found.find(declares), 'type');
}

function wrongValue(
  node: SyntaxNode,
  type: string,
  { rules }: Site,
  depth = 3,
): string | undefined {
  if (NOTHING.test(node.text) || isFunction(node) || /splat|spread/.test(node.type))
    return undefined;
  const known = type || declaredType(field(enclosingFunction(node), 'parameters'), node.text);
  return otherLiteral(node, rules) ?? rules.wrongValue(node, known, depth);
}

const isSorting = (node: SyntaxNode): boolean =>
  /sort/i.test(calleeOf(enclosingFunction(node)?.parent?.parent));

/** `return f()` only leaves a function that otherwise ends in a step with no result. */
function isEarlyExit(node: SyntaxNode): boolean {
  const body = field(enclosingFunction(node), 'body');
  const returned = descendants(body, 'return_statement')
    .filter((it) => enclosingFunction(it) === body?.parent)
    .flatMap(({ children }) => children);
  const isCallback = body?.parent?.parent?.type === 'arguments';
  return (
    node.parent?.type === 'return_statement' &&
    body?.children.at(-1)?.type === 'expression_statement' &&
    (isCallback ? [node] : returned).every(({ type }) => /^call/.test(type))
  );
}

export const changeResult: Mutator = (node, site) => {
  const { rules } = site;
  if (!rules.isResult(node) || isSorting(node) || isEarlyExit(node)) return null;
  const type = rules.typeOfResult(node);
  // Of an ordering, only the sign counts.
  const isOrder =
    /^-?1$/.test(node.text) && /return -1\b/.test(enclosingFunction(node)?.text ?? '');
  const text = isOrder ? `-(${node.text})` : wrongValue(node, type, site);
  if (text === undefined || /\bvoid\b|^None$/.test(type)) return null;
  const isPlain = isOrder || otherLiteral(node, rules) !== undefined;
  const description = isPlain
    ? `the result ${becoming(node, text).description}`
    : `a wrong result in place of ${quote(node.text)}`;
  return { node, text, description, isBroad: true };
};

const RECORDS = /^(object|dictionary|struct_expression|composite_literal)$/;
const FIELDS =
  /^(pair|keyed_element|(shorthand_)?field_initializer|shorthand_property_identifier|keyword_argument)$/;
const ARGUMENTS = /^(arguments|argument_list)$/;
const MAKES_RECORD = /(^|\.)([A-Z]\w*[a-z]\w*|dict)$/;
const KEEPS = /^(Ok|Some|append)$|\.(push|append|add|set|insert|json|freeze|resolve|new)$|::new$/;

/** Whether a value is data that is returned or kept, and no setting that is handed to a call. */
function isData(node: SyntaxNode): boolean {
  const list = ancestors(node, enclosingFunction(node)).find(({ type }) => ARGUMENTS.test(type));
  return !!enclosingFunction(node) && (!list || KEEPS.test(calleeOf(list.parent)));
}

/** One wrong field of a record, or one wrong entry that the change adds to an older table. */
export const changeField: Mutator = (node, site) => {
  const { edit, file, rules } = site;
  if (!FIELDS.test(node.type)) return null;
  const record = ancestors(node).find((it) => RECORDS.test(it.type) || calleeOf(it) !== '');
  if (!record || (node.type === 'keyword_argument' && !MAKES_RECORD.test(calleeOf(record))))
    return null;
  const isShort = node.type.startsWith('shorthand');
  const [key = node, held = key] = node.children;
  const value = held.type === 'literal_element' ? (held.children[0] ?? held) : held;
  const isFlag = opposite(value, rules) !== undefined;
  if (!isFlag && edit.isWhole && !isData(record)) return null;
  const isNested = descendants(value).some(({ type }) => FIELDS.test(type)) && !isShort;
  if (isNested || TUNING.test(key.text) || UNSTEADY.test(value.text)) return null;
  const typeName = (field(record, 'type') ?? field(record, 'name'))?.text;
  const declared = file.root.children
    .flatMap((it) => (it.type === 'type_declaration' ? it.children : it))
    .find((it) => rules.isCompiled && fieldText(it, 'name') === typeName);
  const text = wrongValue(value, declaredType(declared, key.text), site);
  if (text === undefined) return null;
  const description = `a wrong ${quote(key.text)} in ${quote(record.text)}`;
  const planted = isShort
    ? { node, text: `${key.text}: ${text}`, isField: true }
    : { node: value, text };
  return { ...planted, focus: node, description, isBroad: true };
};

/** A wrong value in a field that is set from a name, as a constructor does. */
export const changeStored: Mutator = (node, site) => {
  const target = fieldText(node.parent, 'left');
  const isStored =
    node.field === 'right' && /^assignment(_expression)?$/.test(node.parent?.type ?? '');
  if (!isStored || node.type !== 'identifier' || !/^(this|self)\./.test(target)) return null;
  const text = TUNING.test(target) ? undefined : wrongValue(node, '', site, 0);
  return text === undefined
    ? null
    : { node, text, description: `a wrong value in ${quote(target)}` };
};

const VALIDATES = /valid|check|assert|ensure|require|verify/i;

export const changeArgument: Mutator = (node, site) => {
  const { edit, rules } = site;
  const list = node.parent;
  const call = list?.parent;
  const callee = field(call, 'function') ?? field(call, 'constructor');
  if (!list || !call || !callee || !ARGUMENTS.test(list.type)) return null;
  const isNamed = node.type === 'keyword_argument';
  const isAdded = !edit.touches(callee);
  if (
    isAdded &&
    !rules.isCompiled &&
    (isNamed || list.children.at(-1) === node) &&
    !isFunction(node)
  ) {
    const others = list.children.filter((it) => it !== node).map(({ text }) => text);
    const description = `${quote(node.text)} being left out of ${quote(call.text)}`;
    const text = `${callee.text}(${others.join(', ')})`;
    if (others.length > 0 && !TUNING.test(fieldText(node, 'name')))
      return { node: call, text, description, focus: node };
  }
  if (isNamed || TUNING.test(callee.text) || UNSTEADY.test(call.text)) return null;
  // A power of two is nearly always a size.
  const isCount =
    /^\d+$/.test(node.text) && !(Number(node.text) > 16 && Math.log2(Number(node.text)) % 1 === 0);
  const user = /^await/.test(call.parent?.type ?? '') ? call.parent?.parent : call.parent;
  const isMade = call.type === 'new_expression' || MAKES_RECORD.test(callee.text);
  const isKept = !rules.isCompiled && isMade && rules.isResult(call);
  const isHandedOn =
    /^(identifier|member_expression|attribute)$/.test(node.type) &&
    (isAdded || isKept || (user?.type === 'expression_statement' && !VALIDATES.test(callee.text)));
  const isLiteral = isCount || opposite(node, rules) !== undefined;
  const text = isLiteral || isHandedOn ? wrongValue(node, '', site, 0) : undefined;
  if (text === undefined || /Timeout|Interval/.test(callee.text) || !enclosingFunction(node))
    return null;
  const bug = isLiteral ? becoming(node, text).description : `a wrong ${quote(node.text)}`;
  return { node, text, description: `${bug} in ${quote(call.text)}` };
};

/** Changes a flag, a default, a literal that a function assigns, and one that is added to an older list. */
export const changeLiteral: Mutator = (node, { rules, edit }) => {
  const isOnlyValue = node.parent?.type === 'expression_list' && node.parent.children.length === 1;
  const value = isOnlyValue ? node.parent : node;
  const holder = value.parent;
  if (!holder) return null;
  const isEntry = /^(array|list|set|tuple|array_expression)$/.test(holder.type) && !edit.isWhole;
  const isSet =
    /^(value|right)$/.test(value.field ?? '') &&
    /assignment|declarat|_spec$|parameter|argument/.test(holder.type);
  const isPlain =
    !!enclosingFunction(node) &&
    holder.type !== 'keyword_argument' &&
    !TUNING.test(holder.children[0]?.text ?? '');
  const text =
    isEntry || (isSet && isPlain)
      ? otherLiteral(node, rules)
      : isSet
        ? opposite(node, rules)
        : undefined;
  if (text === undefined) return null;
  return {
    node,
    text,
    description: `${becoming(node, text).description} in ${quote(holder.text)}`,
  };
};

const COMPILES_PATTERN = /^(re\.\w+|regexp\.\w+|(\w+::)?Regex::new|RegExp)$/;
/** A run of some characters, and at most the one after it. That is found at the start of any text. */
const MATCHES_ANY_START = /^\w?[/"'`]+\^(?:\\\w|\[([^\]]+)\])\*(?:\(\[\^\1\]\|\$\))?[/"'`]+$/;

/** A pattern that loses an anchor, or that replaces only its first match. */
export const loosenPattern: Mutator = (node, { file }) => {
  const call = node.parent?.parent;
  const isText = /string(_literal)?$/.test(node.type) && node.parent?.children[0] === node;
  if (node.type !== 'regex' && !(isText && COMPILES_PATTERN.test(calleeOf(call)))) return null;
  // Some ways to match are anchored themselves.
  const use = /^re\.compile$/.test(calleeOf(call))
    ? file.source
    : isText
      ? `${calleeOf(call)}(`
      : '';
  const needsStart = !/\.(full)?match\(/.test(use) && !MATCHES_ANY_START.test(node.text);
  const losses: [RegExp, string, boolean][] = [
    [/^(\w?(?:\/|#*["'`]+))\^(?!\(*\.[*+])/, '`^`', needsStart],
    [/(?<!\\|\.[*+]\)*)\$(["'`]+#*|\/\w*)$/, '`$`', !/\.fullmatch\(/.test(use)],
    [/g([a-z]*)$/, 'flag `g`', !isText && /\.(replace|match)$/.test(calleeOf(call))],
  ];
  return losses.flatMap(([pattern, what, matters]): Mutation[] => {
    const text = node.text.replace(pattern, '$1');
    const description = `${quote(node.text)} losing its ${what}`;
    return matters && text !== node.text && !text.startsWith('//')
      ? [{ node, text, description }]
      : [];
  });
};
