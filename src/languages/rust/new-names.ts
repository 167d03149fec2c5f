import { field, fieldText, nameOf, type SyntaxNode } from '../../syntax/nodes.js';
import type { Declaration, NewNameRules, Slot } from '../../syntax/rules.js';
import { attributesOf, isTestItem } from './statements.js';

/** The paths that `a::{b, c as d}` stands for. */
function pathsOf(tree: SyntaxNode | undefined, prefix = ''): string[] {
  if (tree?.type === 'use_list') return tree.children.flatMap((each) => pathsOf(each, prefix));
  if (tree?.type === 'scoped_use_list')
    return pathsOf(field(tree, 'list'), `${prefix}${fieldText(tree, 'path')}::`);
  return tree ? [(prefix + tree.text).replace(/::self$/, '')] : [];
}

const lastWord = (path: string): string | null =>
  /(\w+)$/.exec(path.replace(/<.*/s, ''))?.[1] ?? null;

function declarationsIn(parent: SyntaxNode, slot?: string): (Declaration | Slot)[] {
  return parent.children.flatMap((node): (Declaration | Slot)[] => {
    if (node.type.endsWith('attribute_item') || isTestItem(node)) return [];
    const place = slot === undefined ? {} : { slot };
    const marks = attributesOf(node).map(({ text }) => `${text}\n`);
    const [text, body] = [marks.join('') + node.text, field(node, 'body')];
    if (node.type === 'use_declaration') {
      const head = marks.join('') + node.text.slice(0, node.text.search(/\buse\b/));
      return pathsOf(field(node, 'argument')).map((path) => ({
        name: lastWord(path),
        text: `${head}use ${path};`,
        isImport: true,
        ...place,
      }));
    }
    if (node.type === 'impl_item' && body) {
      const head = text.slice(0, -body.text.length);
      const [name, trait] = [lastWord(fieldText(node, 'type')), fieldText(node, 'trait')];
      if (trait) return [{ name, key: `${trait} for ${name ?? ''}`, text, ...place }];
      return body.children.filter(nameOf).map((member) => ({
        name: nameOf(member),
        key: `${name ?? ''}::${nameOf(member)}`,
        text: `${head}{ ${member.text} }`,
        ...place,
      }));
    }
    const name = nameOf(node);
    if (!name) return [];
    // A module and a function may share a name.
    const own = { name, key: node.type === 'mod_item' ? `mod ${name}` : name, ...place };
    if (node.type === 'enum_variant') return [{ ...own, text: `${text},` }];
    if (!body || !/^(mod|enum)_item$/.test(node.type)) return [{ ...own, text }];
    const opens = `${slot ?? ''}::${name}`;
    // The last variant of an enum may have no comma after it.
    const at = node.type === 'enum_item' ? body.start + 1 : body.end - 1;
    return [{ ...own, text }, { opens, at }, ...declarationsIn(body, opens)];
  });
}

export const rustNewNames: NewNameRules = {
  declarationsOf: ({ root }) => declarationsIn(root),
  symptom: null,
};
