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

const REPLAY = [
  ['commits[]', 'One row for each commit that was judged, oldest first.'],
  [
    'commits[].commit, .subject, .agent',
    "Its id, its message's first line, and its agent or null.",
  ],
  ['commits[].verdict', "The receipt's verdict, or `unverified` if the commit could not be run."],
  ['commits[].proof', "The proof's status."],
  ['commits[].receipt_id', 'The id to give to `show`, or null if the commit could not be run.'],
  [
    'commits[].headline, .summary',
    'The words of its row, and the sentence that says what happened.',
  ],
  ['complete', 'False if the replay was interrupted.'],
  ['page', "The path of the report's page, or null."],
].map(([field, meaning]) => [code(field!), meaning!]);

export const JSON_PAGE = page('JSON output', 'src/model/ and schemas/reference/', [
  '## The receipt',
  OPENING,
  table(['Field', 'Value or fields', 'Meaning'], RECEIPT_ROWS),
  '## `replay --json`',
  table(['Field', 'Meaning'], REPLAY),
]);
