import { field, hasToken, isFunction, type SyntaxNode } from '../../syntax/nodes.js';
import { isMainGuard } from '../../syntax/excuses.js';
import type { Placement, StatementRules } from '../../syntax/rules.js';

const MAIN_GUARD = /\((require\.main ===? module|import\.meta\.main)\)/;
const LEFT_OUT =
  /^(import_(statement|alias)|(interface|type_alias|ambient|enum)_declaration|type_(annotation|arguments|parameters)|(function|method|abstract_method|index)_signature|implements_clause|hash_bang_line|decorator|empty_statement)$/;
const LISTS = /^(program|statement_block|switch_case|switch_default)$/;
const WITH_BODY = /^(if|for|for_in|while|do)_statement$/;
const VALUE_FIELDS: Readonly<Record<string, string>> = {
  arrow_function: 'body',
  field_definition: 'value',
  public_field_definition: 'value',
};
const DEFAULT_FIELDS: Readonly<Record<string, string>> = {
  required_parameter: 'value',
  optional_parameter: 'value',
  assignment_pattern: 'right',
};
const IN_SOURCE_TESTS = '(import.meta.vitest)';
const IMPORTS = /^\(?(await )?(require|import)\(['"][^'"]*['"]\)\)?[\w$.]*$/;
const EXPORTS = /^(module\.exports|exports)\b/;

function isDefinition(value: SyntaxNode | undefined): boolean {
  return !value || isFunction(value) || value.type === 'class' || IMPORTS.test(value.text);
}

/** `name`, or `{ a, b: c }`. */
function isOnlyNames(value: SyntaxNode | undefined): boolean {
  if (value?.type === 'pair') return isOnlyNames(field(value, 'value'));
  if (value?.type === 'object') return value.children.every(isOnlyNames);
  return isDefinition(value) || /identifier$/.test(value?.type ?? '');
}

function isDeclaration(node: SyntaxNode): boolean {
  const [first] = node.children;
  switch (node.type) {
    case 'export_statement': {
      const declaration = field(node, 'declaration');
      if (!declaration) return isOnlyNames(field(node, 'value'));
      return LEFT_OUT.test(declaration.type) || isDeclaration(declaration);
    }
    case 'if_statement':
      return isMainGuard(node, MAIN_GUARD) || field(node, 'condition')?.text === IN_SOURCE_TESTS;
    case 'lexical_declaration':
    case 'variable_declaration':
      return node.children.every((declarator) => isDefinition(field(declarator, 'value')));
    case 'expression_statement': {
      if (first?.type !== 'assignment_expression') {
        return first?.type === 'string' || first?.type === 'internal_module' || isDefinition(first);
      }
      const right = field(first, 'right');
      const isTopLevel = node.parent?.type === 'program';
      return EXPORTS.test(first.text) ? isOnlyNames(right) : isTopLevel && isDefinition(right);
    }
    default:
      return (
        isDefinition(node) ||
        /^((abstract_)?class_declaration|try_statement|module)$/.test(node.type)
      );
  }
}

function placementOf(node: SyntaxNode): Placement | null {
  const { parent } = node;
  if (!parent || node.type === 'statement_block') return null;
  if (LISTS.test(parent.type) && node.field !== 'value') {
    // Older compilers need `super()` to be the first statement of a constructor.
    const isSuper = node.text.startsWith('super(') && hasToken(node, ';');
    return isSuper ? { kind: 'after', at: node.end } : { kind: 'before', at: node.start };
  }
  const isBody = WITH_BODY.test(parent.type) && /^(body|consequence)$/.test(node.field ?? '');
  if (isBody || parent.type === 'else_clause') return { kind: 'block', around: node };
  const isParameter = [parent.parent, parent].some((each) => each?.type === 'formal_parameters');
  const valueField = VALUE_FIELDS[parent.type] ?? (isParameter && DEFAULT_FIELDS[parent.type]);
  return node.field === valueField ? { kind: 'expression', around: node } : null;
}

export const javascriptStatements: StatementRules = {
  isLeftOut: (node) =>
    LEFT_OUT.test(node.type) ||
    (node.field === 'consequence' && field(node.parent, 'condition')?.text === IN_SOURCE_TESTS),
  placementOf,
  isDeclaration,
  mainGuard: MAIN_GUARD,
};
