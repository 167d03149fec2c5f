import { ancestors, descendants, field, type SyntaxNode } from '../../syntax/nodes.js';
import { isMainGuard } from '../../syntax/excuses.js';
import type { Placement, StatementRules } from '../../syntax/rules.js';

const MAIN_GUARD = /__name__ == ['"]__main__['"]/;
const LEFT_OUT =
  /^((import|import_from|future_import|global|nonlocal|pass|type_alias)_statement|type|type_parameter|decorator)$/;
const DEFINITIONS = /^((function|class|decorated)_definition|try_statement)$/;

/** No statement can share a line with the head of a compound one, but its first expression runs first. */
function headOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'with_statement') {
    const value = field(descendants(node.children[0], 'with_item')[0], 'value');
    const item = value?.type === 'parenthesized_expression' ? value.children[0] : value;
    return item?.type === 'as_pattern' ? item.children[0] : item;
  }
  if (node.type === 'for_statement') return field(node, 'right');
  return field(node, 'condition') ?? field(node, 'subject');
}

function placementOf(node: SyntaxNode): Placement | null {
  const parent = node.parent?.type ?? '';
  if (parent.endsWith('default_parameter') && node.field === 'value') {
    return { kind: 'expression', around: node };
  }
  const isListed = /^(module|block)$/.test(parent) && node.type !== 'case_clause';
  if (!isListed && node.type !== 'elif_clause') return null;
  const head = headOf(node);
  return head ? { kind: 'expression', around: head } : { kind: 'before', at: node.start };
}

/** `if TYPE_CHECKING:`, in a file that does not switch it on itself. */
function isForTypeCheckers(node: SyntaxNode | null): boolean {
  if (!node || !/^(\w+\.)?TYPE_CHECKING$/.test(field(node, 'condition')?.text ?? '')) return false;
  return !/\bTYPE_CHECKING *(: *\w+ *)?=(?! *False\b)/.test(ancestors(node).at(-1)?.text ?? '');
}

function isDeclaration(node: SyntaxNode): boolean {
  const {
    type,
    children: [first],
  } = node;
  if (type === 'if_statement') return isMainGuard(node, MAIN_GUARD) || isForTypeCheckers(node);
  if (type !== 'expression_statement') return DEFINITIONS.test(type);
  if (first?.type !== 'assignment')
    return /^((concatenated_)?string|ellipsis)$/.test(first?.type ?? '');
  const isAboutModule = /^(__(all|version|author|slots)__|TYPE_CHECKING)\b/.test(first.text);
  const isAboutTypes = /^\w+\s*(:\s*(\w+\.)?TypeAlias\b|=\s*(\w+\.)?(TypeVar|ParamSpec|NewType)\()/;
  return !field(first, 'right') || isAboutModule || isAboutTypes.test(first.text);
}

export const pythonStatements: StatementRules = {
  isLeftOut: (node) =>
    LEFT_OUT.test(node.type) || (node.field === 'consequence' && isForTypeCheckers(node.parent)),
  placementOf,
  isDeclaration,
  mainGuard: MAIN_GUARD,
};
