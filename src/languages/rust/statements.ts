import { ancestors, enclosingFunction, field, type SyntaxNode } from '../../syntax/nodes.js';
import type { Placement, StatementRules } from '../../syntax/rules.js';

const LEFT_OUT =
  /^((use|extern_crate)_declaration|(inner_)?attribute_item|(struct|enum|union|type|foreign_mod|function_signature)_item|associated_type|type_(arguments|parameters)|empty_statement|label)$/;
const TEST_ATTRIBUTE = /^#\[(cfg\((all\(([^()]*,\s*)?)?test\b|(\w+::)*(test|rstest|bench)\b)/;
const CONSTANTS = /^((const|static)_item|const_block|macro_definition|array_type)$/;

/** The attributes before an item or statement, which the grammar gives as its siblings. */
export function attributesOf(node: SyntaxNode): SyntaxNode[] {
  const siblings = node.parent?.children ?? [];
  const end = siblings.indexOf(node);
  let start = end;
  while (siblings[start - 1]?.type === 'attribute_item') start--;
  return siblings.slice(start, end);
}

export function isTestItem(node: SyntaxNode): boolean {
  const isItem =
    node.type.endsWith('_item') ||
    /^(use_declaration|macro_)/.test(node.type) ||
    (node.type === 'expression_statement' && node.parent?.type !== 'block');
  return isItem && attributesOf(node).some(({ text }) => TEST_ATTRIBUTE.test(text));
}

function isConstant(node: SyntaxNode): boolean {
  const modifiers = node.children.find(({ type }) => type === 'function_modifiers');
  return CONSTANTS.test(node.type) || /\bconst\b/.test(modifiers?.text ?? '');
}

/** A macro holds logic, and so does a function's statement. A plain constant holds none. */
function holdsLogic(node: SyntaxNode): boolean {
  if (/^(const|static)_/.test(node.type)) return false;
  return node.type.startsWith('macro_') || enclosingFunction(node) !== undefined;
}

function positionOf(node: SyntaxNode): Placement | null {
  const parent = node.parent?.type;
  if (parent === 'block') {
    const attributes = attributesOf(node);
    // A coverage counter would run even where the statement is compiled out.
    if (attributes.some(({ text }) => text.startsWith('#[cfg'))) return { kind: 'none' };
    return { kind: 'before', at: (attributes[0] ?? node).start };
  }
  if (parent === 'source_file' || parent === 'declaration_list') return { kind: 'none' };
  const isArm = parent === 'match_arm' && node.field === 'value';
  const isBody = parent === 'closure_expression' && node.field === 'body';
  const isAlone = isArm || isBody || parent === 'else_clause';
  return isAlone && node.type !== 'block' ? { kind: 'block', around: node } : null;
}

export const rustStatements: StatementRules = {
  isLeftOut: (node) =>
    LEFT_OUT.test(node.type) ||
    (node.field === 'type' && node.parent?.type === 'let_declaration') ||
    (node.type !== 'attribute_item' && isTestItem(node)),
  cannotRun: ({ type, text }) =>
    /^(expression_statement|macro_invocation)$/.test(type) && /^(\w+::)?unreachable!/.test(text),
  platforms: {
    question: /\bconsts::(OS|ARCH|FAMILY)\b/,
    builtWhen: (node) =>
      [
        ...attributesOf(node),
        ...node.children.filter((it) => it.type === 'inner_attribute_item'),
      ].flatMap(({ text }) => /^#!?\[(cfg\(.*\))\]$/s.exec(text)?.[1] ?? []),
  },
  placementOf(node) {
    const position = positionOf(node);
    if (!position) return null;
    const isCounted = position.kind !== 'none' && ![node, ...ancestors(node)].some(isConstant);
    return isCounted ? position : { kind: 'none', holdsLogic: holdsLogic(node) };
  },
  isDeclaration: (node) =>
    /^((function|impl|trait|mod)_item|unit_expression)$/.test(node.type) ||
    (node.type === 'let_declaration' && !field(node, 'value')),
};
