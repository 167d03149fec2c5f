import { definitionsBy } from '../../syntax/names.js';
import { descendants, field, hasToken, nameOf, type SyntaxNode } from '../../syntax/nodes.js';
import type { Declaration, NewNameRules, Slot, SourceFile } from '../../syntax/rules.js';

const namesOf = (spec: SyntaxNode): string[] =>
  spec.children.flatMap((child) =>
    child.field === 'name' && child.text !== '_' ? child.text : [],
  );

function typeOf(spec: SyntaxNode): (Declaration | Slot)[] {
  const [name, type] = [nameOf(spec), field(spec, 'type')];
  const own = { name, text: `type ${spec.text}` };
  const list = type?.type === 'struct_type' && type.children[0];
  if (!list) return [own];
  const fields = list.children.flatMap((member) =>
    namesOf(member).map((each) => ({
      name: each,
      text: `${each} ${member.text.slice((field(member, 'type')?.start ?? 0) - member.start)}`,
      slot: name,
    })),
  );
  return [own, { opens: name, at: list.end - 1 }, ...fields];
}

/** A constant that `iota` numbers means nothing outside its group. */
function constantsOf(group: SyntaxNode): (Declaration | Slot)[] {
  const [first, ...rest] = group.children.flatMap((spec) =>
    namesOf(spec).map((name) => ({ name, text: spec.text })),
  );
  if (!first || !hasToken(group, '(')) return first ? [{ ...first, text: group.text }] : [];
  // Any name of a new group brings the group.
  const wholes = [first, ...rest].map(({ name }) => ({ name, key: first.name, text: group.text }));
  const members = rest.map((each) => ({ ...each, slot: first.name }));
  return [...wholes, { opens: first.name, at: group.end - 1 }, ...members];
}

function declarationsOf(node: SyntaxNode, file: SourceFile): (Declaration | Slot)[] {
  const name = nameOf(node);
  switch (node.type) {
    case 'package_clause':
      return [{ opens: 'import', at: node.end }];
    case 'import_declaration':
      return descendants(node, 'import_spec').map((spec) => {
        const name = definitionsBy(spec, file)[0]?.name.replace(/^go-|\W/g, '') ?? '';
        const onlyBeside = new RegExp(String.raw`(?<![\w.])${name}\.[A-Z]`);
        return { name, text: `import ${spec.text}`, slot: 'import', isImport: true, onlyBeside };
      });
    case 'function_declaration':
      return name === 'init' ? [] : [{ name, text: node.text }];
    case 'method_declaration': {
      const [receiver] = descendants(field(node, 'receiver'), 'type_identifier');
      const owner = receiver?.text ?? '';
      // A new type brings all of its methods, since an interface may need them.
      return [
        { name, key: `${owner}.${name}`, text: node.text },
        { name: owner, text: node.text },
      ];
    }
    case 'type_declaration':
      return node.children.flatMap(typeOf);
    case 'const_declaration':
      if (descendants(node, 'iota').length > 0) return constantsOf(node);
      return node.children.flatMap((spec) =>
        namesOf(spec).map((each) => ({ name: each, text: `const ${spec.text}` })),
      );
    default:
      return node.children
        .flatMap((child) => (child.type === 'var_spec_list' ? child.children : child))
        .flatMap((spec) => namesOf(spec).map((each) => ({ name: each, text: `var ${spec.text}` })));
  }
}

export const goNewNames: NewNameRules = {
  declarationsOf: (file) => file.root.children.flatMap((node) => declarationsOf(node, file)),
  symptom: null,
};
