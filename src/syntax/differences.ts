// How two versions of a function differ. A refactor is rightly not noticed when it is undone, so only
// a short list of differences is taken to alter behaviour, and everything else is a rewrite.
import {
  gainedLines,
  pairStatements,
  type Part,
  reordering,
  replacement,
  restoration,
  skeletonOf,
} from './edit-parts.js';
import { namesIn, unmatched } from './edit.js';
import { calleeOf, isWorthMutating, spellsDefault } from './incidental.js';
import { ancestors, isFunction, type SyntaxNode } from './nodes.js';
import type { SourceFile } from './rules.js';
import type { Shape, Version } from './shapes.js';

/** `unsure` may do nothing. It is a rewrite, but it hides no plain change of behaviour beside it. */
export type Difference = { readonly line: number; readonly part?: Part | undefined } & (
  | { readonly kind: 'behaviour' | 'rewrite' | 'unsure' | 'neutral' | 'inert' | 'signature' }
  | { readonly kind: 'deletion' | 'insertion'; readonly key: string }
  | { readonly kind: 'argument'; readonly callee: string }
  | { readonly kind: 'name'; readonly names: string; readonly isDefined: boolean }
);

const LITERAL =
  /^(string(_fragment|_content)?|number|integer|float|regex|true|false|null|nil|none|\w+_literal)$/;
const STATEMENTS = /^(block|switch_(case|default)|\w+_case)$/;
const ARGUMENTS = /^(arguments|argument_list)$/;
const COLLECTIONS = /^(array(_expression)?|object|list|set|tuple|dictionary|literal_value)$/;
const UNORDERED = /^(object|set|dictionary|field_initializer_list)$/;
const OPERATORS = /^((binary|unary|update)_\w+|\w+_operator|(augmented|compound)_assignment\w*)$/;
const CALLS = /^call(_expression)?$/;
const EXIT = /^(return|throw|raise|break|continue)_(statement|expression)$/;
const EFFECT = /^(call|await|try_expression|delete_|unary_)/;
const IDLE_EXIT = /^(return( (None|undefined))?|continue);?$/;
const LOCAL =
  /^(?:(?:const|let|var)\s+(?:mut\s+)?|(?![\w$]+ +[\w$]))([\w$]+)\s*(?::[^=]+|\s[\w.[\]*]+\s*)?(?::?=(?!=)|;?$)/;
const IDLE_STATEMENT = /^(del \w+|(\w+) := \2)$/;
export const IDLE_DECORATOR =
  /override|final|overload|deprecated|cache|wraps|abstract|staticmethod/i;
/** Linters add and remove these steps where the value is of the right type already. */
const CONVERSION =
  /^(u?int\d*|float\d+|byte|rune|str(ing)?|bool|Boolean|len|list|tuple|(typing\.)?cast|Promise\.resolve|fmt\.Sprintf|void|[*&])$|\.(keys|clone|iter|into(_iter)?|to_(owned|string)|as_(ref|str))$/;
const COPY = /\.(slice|copy|concat)\(\)$|^(Array\.from|structuredClone|(copy\.)?(deep)?copy)\(/;

const keyOf = ({ key }: Shape): string => key;
const isDecorator = ({ type }: Shape): boolean => type === 'decorator';
const isLiteral = (it: Shape): boolean => LITERAL.test(it.type) && it.children.length === 0;
/** A sentence for people, as against a query or a command. */
const isProse = ({ word }: Shape): boolean =>
  word.split(' ').length > 3 && !/\b(SELECT|WHERE|FROM|INTO)\b|[=<>|?]| -/.test(word);
const holds = (outer: Shape, isWanted: (inner: Shape) => boolean): boolean =>
  isWanted(outer) || outer.children.some((child) => holds(child, isWanted));
const acts = (it: Shape): boolean => holds(it, ({ type }) => /^(call|await|new_)/.test(type));

/** The same for two spellings of one number, string or pattern. */
function valueOf({ type, word }: Shape): string | number {
  if (/string|regex/.test(type)) {
    if (/^utf-?8$/i.test(word)) return 'utf8';
    const unescaped = word.replace(/\\+(?![\w.\\])/g, '').replace(/\\+/g, '\\');
    return unescaped.replace(/\\[xu][\da-f]+/gi, (it) => it.toLowerCase());
  }
  return Number(word.replace(/_|[iu](\d+|size)$/g, '').replace(/^0(?=\d)/, '0o'));
}

/** Whether no test is expected to look at a node, as at logging or an error's message. */
export function isSpared(node: SyntaxNode, file: SourceFile): boolean {
  const around = [node, ...ancestors(node)];
  const statement = around.find((each) => file.rules.statements.placementOf(each));
  const text = around.find(({ type }) => /^(template_)?string$/.test(type));
  return !!statement && !isWorthMutating(text ?? node, statement, file);
}

/** Whether spared code holds more than words: an error's status, or a call whose failure is only logged. */
function mayMatter({ type, node, children }: Shape): boolean {
  if (type.startsWith('if_')) return children.slice(0, -1).some(acts);
  return /^(number|integer)$/.test(type) && ancestors(node).some((it) => EXIT.test(it.type));
}

function alwaysExits(statement: Shape): boolean {
  const { type, children } = statement;
  if (type === 'block' || /^el(se|if)_clause$/.test(type)) return children.some(alwaysExits);
  const hasElse = /^(else_clause|block)$/.test(children.at(-1)?.type ?? '') && children.length > 2;
  return (
    EXIT.test(type) || (type.startsWith('if_') && hasElse && children.slice(1).every(alwaysExits))
  );
}

function isGuard({ type, children }: Shape): boolean {
  const blocks = children.filter((it) => /^(block|el(se|if)_clause)$/.test(it.type));
  const refuses = (it: Shape): boolean =>
    alwaysExits(it) || /^(call|macro_invocation)/.test(it.children.at(-1)?.type ?? '');
  return type.startsWith('if_') && blocks.length === 1 && blocks.every(refuses);
}

function isUnreachable(statement: Shape, { children, node }: Shape): boolean {
  const at = children.indexOf(statement);
  const isLast = at === children.length - 1 && !!node.parent && isFunction(node.parent);
  return (
    children.slice(0, at).some(alwaysExits) ||
    /^(if|while)\s*\(?\s*(false|False|0)\s*[):{]/.test(statement.node.text) ||
    IDLE_STATEMENT.test(statement.node.text) ||
    (at === children.length - 1 &&
      node.type.endsWith('_case') &&
      node.type !== 'switch_case' &&
      statement.node.text === 'break') ||
    (isLast && IDLE_EXIT.test(statement.node.text))
  );
}

/** Whether a statement that acts has changed places with one that may stop it. */
export function orderMatters(before: readonly Shape[], after: readonly Shape[]): boolean {
  const mayStop = (it: Shape): boolean =>
    /^(call|await|try)/.test(it.type) || holds(it, ({ type }) => EXIT.test(type));
  const isLocal = (it: Shape): boolean =>
    isFunction(it.node) ||
    (LOCAL.test(it.node.text) && !holds(it, ({ type }) => type.startsWith('await')));
  const placeOf = new Map(after.map(({ key }, at) => [key, at]));
  const moved = before.filter((it, at) => it.key !== after[at]?.key && !isLocal(it));
  const isFork = (it: Shape): boolean => it.type.startsWith('if_');
  return moved.some((first, at) =>
    moved.slice(at + 1).some((second) => {
      const isSwapped = (placeOf.get(first.key) ?? 0) > (placeOf.get(second.key) ?? 0);
      const pair = [first, second];
      return isSwapped && pair.some(mayStop) && !(pair.every(isFork) && pair.every(mayStop));
    }),
  );
}

/** Whether `outer` is `inner` with one more step around it: an `await`, a call, a clause or a negation. */
function wraps(outer: Shape, inner: Shape): boolean {
  const { type, word, children, node } = outer;
  const isInner = ({ key }: Shape): boolean => key === inner.key;
  if (type.startsWith('await'))
    return children.some(isInner) && node.parent?.type !== 'return_statement';
  if (CALLS.test(type)) {
    const [callee, args] = [children[0], children.at(-1)];
    return [callee?.children[0], ...(args?.children ?? [])].some((it) => it && isInner(it));
  }
  const isStep = OPERATORS.test(type) && !/^([=!]==?|[<>]=?|is( not)?|\?\?)$/.test(word);
  return isStep && children.some(isInner);
}

function isDefining({ field: role, parent }: SyntaxNode): boolean {
  const whole = parent?.type === 'expression_list' ? parent : null;
  const owner = (whole?.parent ?? parent)?.type ?? '';
  if ((whole?.field ?? role) === 'left') return /^(assignment|for_|short_var|range)/.test(owner);
  const isNamed = /^(name|pattern|parameter|alias)$/.test(role ?? '');
  return isNamed ? owner !== 'keyword_argument' : /parameters?$|pattern/.test(owner);
}

export function findDifferences(
  before: Shape,
  after: Shape,
  files: Record<'before' | 'after', Version>,
): Difference[] {
  const found: Difference[] = [];
  const sources = { before: files.before.file.source, after: files.after.file.source };
  const steps = new Set<'lost' | 'gained'>();
  const [oldNames, newNames] = [namesIn(before.node.text), namesIn(after.node.text)];
  const isUnsure = (it: Shape | undefined, { isOutOfReach }: Version): boolean =>
    !!it &&
    (it.node.parent?.type === 'jsx_attribute' ||
      [it, it.children.at(-1)?.children[0] ?? it].some(({ node }) => isOutOfReach(node)));
  const note = (difference: Difference, old?: Shape, fresh?: Shape): void => {
    const { line } = difference;
    const isNeutral =
      (!old || isSpared(old.node, files.before.file)) &&
      (!fresh || isSpared(fresh.node, files.after.file));
    const isInDoubt = isUnsure(old, files.before) || isUnsure(fresh, files.after);
    const isSure = /^(behaviour|deletion|argument)$/.test(difference.kind);
    if (isNeutral)
      found.push({ kind: old && isSure && mayMatter(old) ? 'unsure' : 'neutral', line });
    else found.push(isInDoubt && isSure ? { kind: 'rewrite', line } : difference);
  };

  function gainsWriteTo(name: string): boolean {
    const lines = gainedLines({ before: before.node.text, after: after.node.text });
    return lines.some((line) => [`${name}.`, `${name}[`].some((start) => line.startsWith(start)));
  }

  function deletion(statement: Shape, list: Shape, line: number): Difference {
    const { text } = statement.node;
    if (isUnreachable(statement, list)) return { kind: 'inert', line };
    if (statement.type === 'assert_statement') return { kind: 'unsure', line };
    const local = EXIT.test(statement.type) ? undefined : LOCAL.exec(text)?.[1];
    // A call whose result is not used may still be a check.
    if (local && !newNames.has(local)) return { kind: acts(statement) ? 'unsure' : 'inert', line };
    const stored = /^(?:self|this)\.#?(\w+) *=(?!=)/.exec(text)?.[1];
    if (stored && !namesIn(files.after.file.source).has(stored)) return { kind: 'unsure', line };
    const isUpdate =
      !local || namesIn(text.slice(text.indexOf('=')).replace(/\.[\w$]+/g, '')).has(local);
    return isUpdate && !isFunction(statement.node)
      ? { kind: 'deletion', key: statement.key, line }
      : { kind: 'rewrite', line };
  }

  /** A child that only one of the two has. */
  function lone(child: Shape, list: Shape, isRemoved: boolean, line: number): Difference {
    if (child.type === 'decorator')
      return { kind: IDLE_DECORATOR.test(child.node.text) ? 'neutral' : 'behaviour', line };
    if (STATEMENTS.test(list.type))
      return isRemoved ? deletion(child, list, line) : { kind: 'insertion', key: child.key, line };
    if (ARGUMENTS.test(list.type)) {
      if (spellsDefault(child.node)) return { kind: 'unsure', line };
      const callee = [...namesIn(list.node.parent?.children[0]?.text ?? '')].at(-1) ?? '';
      return { kind: 'argument', callee, line };
    }
    if (isFunction(list.node) || list.type.includes('parameter'))
      return { kind: 'signature', line };
    // Another number of results goes with another signature.
    if (list.node.type === 'expression_list') return { kind: 'signature', line };
    return { kind: COLLECTIONS.test(list.type) ? 'behaviour' : 'rewrite', line };
  }

  /** Notes the statements that `b` has lost. `pairs` are those that it has in another form. */
  function noteDeleted(
    gone: readonly Shape[],
    a: Shape,
    b: Shape,
    pairs?: Map<Shape, Shape>,
  ): void {
    const rest = [...b.children];
    let previous: Shape | undefined;
    for (const child of a.children) {
      if (gone.includes(child)) {
        const next = b.children[previous ? b.children.indexOf(previous) + 1 : 0];
        const line = next?.node.line ?? previous?.node.endLine ?? b.node.line;
        const part = restoration(child, { list: b, previous }, sources);
        note(
          { ...lone(child, a, true, line), part: part && { ...part, isGuard: isGuard(child) } },
          child,
        );
      } else {
        const at = rest.findIndex(({ key }) => key === (pairs?.get(child) ?? child).key);
        previous = rest.splice(at, Number(at >= 0))[0] ?? previous;
      }
    }
  }

  /** Compares the statements of a list that both loses and gains some. */
  function compareStatements(a: Shape, b: Shape, removed: Shape[], added: Shape[]): void {
    const pairs = pairStatements(removed, added);
    const line = added[0]?.node.line ?? b.node.line;
    const isInPlace = (old: Shape, at: number): boolean =>
      skeletonOf(old) === skeletonOf(added[at]) ||
      (pairs.has(old) ? pairs.get(old) === added[at] : !isGuard(old));
    if (removed.length === added.length && removed.every(isInPlace)) {
      for (const [at, child] of added.entries()) compare(removed[at] ?? child, child);
      return;
    }
    note({ kind: 'rewrite', line }, a, b);
    for (const { key } of added) found.push({ kind: 'insertion', key, line });
    for (const [old, fresh] of pairs) compare(old, fresh);
    // A loop or a branch that is gone has most often been written in another way.
    const gone = removed.filter((it) => !pairs.has(it) && (isGuard(it) || EFFECT.test(it.type)));
    noteDeleted(gone, a, b, pairs);
  }

  function compareChildren(a: Shape, b: Shape): void {
    const [removed, added] = unmatched(a.children, b.children, keyOf);
    const first = b.children.find(({ key }, at) => key !== a.children[at]?.key);
    const line = first?.node.line ?? b.children.at(-1)?.node.endLine ?? b.node.line;
    const isList = STATEMENTS.test(a.type);
    if (removed.length + added.length === 0) {
      const isPositional = ARGUMENTS.test(a.type) && first?.type !== 'keyword_argument';
      const matters = isList ? orderMatters(a.children, b.children) : isPositional;
      const kind = matters ? 'behaviour' : UNORDERED.test(a.type) ? 'neutral' : 'rewrite';
      if (first) note({ kind, line, part: replacement(a, b) }, a, b);
      return;
    }
    const kept = a.children.filter((it) => isList && !removed.includes(it));
    const held = b.children.filter((it) => isList && !added.includes(it));
    if (orderMatters(kept, held))
      note({ kind: 'behaviour', line, part: reordering(b, kept, held) }, a, b);
    if (isList && (isUnwrapped(removed, added) || isUnwrapped(added, removed))) {
      note({ kind: 'behaviour', line, part: replacement(a, b) }, removed[0], added[0]);
    } else if (added.length === 0 && (isList || removed.every(isDecorator))) {
      noteDeleted(removed, a, b);
    } else if (removed.length === 0 || added.length === 0) {
      // A mutant speaks for a child that is added, and another function takes other arguments.
      const isSameCall = calleeOf(a.node.parent) === calleeOf(b.node.parent);
      const part = isSameCall ? replacement(a, b) : undefined;
      for (const child of removed) note({ ...lone(child, a, true, line), part }, child);
      for (const child of added) note(lone(child, b, false, child.node.line), undefined, child);
    } else if (isList && (leavesBranch(removed, added) || leavesBranch(added, removed))) {
      note({ kind: 'behaviour', line, part: replacement(a, b) }, removed[0], added[0]);
    } else if (isList) {
      compareStatements(a, b, removed, added);
    } else if (removed.length === added.length) {
      // A condition may be turned round along with its two sides.
      const isMoved = (it: Shape, at: number): boolean =>
        !removed.includes(it) && it.key !== b.children[at]?.key;
      if (/^(ternary|conditional|if)_/.test(a.type) && a.children.some(isMoved))
        note({ kind: 'rewrite', line }, a, b);
      for (const [at, child] of added.entries()) compare(removed[at] ?? child, child);
    } else {
      const isSignature = isFunction(a.node) || a.type.includes('parameter');
      note({ kind: isSignature ? 'signature' : 'rewrite', line }, a, b);
      // A function that loses a decorator or a parameter may be edited inside too.
      const [old, fresh] = [removed.at(-1), added.at(-1)];
      if (!old || old.type !== fresh?.type || !(old.type === 'block' || isFunction(old.node)))
        return;
      compare(old, fresh);
      if (!added.some(isDecorator)) noteDeleted(removed.filter(isDecorator), a, b);
    }
  }

  function compare(a: Shape, b: Shape): void {
    if (a.key === b.key) return;
    const [{ line }, part] = [b.node, replacement(a, b)];
    if (isLiteral(a) && isLiteral(b)) {
      const isSame =
        valueOf(a) === valueOf(b) || (a.type.startsWith('string') && isProse(a) && isProse(b));
      note({ kind: isSame ? 'rewrite' : 'behaviour', line, part }, a, b);
    } else if (wraps(a, b) || wraps(b, a)) {
      // A step that leaves one place and appears in another may only have moved.
      steps.add(wraps(a, b) ? 'lost' : 'gained');
      const outer = wraps(a, b) ? a : b;
      const step = outer.type.startsWith('unary') ? outer.word : calleeOf(outer.node);
      // New statements may put back what a copy kept safe.
      const isReplaced = outer === a && COPY.test(a.node.text) && gainsWriteTo(b.node.text);
      const kind = CONVERSION.test(step) || isReplaced ? 'unsure' : 'behaviour';
      note({ kind: steps.size > 1 ? 'rewrite' : kind, line, part }, a, b);
    } else if (a.type.endsWith('identifier') && b.type.endsWith('identifier')) {
      const isDefined = isDefining(b.node) && !newNames.has(a.word) && !oldNames.has(b.word);
      found.push({ kind: 'name', names: `${a.word} ${b.word}`, isDefined, line });
    } else if (a.type !== b.type) {
      note({ kind: 'rewrite', line }, a, b);
    } else if (a.word.replace(/async ?/, '') !== b.word.replace(/async ?/, '')) {
      const isSwap =
        OPERATORS.test(a.type) && a.children.map(keyOf).join() === b.children.map(keyOf).join();
      const loosely = (word: string): string =>
        word
          .replace(/^(===|is)$/, '==')
          .replace(/^(!==|is not)$/, '!=')
          .replace('??', '||');
      const isReal = isSwap && loosely(a.word) !== loosely(b.word);
      note({ kind: isReal ? 'behaviour' : 'rewrite', line, part }, a, b);
    } else {
      compareChildren(a, b);
    }
  }

  compare(before, after);
  return found.length > 0 ? found : [{ kind: 'rewrite', line: after.node.line }];
}

/** Whether `inner` are the statements that the one `outer` held, under its condition or its handler. */
function isUnwrapped(outer: readonly Shape[], inner: readonly Shape[]): boolean {
  const [only, another] = outer;
  if (!only || another || inner.length === 0 || /^if\s*\(?\s*true\b/i.test(only.node.text))
    return false;
  const body = only.children.find(({ type }) => type === 'block');
  return body?.children.map(keyOf).join() === inner.map(keyOf).join();
}

/** Whether `two` are the `one` branch, and a statement that was taken out of it. */
function leavesBranch(one: readonly Shape[], two: readonly Shape[]): boolean {
  const [whole] = one;
  if (!whole || one.length > 1 || two.length !== 2 || !whole.type.startsWith('if_')) return false;
  return two.some(
    (moved, at) =>
      !LOCAL.test(moved.node.text) &&
      whole.key.replace(moved.key, '') === two[1 - at]?.key &&
      !whole.children.some(alwaysExits),
  );
}
