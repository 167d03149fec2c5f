import { definedByPattern } from '../../syntax/names.js';
import { descendants, field, fieldText, nameOf, type SyntaxNode } from '../../syntax/nodes.js';
import type { Declaration, NewNameRules, Slot } from '../../syntax/rules.js';

const EXPORT_TARGET = /^(?:module\.)?exports\.([\w$]+)$/;

const exported = (name: string, text: string): Declaration => ({
  name,
  key: `export ${name}`,
  text,
});

/** The name that an import or export gives. */
const givenBy = (specifier: SyntaxNode): string =>
  fieldText(specifier, 'alias') || nameOf(specifier) || specifier.text.replace(/.*\s/s, '');

/** Each name is imported alone, since the base may have the others already. */
function importsOf(node: SyntaxNode): Declaration[] {
  const keyword = /^import(\s+type(?=\s+(?!from\b)))?/.exec(node.text)?.[0] ?? '';
  const clause = node.children.find(({ type }) => type === 'import_clause');
  return (clause?.children ?? [])
    .flatMap((part) => (part.type === 'named_imports' ? part.children : part))
    .map((part) => {
      const what = part.type === 'import_specifier' ? `{ ${part.text} }` : part.text;
      const rest = node.text.slice((clause?.end ?? 0) - node.start);
      return { name: givenBy(part), text: `${keyword} ${what}${rest}`, isImport: true };
    });
}

function exportsOf(node: SyntaxNode): (Declaration | Slot)[] {
  const declaration = field(node, 'declaration');
  const own = declaration ? declarationsOf(declaration) : [];
  if (/^export\s+default\b/.test(node.text)) return own;
  // The base may have a name, and not export it.
  const names = own.flatMap((it) => ('opens' in it || it.slot || !it.name ? [] : it.name));
  const isType = /^(interface|type_alias)_/.test(declaration?.type ?? '');
  const keyword = isType || /^export\s+type\b/.test(node.text) ? 'export type' : 'export';
  if (declaration)
    return [...own, ...new Set(names)].map((it) =>
      typeof it === 'string' ? exported(it, `${keyword} { ${it} };`) : it,
    );
  const source = fieldText(node, 'source');
  if (/^export\s+\*/.test(node.text)) return [{ name: null, key: source, text: node.text }];
  return descendants(node, 'export_specifier').map((it) =>
    exported(givenBy(it), `${keyword} { ${it.text} }${source && ` from ${source}`};`),
  );
}

function commonExportsOf(assignment: SyntaxNode): Declaration[] {
  const [target, value] = [fieldText(assignment, 'left'), field(assignment, 'right')];
  const name = EXPORT_TARGET.exec(target)?.[1];
  if (name) return [exported(name, `;module.exports.${name} = ${value?.text ?? ''};`)];
  if (target !== 'module.exports' || value?.type !== 'object') return [];
  return value.children.flatMap((property) => {
    const key = fieldText(property, 'key') || nameOf(property) || property.text;
    const text = `;Object.assign(module.exports, { ${property.text} });`;
    return property.type === 'spread_element' ? [] : exported(key, text);
  });
}

function variablesOf(declarator: SyntaxNode, keyword: string): Declaration[] {
  const pattern = field(declarator, 'name');
  const isSplit = pattern?.type === 'object_pattern';
  return (isSplit ? pattern.children : [pattern]).flatMap((part) => {
    const text = isSplit
      ? `{ ${part?.text ?? ''} } = ${fieldText(declarator, 'value')}`
      : declarator.text;
    const [name] = definedByPattern(part);
    const isImport = fieldText(declarator, 'value').startsWith('require(');
    return name ? { name: name.name, text: `${keyword} ${text};`, isImport } : [];
  });
}

function declarationsOf(node: SyntaxNode): (Declaration | Slot)[] {
  const [first] = node.children;
  if (node.type === 'import_statement') return importsOf(node);
  if (node.type === 'export_statement') return exportsOf(node);
  if (first?.type === 'assignment_expression') return commonExportsOf(first);
  if (first?.type === 'variable_declarator')
    return node.children.flatMap((each) => variablesOf(each, node.tokens[0]?.text ?? 'var'));
  const name = /_(declaration|signature)$/.test(node.type) && nameOf(node);
  if (!name) return [];
  const body = field(node, 'body');
  if (!body || !/^(class_body|interface_body|object_type)$/.test(body.type))
    return [{ name, text: node.text }];
  const members = body.children.flatMap((member) => {
    const own = nameOf(member) || fieldText(member, 'property');
    // A first constructor would alter what the old code does.
    return own && own !== 'constructor' ? { name: own, text: `${member.text};`, slot: name } : [];
  });
  return [{ name, text: node.text }, { opens: name, at: body.end - 1 }, ...members];
}

export const javascriptNewNames: NewNameRules = {
  declarationsOf: ({ root }) => root.children.flatMap(declarationsOf),
  symptom: /\b(undefined|NaN|is not a (function|constructor)|does not exist|Cannot find module)\b/,
};
