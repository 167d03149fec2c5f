import { definitionsBy } from '../../syntax/names.js';
import { field, fieldText, nameOf, type SyntaxNode } from '../../syntax/nodes.js';
import type { Declaration, NewNameRules, Slot, SourceFile } from '../../syntax/rules.js';

/** Each name is imported alone, since one that moved would replace the base's own. */
function importsOf(node: SyntaxNode): Declaration[] {
  const from = fieldText(node, 'module_name');
  return node.children.slice(from ? 1 : 0).map((imported) => ({
    name: fieldText(imported, 'alias') || imported.text,
    text: `${from && `from ${from} `}import ${imported.text}`,
    isImport: true,
  }));
}

function declarationsIn(
  block: SyntaxNode,
  file: SourceFile,
  slot?: string,
): (Declaration | Slot)[] {
  return block.children.flatMap((node): (Declaration | Slot)[] => {
    if (/^import(_from)?_statement$/.test(node.type)) {
      return slot ? [] : importsOf(node).filter(({ name }) => name !== '*');
    }
    const inner = node.type === 'expression_statement' ? node.children[0] : undefined;
    const definition = field(node, 'definition') ?? inner ?? node;
    const indent = file.source.slice(file.source.lastIndexOf('\n', node.start) + 1, node.start);
    const text = (slot ? indent : '') + node.text;
    const own = definitionsBy(definition, file).map(({ name }) => ({
      name,
      text,
      ...(slot && { slot }),
    }));
    const body = definition.type === 'class_definition' && field(definition, 'body');
    if (!body) return own;
    const opens = `${slot ?? ''}.${nameOf(definition)}`;
    return [...own, { opens, at: body.end }, ...declarationsIn(body, file, opens)];
  });
}

export const pythonNewNames: NewNameRules = {
  declarationsOf: (file) => declarationsIn(file.root, file),
  symptom:
    /ImportError|ModuleNotFoundError|NameError|has no attribute|not have the attribute|hasattr/,
};
