import { descendants, field, stringValue, type SyntaxNode } from './nodes.js';
import type { Language } from './parse.js';

/** An import, declaration or assignment that gives a name its meaning. */
export interface Definition {
  readonly name: string;
  /** The module that it is imported from, as written. */
  readonly module?: string;
  /** The expression, function or class that it is set to. */
  readonly value?: SyntaxNode | undefined;
  /** The members of that module or value that lead to it. In Python, the whole dotted name. */
  readonly path: readonly string[];
}

type Reader = (node: SyntaxNode) => Definition[];

const textOf = (node: SyntaxNode, name: string): string => field(node, name)?.text ?? '';

const declaration: Reader = (node) => [{ name: textOf(node, 'name'), value: node, path: [] }];

/** The names in a pattern such as `a`, `{ a, b: c }` or `a, b`. */
function bind(
  pattern: SyntaxNode | undefined,
  value?: SyntaxNode,
  path: string[] = [],
): Definition[] {
  switch (pattern?.type) {
    case 'identifier':
      return [{ name: pattern.text, value, path }];
    case 'shorthand_property_identifier_pattern':
      return [{ name: pattern.text, value, path: [...path, pattern.text] }];
    case 'pair_pattern':
      return bind(field(pattern, 'value'), value, [...path, textOf(pattern, 'key')]);
    default:
      return /_(pattern|list)$/.test(pattern?.type ?? '')
        ? (pattern?.children.flatMap((part) => bind(part, value, path)) ?? [])
        : [];
  }
}

const assignment: Reader = (node) => bind(field(node, 'left'), field(node, 'right'));

const variable: Reader = (node) =>
  node.children
    .filter((child) => child.field === 'name')
    .flatMap((pattern) => bind(pattern, field(node, 'value')));

const javascriptImport: Reader = (node) => {
  const module = stringValue(descendants(node, 'string').find((text) => text.field === 'source'));
  return descendants(node, 'identifier').flatMap(({ text: name, parent }) => {
    if (module === null || !parent) return [];
    const path = parent.type === 'import_specifier' ? [textOf(parent, 'name')] : [];
    return (field(parent, 'alias')?.text ?? name) === name ? [{ name, module, path }] : [];
  });
};

const pythonImport: Reader = (node) => {
  const from = field(node, 'module_name')?.text;
  return node.children.slice(from ? 1 : 0).map((imported) => {
    const written = field(imported, 'name')?.text ?? imported.text;
    const alias = field(imported, 'alias')?.text;
    // A plain `import a.b` defines `a`.
    const path = written.split('.').slice(0, alias ? undefined : 1);
    const name = alias ?? path[0] ?? '';
    return { name, module: from ?? written, path: [...(from?.split('.') ?? []), ...path] };
  });
};

const goImport: Reader = (node) => {
  const module = stringValue(field(node, 'path')) ?? '';
  const name =
    textOf(node, 'name') ||
    module
      .replace(/[./]v\d+$/, '')
      .split('/')
      .pop();
  return [{ name: name ?? '', module, path: [] }];
};

const READERS: Record<Language, Readonly<Record<string, Reader>>> = {
  javascript: {
    import_statement: javascriptImport,
    variable_declarator: variable,
    assignment_expression: assignment,
    function_declaration: declaration,
    class_declaration: declaration,
  },
  python: {
    import_statement: pythonImport,
    import_from_statement: pythonImport,
    assignment,
    augmented_assignment: assignment,
    delete_statement: (node) => bind(node.children[0]),
    function_definition: declaration,
    class_definition: declaration,
  },
  go: {
    import_spec: goImport,
    var_spec: variable,
    const_spec: variable,
    short_var_declaration: assignment,
    function_declaration: declaration,
  },
  rust: {},
};

export function definitionsBy(node: SyntaxNode, language: Language): Definition[] {
  return READERS[language][node.type]?.(node) ?? [];
}
