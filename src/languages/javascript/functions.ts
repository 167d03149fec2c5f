// JavaScript's functions, under the names that V8 gives them in `observer/calls.cts`.
import {
  descendants,
  field,
  fieldText,
  hasToken,
  isFunction,
  nameOf,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { Binding, FunctionRules } from '../../syntax/rules.js';

/** For each node that names a function which is its value, the field with that name. */
const HOLDERS: Readonly<Record<string, string>> = {
  variable_declarator: 'name',
  assignment_expression: 'left',
  pair: 'key',
  field_definition: 'property',
  public_field_definition: 'name',
};
const KEEPS_RESULTS = /cache|memo|once|lazy|computed/i;
const ACTS = /^(call|new|await|assignment|augmented_assignment|update)_expression$/;
const DECLARES = /^((generator_)?function|interface|type_alias)_declaration$/;

function writtenName(node: SyntaxNode): string {
  const { type, parent } = node;
  if (type === 'method_definition')
    return nameOf(node) === 'constructor' ? nameOf(parent?.parent) : nameOf(node);
  if (type.endsWith('_declaration')) return nameOf(node);
  // A function that is passed to another may be wrapped, and then need not run for each call.
  if (!parent || parent.type === 'arguments') return '';
  if (parent.type === 'export_statement')
    return nameOf(node) || (hasToken(parent, '=') ? 'exports' : 'default');
  return nameOf(node) || fieldText(parent, HOLDERS[parent.type] ?? '');
}

/** TypeScript's grammar puts a method's decorators before it, and JavaScript's inside it. */
function decoratorsOf(node: SyntaxNode): string {
  const siblings = node.parent?.type === 'class_body' ? node.parent.children : [];
  const earlier = siblings.slice(0, siblings.indexOf(node));
  const before = earlier.slice(earlier.findLastIndex(({ type }) => type !== 'decorator') + 1);
  const own = node.children.filter((part) => part.field !== 'body');
  const inside = own.flatMap((part) => descendants(part, 'decorator'));
  return [...before, ...inside].map(({ text }) => text).join();
}

function partsRunOnCall(node: SyntaxNode): SyntaxNode[] {
  const [decorators, body] = [decoratorsOf(node), field(node, 'body')];
  if (!decorators) return [node];
  return body && !KEEPS_RESULTS.test(decorators) ? [body] : [];
}

const actsOnLoad = (node: SyntaxNode): boolean =>
  !isFunction(node) && (ACTS.test(node.type) || node.children.some(actsOnLoad));

function importsOf(node: SyntaxNode): Binding[] {
  const from = fieldText(node, 'source');
  const clause = node.children.find(({ type }) => type === 'import_clause');
  const parts = clause?.children.flatMap((it) => (it.type === 'named_imports' ? it.children : it));
  return (parts ?? []).map((part) => ({
    name: descendants(part, 'identifier').at(-1)?.text ?? '',
    node,
    origin: `${from} ${part.type} ${part.text}`,
    isPassive: true,
  }));
}

function methodsOf(declaration: SyntaxNode): Binding[] {
  const members = field(declaration, 'body')?.children ?? [];
  const isHeir = declaration.children.some(({ type }) => type === 'class_heritage');
  return members
    .filter((node) => node.type === 'method_definition' && nameOf(node) !== 'constructor')
    .map((node) => ({
      name: `${nameOf(declaration)}.${nameOf(node)}`,
      node,
      // A method of an heir may override one that it inherits.
      isPassive: !decoratorsOf(node) && (!isHeir || nameOf(node).startsWith('#')),
    }));
}

function bindingsAt(node: SyntaxNode): Binding[] {
  if (node.type === 'import_statement') return importsOf(node);
  const inner = field(node, 'declaration') ?? node;
  if (inner.type === 'class_declaration') return methodsOf(inner);
  if (DECLARES.test(inner.type)) return [{ name: nameOf(inner), node, isPassive: true }];
  const [only, second] = inner.type === 'lexical_declaration' ? inner.children : [];
  if (!only || second || field(only, 'name')?.type !== 'identifier') return [];
  return [{ name: nameOf(only), node, isPassive: !actsOnLoad(only) }];
}

export const javascriptFunctions: FunctionRules = {
  nameOf: (node) => /[\w$]+$/.exec(writtenName(node))?.[0] ?? null,
  partsRunOnCall,
  bindingsOf: (root) => root.children.flatMap(bindingsAt),
};
