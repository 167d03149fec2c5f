// Noise is what gets such tools switched off, so no bug is planted where no reasonable test would look:
// logging, messages, memos, timing and clean-up. A call is spared for what it is, and not for its name.
import { remember } from '../lib/collections.js';
import { isCondition } from './branches.js';
import {
  ancestors,
  argumentsOf,
  contains,
  descendants,
  enclosingFunction,
  field,
  fieldText,
  isFunction,
  nameOf,
  type SyntaxNode,
} from './nodes.js';
import type { SourceFile } from './rules.js';

const CALLS = /^(call(_expression)?|new_expression|macro_invocation)$/;
const LEVEL = '(debug|trace|info|warn|warning|error|exception|critical|fatal|log|print)(f|ln|w)?';
const LOGGER = new RegExp(
  `(^|[.:_])(console|log|logger|logging|slog|tracing|warnings)(\\.|::)(.*\\.)?${LEVEL}$|logger(\\(.*\\))?\\.${LEVEL}$|^(console|metrics|statsd)\\.|\\bstd(err|out)\\.`,
  'is',
);
/** These log if their result is not used, and they are imported or are given words. */
const TELLS = new RegExp(`(^|[.:])(${LEVEL}|deprecat\\w*)$`, 'i');
const BUILT_IN = /^(e?print(ln)?|dbg|fmt\.Print(f|ln)?|(debug_)?assert(_eq|_ne|\.\w+)?)$/;
const MESSAGES = /(Error|Errorf|Exception|Warning|^errors\.\w+|^panic|\.expect|^unreachable)$/;
const TEXT = /^(template_string|string|type_annotation|assert_statement|defer_statement)$/;
const RELEASE = /^(.+)\.(close|flush|end|destroy|sync)$/i;
const OPENS = /\b(open\w*|connect|create(\w+Stream|Connection|Temp)?|dial|socket|NewWriter)\(/i;
/** Its value differs from run to run, so no test can pin it. */
export const UNSTEADY =
  /\b(now|utcnow|today|random\w*|uuid\w*|monotonic|perf_counter|elapsed|since|time\.time)\(|new Date\(\)/i;

export function calleeOf(node: SyntaxNode | null | undefined): string {
  if (!node || !CALLS.test(node.type)) return '';
  const callee = field(node, 'function') ?? field(node, 'constructor') ?? field(node, 'macro');
  return callee?.text.slice(-200) ?? '';
}

const DEFAULT_ARGUMENT =
  /^(\S+ (None|undefined)|super .*|range 0|parseInt 10|open .r.|zip strict=False|.*\.(en|de)code .utf-?8.)$/i;

/** Whether an argument most likely says what the call would do without it. */
export function spellsDefault(node: SyntaxNode | null): boolean {
  const isArgument = /^(arguments|argument_list)$/.test(node?.parent?.type ?? '');
  return (
    isArgument && DEFAULT_ARGUMENT.test(`${calleeOf(node?.parent?.parent)} ${node?.text ?? ''}`)
  );
}

const functionNames = new WeakMap<SourceFile, Set<string>>();

function isOwnFunction(callee: string, file: SourceFile): boolean {
  const names =
    functionNames.get(file) ?? new Set(descendants(file.root).filter(isFunction).map(nameOf));
  functionNames.set(file, names);
  return names.has(/\w*$/.exec(callee)?.[0] ?? '');
}

/** Closes or flushes a file or a connection that this source file opened. */
function isRelease(callee: string, { source }: SourceFile): boolean {
  const held = RELEASE.exec(callee)?.[1];
  const assigns = (line: string): boolean =>
    /^[^=]*/
      .exec(line)?.[0]
      .split(/[^\w$.#]+/)
      .includes(held ?? '') === true && OPENS.test(line);
  return held !== undefined && source.split('\n').some(assigns);
}

/** A call, or a block of calls, that only logs or tidies up. */
function isIncidental(node: SyntaxNode | undefined, file: SourceFile): boolean {
  if (!node) return false;
  if (/^(expression_statement|await\w*|(statement_)?block|statement_list)$/.test(node.type)) {
    return node.children.length > 0 && node.children.every((it) => isIncidental(it, file));
  }
  const callee = calleeOf(node);
  if (callee === '') return false;
  if (LOGGER.test(callee) || /^fmt\.Fprint\w*\(os\.Std/.test(node.text)) return true;
  const isAlone = /^(expression_statement|arrow_function)$/.test(node.parent?.type ?? '');
  const isWorded =
    node.type === 'macro_invocation' || /string/.test(argumentsOf(node)[0]?.type ?? '');
  const isImported = !callee.includes('.') && !isOwnFunction(callee, file);
  if (isAlone && (isWorded || isImported) && TELLS.test(callee)) return true;
  const isKnown = BUILT_IN.test(callee) || file.rules.mutation.housekeeping.test(callee);
  return (isKnown && !isOwnFunction(callee, file)) || isRelease(callee, file);
}

/** Where a statement stores a value, how that is read back, and what holds it. */
function storeOf(node: SyntaxNode): { reads: string[]; holder: string; value: string } | null {
  const holder = /^(.+)\.(set|put|insert|Store)$/.exec(calleeOf(node))?.[1];
  const [key = '', value = ''] = argumentsOf(node).map(({ text }) => text);
  if (holder) {
    const reads = [`get(${key})`, `get(&${key})`, `Load(${key})`].map((it) => `${holder}.${it}`);
    return { reads, holder, value };
  }
  const target = /^assignment(_\w+)?$/.test(node.type) ? fieldText(node, 'left') : '';
  const [, map = target, index] = /^(.+)\[(.+)\]$/.exec(target) ?? [];
  const reads = [target, `${map}.get(${index ?? ''})`];
  return /[.[]/.test(target) ? { reads, holder: map, value: fieldText(node, 'right') } : null;
}

/** The stores and look-ups by which a function returns its own earlier result. Without them it is only slower. */
function memoIn(own: SyntaxNode): SyntaxNode[] {
  const nodes = descendants(own);
  const returned = nodes.flatMap(({ type, children }) =>
    /^return_/.test(type)
      ? (children[0]?.text.replace(/^\*|!$|(, nil|\.clone\(\))$/g, '') ?? [])
      : [],
  );
  return nodes.flatMap((node) => {
    const store = storeOf(node);
    if (!store || store.value.includes(store.holder)) return [];
    const names = store.reads.flatMap((read) =>
      own.text
        .split('\n')
        .filter((line) => line.includes(`= ${read}`))
        .flatMap((line) => /^[^=]*/.exec(line)?.[0].match(/[\w$]+/g) ?? []),
    );
    const asks = ({ text }: SyntaxNode): boolean =>
      !/[<>]/.test(text) &&
      (text.includes(store.holder) || text.split(/[^\w$]+/).some((it) => names.includes(it)));
    const lookUps = nodes.filter((it) => it.start < node.start && isCondition(it) && asks(it));
    const isReturned = [...store.reads, ...names].some((read) => returned.includes(read));
    const isStatement = node.parent?.type === 'expression_statement';
    return isReturned && lookUps.length > 0 ? [isStatement ? node.parent : node, ...lookUps] : [];
  });
}

const memos = new WeakMap<SourceFile, Map<SyntaxNode, SyntaxNode[]>>();

function isMemo(node: SyntaxNode, file: SourceFile): boolean {
  const own = enclosingFunction(node);
  const known = memos.get(file) ?? new Map<SyntaxNode, SyntaxNode[]>();
  memos.set(file, known);
  const parts = own ? remember(known, own, () => memoIn(own)) : [];
  return parts.some((part) => contains(part, node));
}

export function isWorthMutating(
  node: SyntaxNode,
  statement: SyntaxNode,
  file: SourceFile,
): boolean {
  const around = node === statement ? [] : [...ancestors(node, statement), statement];
  const isInMessage = around.some((each) => TEXT.test(each.type) || MESSAGES.test(calleeOf(each)));
  const guardsLogging =
    isIncidental(field(statement, 'consequence'), file) && !field(statement, 'alternative');
  const isSpared = [node, ...around].some((each) => isIncidental(each, file));
  return !isInMessage && !guardsLogging && !isSpared && !isMemo(node, file);
}
