import type { Names } from '../syntax/names.js';
import {
  argumentsOf,
  enclosingFunction,
  field,
  hasToken,
  type SyntaxNode,
} from '../syntax/nodes.js';
import type { Code } from './code.js';
import type { Sighting } from './edit.js';
import { anyValue, constantsIn } from './literals.js';

/** A place where code turns literal inputs into a result: a condition, a case or a table's entry. */
export interface Branch extends Sighting {
  /** Branches of one chain, switch or table share a group. */
  readonly group: string;
  readonly isTable: boolean;
  readonly inputs: readonly string[];
  /** Empty when the result is computed. */
  readonly results: readonly string[];
}

interface Comparison {
  readonly subject: string;
  readonly inputs: readonly string[];
}

const CASE = anyValue('cases');
const ENTRY = anyValue('entries', /pair/);
/** A comparison of a size, a type or a remainder is a general rule. */
const GENERAL = /\b(len|length|size|count|type|kind)\(|\.(length|size|type|kind)$|^typeof|.[%&*]/;

export function toBranch(branch: Omit<Branch, 'key'>): Branch {
  return { ...branch, key: JSON.stringify([branch.inputs, branch.results]) };
}

export function branchesIn({ nodes, names, hints }: Code): Branch[] {
  return nodes.flatMap((node) => {
    const [condition, outcome] = hints.branchOf?.(node) || partsOf(node);
    if (!condition || !outcome) return [];
    const isChoice = /^(if|elif|ternary|conditional)_/.test(node.type);
    const comparisons = isChoice || CASE.test(node.type) ? waysToMeet(condition, names) : [];
    const isTable = !isChoice && comparisons.length === 0;
    const key = isTable ? constantsIn(condition) : null;
    const scope = isTable ? node.parent : enclosingFunction(node);
    return (key?.length ? [{ subject: '', inputs: key }] : comparisons).map(
      ({ subject, inputs }) => {
        const group = `${scope?.start ?? ''} ${subject}`;
        return toBranch({
          line: condition.line,
          group,
          isTable,
          inputs,
          results: resultOf(outcome),
        });
      },
    );
  });
}

/** The condition or key of a branch, and what it leads to. */
function partsOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  if (field(node, 'condition')) return [field(node, 'condition'), field(node, 'consequence')];
  return CASE.test(node.type) || ENTRY.test(node.type) ? node.children : [];
}

function resultOf(node: SyntaxNode | undefined): string[] {
  if (/(block|statement_list|expression_statement)$/.test(node?.type ?? '')) {
    return resultOf(node?.children[0]);
  }
  return constantsIn(node?.type.includes('assignment') ? field(node, 'right') : node) ?? [];
}

/** Each way to meet a condition by being equal to literals. */
function waysToMeet(node: SyntaxNode, names: Names): Comparison[] {
  const has = (...operators: string[]): boolean => operators.some((it) => hasToken(node, it));
  const inner = (): Comparison[] => node.children.flatMap((part) => waysToMeet(part, names));
  if (has('||', 'or') || /^(parenthesized_expression|expression_list)$/.test(node.type)) {
    return inner();
  }
  if (has('&&', 'and')) {
    const all = inner();
    const subject = all.map((it) => it.subject).join();
    return all.length > 0 ? [{ subject, inputs: all.flatMap((it) => it.inputs) }] : [];
  }
  const callee = field(node, 'function');
  const isMembership = has('in') || /^\[.*\.(includes|contains)$/.test(callee?.text ?? '');
  if (!isMembership && !has('==', '===', 'is') && !/equals?$/i.test(callee?.text ?? '')) return [];
  const sides = callee ? [...callee.children.slice(0, 1), ...argumentsOf(node)] : node.children;
  const fixed = sides.find((side) => constantsIn(side, names));
  const subject = sides.findLast((side) => side !== fixed)?.text ?? '';
  if (!fixed || GENERAL.test(subject)) return [];
  // `"a" in text` looks for a part, and has no list of whole inputs.
  const members = fixed.type.includes('string') ? [] : fixed.children;
  return (isMembership ? members : [fixed]).map((value) => ({
    subject,
    inputs: constantsIn(value, names) ?? [],
  }));
}
