import {
  ancestors,
  argumentsOf,
  descendants,
  field,
  fieldText,
  nameOf,
  stringValue,
  type SyntaxNode,
} from './nodes.js';

/** An import, declaration or assignment that gives a name its meaning. */
export interface Definition {
  readonly name: string;
  /** The module that it is imported from, as written. */
  readonly module?: string;
  /** The expression, function or class that it is set to. */
  readonly value?: SyntaxNode | undefined;
  /** The members of that module or value that lead to it. It may start with the module's own name. */
  readonly path: readonly string[];
}

/** What an expression refers to, once imports and aliases are followed. */
export interface Reference {
  /** The module that it comes from, as written. Null for a global or the file's own name. */
  readonly module: string | null;
  /** It starts at a function, class or value that the file defines. */
  readonly isOwn: boolean;
  /** Dotted, with brackets for each call on the way: `test.each()`. Empty for a whole module. */
  readonly name: string;
  /** The calls on the way, first to last. */
  readonly calls: readonly SyntaxNode[];
  /** The conditions of the `a ? b : c` expressions on the way. */
  readonly conditions: readonly SyntaxNode[];
}

/** How names get their meaning. */
export interface NameRules {
  /** By type of node, the names that such a node defines. */
  readonly definers?: Readonly<Record<string, (node: SyntaxNode) => Definition[]>>;
  /** Whether the names that are defined in this block stay inside it, as by default they do. */
  isScope?(block: SyntaxNode): boolean;
  /** Matches the functions whose first argument names a module to load. */
  readonly importer?: RegExp;
  /** The module that a call returns, if it returns one. Its name is null if that is computed. */
  moduleFrom?(call: SyntaxNode): { module: string | null; path: readonly string[] } | null;
  /** The paths that this node loads. The empty ones are ignored. */
  importsOf(node: SyntaxNode, path: string): (string | null | undefined)[];
}

/** The parts of a `SourceFile` that names are read from. */
interface NamedFile {
  readonly path: string;
  readonly root: SyntaxNode;
  readonly rules: { readonly names: NameRules };
}

const MEMBER = /^(member_expression|attribute|selector_expression)$/;
const SUBSCRIPT = /^subscript(_expression)?$/;
const CALL = /^call(_expression)?$/;
const WRAPPER = /^(parenthesized|await|as|satisfies|non_null)_expression$/;
const NAME = /^(identifier|shorthand_property_identifier)$/;
const MOST_ALIASES = 50;

/** The expressions that a branch, loop or handler around `node` depends on. */
export function guardsOf(node: SyntaxNode): SyntaxNode[] {
  return ancestors(node).flatMap((outer) => {
    if (/^(except|catch)_clause$/.test(outer.type)) return field(outer.parent, 'body') ?? [];
    if (outer.type === 'binary_expression') return field(outer, 'left') ?? [];
    if (outer.type === 'conditional_expression') return outer.children[1] ?? [];
    return field(outer, 'condition') ?? [];
  });
}

/** An `if` with no `else`, which switches what it holds on or off. */
export const isSwitch = (node: SyntaxNode): boolean =>
  node.type === 'if_statement' && !field(node, 'alternative');

/** The conditions of the switches around a node. */
export const switchesAround = (node: SyntaxNode): string[] =>
  ancestors(node).flatMap((outer) => (isSwitch(outer) ? fieldText(outer, 'condition') : []));

/** Tells what the names in a file mean. Parameters are not tracked, so they read as globals. */
export class Names {
  private readonly file: NamedFile;
  private readonly scopes = new Map<SyntaxNode, Map<string, Definition[]>>();

  constructor(file: NamedFile) {
    this.file = file;
    for (const node of descendants(file.root)) {
      for (const definition of definitionsBy(node, file)) this.define(definition, node);
    }
  }

  /** All definitions of a name in the innermost scope around `node` that has any, in source order. */
  lookUp(node: SyntaxNode, name = node.text): readonly Definition[] {
    const scope = this.scopeThatDefines(name, node);
    return (scope && this.scopes.get(scope)?.get(name)) ?? [];
  }

  /** One reference for each thing that the expression may be. */
  resolve(expression: SyntaxNode | undefined): Reference[] {
    const followed = new Set<Definition>();
    const follow = (node: SyntaxNode | undefined): Reference[] => {
      if (!node) return [];
      const [first, second, third] = node.children;
      if (WRAPPER.test(node.type)) return follow(first);
      // The `?.` of an optional member is a child of its own, before the name.
      const last = node.children.at(-1);
      if (MEMBER.test(node.type)) return follow(first).map(member([last?.text ?? '']));
      const key = SUBSCRIPT.test(node.type) ? stringValue(last) : null;
      if (key !== null) return follow(first).map(member([key]));
      if (CALL.test(node.type)) {
        const loaded = this.file.rules.names.moduleFrom?.(node);
        if (loaded) return [member(loaded.path)(origin(loaded.module))];
        return follow(first).map((it) => ({
          ...it,
          name: `${it.name}()`,
          calls: [...it.calls, node],
        }));
      }
      if (node.type === 'ternary_expression' && first) {
        const branches = [...follow(second), ...follow(third)];
        return branches.map((it) => ({ ...it, conditions: [...it.conditions, first] }));
      }
      if (node.type !== 'identifier') return [{ ...origin(null), isOwn: true, name: node.type }];

      // In `it = it.skip`, the second `it` is the global.
      const definitions = this.lookUp(node).filter((definition) => !followed.has(definition));
      if (definitions.length === 0) return [{ ...origin(null), name: node.text }];
      return definitions.slice(-MOST_ALIASES).flatMap((definition) => {
        const { module, value, path } = definition;
        if (module !== undefined) return member(path)(origin(module));
        if (followed.size >= MOST_ALIASES || !value) return { ...origin(null), isOwn: true };
        followed.add(definition);
        return follow(value).map(member(path));
      });
    };
    return follow(expression);
  }

  /** Every node in these expressions, and in the file's own values and functions that they name. */
  reach(expressions: readonly SyntaxNode[]): SyntaxNode[] {
    const roots = new Set(expressions);
    const reached = new Set<SyntaxNode>();
    for (const root of roots) {
      for (const node of descendants(root)) {
        reached.add(node);
        for (const { value } of isVariable(node) ? this.lookUp(node) : []) {
          for (const next of value ? [value, ...guardsOf(value)] : []) roots.add(next);
        }
      }
    }
    return [...reached];
  }

  /** The modules that the values of these expressions depend on. */
  modulesBehind(expressions: readonly SyntaxNode[]): string[] {
    const { importer } = this.file.rules.names;
    const modules = this.reach(expressions).flatMap((node) => {
      const callee = field(node.parent?.parent, 'function');
      if (callee && node === argumentsOf(callee.parent)[0] && importer?.test(callee.text)) {
        return stringValue(node) ?? [];
      }
      if (!isVariable(node)) return [];
      const definitions = this.lookUp(node);
      // `import a.b` and `import a.c` both define `a`, so the members that are used decide.
      const used = ancestors(node).findLast(
        (it) => MEMBER.test(it.type) && it.start === node.start,
      );
      const exact = definitions.filter(({ module }) => module && used?.text.startsWith(module));
      // A constant in capitals that the file does not define may come from `from a import *`.
      const starred = /^[A-Z][A-Z\d_]+$/.test(node.text) ? this.lookUp(node, '*') : [];
      const sources = [exact, definitions, starred].find((list) => list.length > 0) ?? [];
      return sources.map(({ module }) => module);
    });
    return [...new Set(modules.filter((module) => typeof module === 'string'))];
  }

  private define(definition: Definition, node: SyntaxNode): void {
    const scope =
      node.type === 'assignment_expression'
        ? this.scopeThatDefines(definition.name, node)
        : ancestors(node).find((outer) => this.isScope(outer));
    const key = scope ?? this.file.root;
    const names = this.scopes.get(key) ?? new Map<string, Definition[]>();
    const definitions = names.get(definition.name) ?? [];
    definitions.push(definition);
    this.scopes.set(key, names.set(definition.name, definitions));
  }

  private isScope(node: SyntaxNode): boolean {
    return node.type.endsWith('block') && (this.file.rules.names.isScope?.(node) ?? true);
  }

  private scopeThatDefines(name: string, node: SyntaxNode): SyntaxNode | undefined {
    return ancestors(node).find((outer) => this.scopes.get(outer)?.has(name));
  }
}

/** Grammars also use `identifier` for members, keyword arguments and the names being declared. */
function isVariable({ type, field: role, parent }: SyntaxNode): boolean {
  const isLabel = role === 'name' && /_(argument|definition|declaration)$/.test(parent?.type ?? '');
  return NAME.test(type) && role !== 'attribute' && !isLabel;
}

function origin(module: string | null): Reference {
  return { module, isOwn: false, name: '', calls: [], conditions: [] };
}

function member(path: readonly string[]): (owner: Reference) => Reference {
  return (owner) => {
    const name = [owner.name, ...path].filter(Boolean).join('.');
    return { ...owner, name: name.replace(/^default(\.|$)/, '') };
  };
}

export function definitionsBy(node: SyntaxNode, { rules }: NamedFile): Definition[] {
  return rules.names.definers?.[node.type]?.(node) ?? [];
}

export const definedByDeclaration = (node: SyntaxNode): Definition[] => [
  { name: nameOf(node), value: node, path: [] },
];

/** The names in a pattern such as `a`, `{ a, b: c }` or `a, b`. */
export function definedByPattern(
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
      return definedByPattern(field(pattern, 'value'), value, [...path, fieldText(pattern, 'key')]);
    default:
      return /_(pattern|list)$/.test(pattern?.type ?? '')
        ? (pattern?.children.flatMap((part) => definedByPattern(part, value, path)) ?? [])
        : [];
  }
}

export const definedByAssignment = (node: SyntaxNode): Definition[] =>
  definedByPattern(field(node, 'left'), field(node, 'right'));

export const definedByVariable = (node: SyntaxNode): Definition[] =>
  node.children
    .filter((child) => child.field === 'name')
    .flatMap((pattern) => definedByPattern(pattern, field(node, 'value')));

/** What a file loads when it runs, as paths with slashes. One that starts with a dot is relative. */
export function listImports(file: NamedFile): string[] {
  return descendants(file.root)
    .flatMap((node) => file.rules.names.importsOf(node, file.path))
    .flatMap((path) => path || []);
}
