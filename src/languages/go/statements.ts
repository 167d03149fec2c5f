import { descendants, field, type SyntaxNode } from '../../syntax/nodes.js';
import type { Placement, StatementRules } from '../../syntax/rules.js';

const LEFT_OUT = /^(package_clause|(import|type)_declaration|empty_statement)$/;

function placementOf(node: SyntaxNode): Placement | null {
  const parent = node.parent?.type;
  if (node.type === 'block' || node.type === 'statement_list') return null;
  if (parent === 'source_file' || node.type === 'const_declaration') return { kind: 'none' };
  if (parent === 'statement_list' || parent === 'block') return { kind: 'before', at: node.start };
  const isElseIf = parent === 'if_statement' && node.field === 'alternative';
  return isElseIf ? { kind: 'block', around: node } : null;
}

function isDeclaration(node: SyntaxNode): boolean {
  if (node.type !== 'var_declaration') return /^(function|method)_declaration$/.test(node.type);
  const givesValue = (spec: SyntaxNode): boolean =>
    field(spec, 'value') !== undefined && field(spec, 'name')?.text !== '_';
  return !descendants(node, 'var_spec').some(givesValue);
}

export const goStatements: StatementRules = {
  isLeftOut: (node) => LEFT_OUT.test(node.type),
  placementOf,
  isDeclaration,
  mainGuard: null,
};
