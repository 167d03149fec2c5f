import { SCHEMAS } from '../table.js';
import { fieldsOf, isRequired, type Schema, typeOf } from './json-schema.js';
import { code, page, table } from './markdown.js';
import { MEANINGS } from './receipt-fields.js';

const OPENING = `\`verify --json\`, \`gather --json\`, \`show --json\` and \`hook verdict --json\` print a receipt. Later releases
only add fields, and open every earlier receipt. A \`?\` marks a field that may be absent. The JSON Schema is
[\`receipt.schema.json\`](../../schemas/receipt.schema.json).`;

const SHAPED_LIKE: Record<string, string> = { 'notes[]': 'reasons[]', 'setup[]': 'checks[]' };

/** Names the fields of an object, and gives the type of any other value. */
function shapeOf(schema: Schema): string {
  const names = fieldsOf(schema).map(([key]) => code(isRequired(schema, key) ? key : `${key}?`));
  if (names.length === 0) return typeOf(schema, 'object');
  return `${names.join(', ')}${schema.anyOf ? '; or null' : ''}`;
}

/** A field has a row if it is at the top, has a meaning, or has values or fields to list. */
function rowsOf(parent: Schema, prefix: string): string[][] {
  return fieldsOf(parent).flatMap(([key, schema]) => {
    const path = `${prefix}${key}${schema.type === 'array' ? '[]' : ''}`;
    const meaning = MEANINGS[path] ?? schema.description ?? '';
    if (path in SHAPED_LIKE) return [[code(path), `As ${code(SHAPED_LIKE[path]!)}`, meaning]];
    if (prefix && !meaning && !schema.enum && fieldsOf(schema).length === 0) return [];
    return [[code(path), shapeOf(schema), meaning], ...rowsOf(schema, `${path}.`)];
  });
}

export const RECEIPT_ROWS = rowsOf(SCHEMAS['receipt.schema.json'], '');

export const JSON_PAGE = page('JSON output', 'src/model/ and schemas/reference/', [
  '## The receipt',
  OPENING,
  table(['Field', 'Value or fields', 'Meaning'], RECEIPT_ROWS),
]);
