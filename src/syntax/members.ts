// The members of a file or a class, and which of the base's became which of the change's.
import { groupBy } from '../lib/collections.js';
import { namesIn } from './edit.js';
import { descendants, field, fieldText, isFunction, nameOf, type SyntaxNode } from './nodes.js';
import { isInert, type Shape, shape, shapesOf, type Version } from './shapes.js';

/** A function, class, constant, import or statement, with the decorators and attributes before it. */
export interface Member {
  readonly version: Version;
  readonly node: SyntaxNode;
  readonly prefixes: readonly SyntaxNode[];
  readonly start: number;
  readonly line: number;
  readonly text: string;
  readonly name: string;
  readonly isFunction: boolean;
  /** It is an import, a list of exports or a type. */
  readonly isInert: boolean;
}

const PREFIXES = /^(decorator|attribute_item)$/;
const WRAPPERS =
  /^(export_statement|decorated_definition|expression_statement|(lexical|variable|const|var)_declaration)$/;
const CONTAINERS = /^((abstract_)?class\w*|(impl|trait|mod)_item|internal_module)$/;

/** What a member declares, inside any `export`, decorator or `const`. */
function coreOf(node: SyntaxNode): SyntaxNode {
  const inner = WRAPPERS.test(node.type) && node.children.find(({ type }) => type !== 'decorator');
  return inner ? coreOf(inner) : node;
}

function nameOfMember(core: SyntaxNode): string {
  if (core.type === 'impl_item') return `${fieldText(core, 'trait')} ${fieldText(core, 'type')}`;
  const target = field(core, 'left') ?? field(core, 'property');
  if (!/^(assignment(_expression)?|field_definition)$/.test(core.type)) return nameOf(core);
  const isDefinition =
    isFunction(field(core, 'right') ?? core) || /^[\w$#]+$/.test(target?.text ?? '');
  return isDefinition ? (target?.text.split('.').at(-1) ?? '') : '';
}

function isOnlyDeclared(node: SyntaxNode, core: SyntaxNode, version: Version): boolean {
  // An import with no names is there for what it does, as is one that a linter is told to leave.
  if (node.type === 'import_statement') {
    const isKept = /^ *# *noqa\b/.test(version.file.source.slice(node.end, node.end + 20));
    if (isKept || node.children[0]?.type === 'string') return false;
  }
  if (isInert(node, version) || isInert(core, version)) return true;
  const holdsCode = (it: SyntaxNode): boolean =>
    isFunction(it) || /^(class\w*|enum_declaration|\w*block|\w+_item)$/.test(it.type);
  const isBareCall = core.type === 'call_expression';
  return (
    version.file.rules.statements.isDeclaration(node) &&
    !isBareCall &&
    !descendants(node).some(holdsCode)
  );
}

export function membersOf(list: SyntaxNode, version: Version): Member[] {
  const members: Member[] = [];
  let prefixes: SyntaxNode[] = [];
  for (const node of list.children) {
    if (PREFIXES.test(node.type)) {
      prefixes.push(node);
      continue;
    }
    const { start, line } = prefixes[0] ?? node;
    const core = coreOf(node);
    members.push({
      version,
      node,
      prefixes,
      start,
      line,
      text: version.file.source.slice(start, node.end),
      name: node.type.includes('import') ? '' : nameOfMember(core),
      isFunction: isFunction(field(core, 'value') ?? field(core, 'right') ?? core),
      isInert: isOnlyDeclared(node, core, version),
    });
    prefixes = [];
  }
  return members;
}

export function shapeOf({ node, prefixes, version, isInert }: Member): Shape {
  const children = [...prefixes, node].flatMap((it) => shapesOf(it, version));
  const word = isInert || children.length === 0 ? [...namesIn(node.text)].join(' ') : '';
  return shape(node, 'member', word, children);
}

/** The list of members in a class, or in a function that only wraps a module. */
export function bodyOf({ node, name }: Member): SyntaxNode | undefined {
  const core = coreOf(node);
  if (CONTAINERS.test(core.type)) return field(core, 'body');
  if (name) return undefined;
  return descendants(core, 'statement_block').find(
    ({ children }) => children.filter((it) => isFunction(it) && nameOf(it)).length > 1,
  );
}

/** From the surest sign that two members are one to the weakest. An empty key matches nothing. */
const LIKENESSES: readonly ((member: Member) => string)[] = [
  ({ text }) => text,
  (member) => shapeOf(member).key,
  ({ name, node, prefixes }) =>
    name && [name, field(node, 'receiver')?.text, ...prefixes.map((it) => it.text)].join(),
  ({ name }) => name,
  (member) => member.name && shapeOf(member).key.replaceAll(`"${member.name}"`, ''),
  ({ isInert, node }) =>
    isInert ? fieldText(node, 'source') + fieldText(node, 'module_name') : '',
  ({ isInert, node }) =>
    isInert
      ? node.children
          .flatMap((it) => (/^(source|module_name)$/.test(it.field ?? '') ? [] : it.text))
          .join()
      : '',
  ({ name, text }) => (name ? '' : (/^[^,=\n]*/.exec(text)?.[0] ?? '')),
  ({ name, isInert, node, text }) =>
    name || (isInert && field(node, 'source')) || field(node, 'module_name')
      ? ''
      : (/^[\w$.]*/.exec(text)?.[0] ?? ''),
];

/** The change's version of each of the base's members that has one. */
export function pairMembers(
  before: readonly Member[],
  after: readonly Member[],
): Map<Member, Member> {
  const pairs = new Map<Member, Member>();
  const [old, fresh] = [new Set(before), new Set(after)];
  for (const keyOf of LIKENESSES) {
    if (old.size === 0 || fresh.size === 0) break;
    const candidates = groupBy(fresh, keyOf);
    candidates.delete('');
    for (const member of old) {
      const match = candidates.get(keyOf(member))?.shift();
      if (!match) continue;
      pairs.set(member, match);
      old.delete(member);
      fresh.delete(match);
    }
  }
  return pairs;
}
