// Python's functions, under the names that `observer/_countercheck/calls.py` gives them.
import {
  ancestors,
  enclosingFunction,
  field,
  fieldText,
  nameOf,
  type SyntaxNode,
} from '../../syntax/nodes.js';
import type { Binding, FunctionRules } from '../../syntax/rules.js';

/** These neither register what they wrap nor read its signature. */
const PLAIN_DECORATOR =
  /^@(\w+\.)?(property|staticmethod|classmethod|(async)?contextmanager|dataclass)\b/;
const KEEPS_RESULTS = /cache|memo|once|lazy|reify/i;
const ERROR_CLASS = /^\(\w*(Error|Exception)\)$/;

const decoratorsOf = ({ parent }: SyntaxNode): string[] =>
  parent?.type === 'decorated_definition' ? parent.children.slice(0, -1).map((it) => it.text) : [];
const isPlain = (node: SyntaxNode): boolean =>
  decoratorsOf(node).every((text) => PLAIN_DECORATOR.test(text));

function qualifiedName(node: SyntaxNode): string {
  const classes = ancestors(node).filter(({ type }) => type === 'class_definition');
  return [...classes.reverse(), node].map(nameOf).join('.');
}

function partsRunOnCall(node: SyntaxNode): readonly SyntaxNode[] {
  if (decoratorsOf(node).some((text) => KEEPS_RESULTS.test(text))) return [];
  const body = field(node, 'body')?.children ?? [];
  const docstring = body[0]?.children[0]?.type === 'string' ? body[0] : undefined;
  // A decorator may turn the signature into a route, and the docstring into help.
  const isHeadRead = !isPlain(node) || docstring?.text.includes('>>>');
  return isHeadRead ? body.filter((statement) => statement !== docstring) : [node];
}

const mayOverride = (method: SyntaxNode, owner: SyntaxNode | null | undefined): boolean =>
  !!field(owner, 'superclasses') &&
  (!nameOf(method).startsWith('_') || /\bsuper\b/.test(method.text));

function importsOf(node: SyntaxNode): Binding[] {
  const from = fieldText(node, 'module_name');
  return node.children
    .filter((part) => part.field === 'name')
    .map((part) => ({
      name: fieldText(part, 'alias') || part.text.replace(/\..*/, ''),
      node,
      origin: `${from} ${part.text}`,
      isPassive: true,
    }));
}

function bindingsIn(block: SyntaxNode | undefined): Binding[] {
  return (block?.children ?? []).flatMap((node): Binding[] => {
    const isInModule = block?.type === 'module';
    if (node.type.startsWith('import_')) return isInModule ? importsOf(node) : [];
    const inner = field(node, 'definition') ?? node;
    if (/^(function|class)_definition$/.test(inner.type)) {
      // A base class may keep a list of its heirs, and Python itself calls `__eq__` and the like.
      const bases = fieldText(inner, 'superclasses');
      const isPassive =
        isPlain(inner) &&
        !nameOf(inner).endsWith('__') &&
        (!bases || ERROR_CLASS.test(bases)) &&
        !mayOverride(inner, block?.parent);
      const members = inner.type === 'class_definition' ? bindingsIn(field(inner, 'body')) : [];
      return [{ name: qualifiedName(inner), node, isPassive }, ...members];
    }
    const [statement] = node.children;
    const target = statement?.type === 'assignment' ? field(statement, 'left') : undefined;
    if (!isInModule || target?.type !== 'identifier') return [];
    return [{ name: target.text, node, isPassive: !target.text.endsWith('__') }];
  });
}

export const pythonFunctions: FunctionRules = {
  nameOf: (node) =>
    node.type === 'function_definition' && !enclosingFunction(node) ? qualifiedName(node) : null,
  keepsNames: true,
  partsRunOnCall,
  bindingsOf: bindingsIn,
};
