import { SCHEMAS } from '../table.js';
import { fieldsOf, isRequired, type Schema, typeOf } from './json-schema.js';
import { code, page, sentence, table } from './markdown.js';

const OPENING = `\`.countercheck/checks.toml\` says what must pass. It is read from the base, so an edit takes effect
once it is committed there. An unknown key is an error. For examples, see
[languages, services and dependencies](../projects.md) and [checks on data](data-checks.md).
Editors can use the JSON Schema, [\`checks.schema.json\`](../../schemas/checks.schema.json), named in a \`#:schema\` comment.

Globs match paths from the repository's root, dot files included. \`tests\` and \`tests/**\` both cover
the folder. \`*\` stays within one folder and \`**\` crosses folders, but a pattern with no slash, such
as \`*.snap\`, matches at any depth.`;

const isTable = ([, schema]: [string, Schema]): boolean => fieldsOf(schema).length > 0;

function defaultOf(parent: Schema, key: string, schema: Schema): string {
  if (isRequired(parent, key)) return 'required';
  const written = JSON.stringify(schema.default ?? []);
  return ['[]', '{}'].includes(written) ? '' : code(written);
}

/** A table of the file's keys, and then a section for each table that it holds. */
function sections(title: string, schema: Schema, path: string[]): string[] {
  const fields = fieldsOf(schema);
  const rows = fields
    .filter((field) => !isTable(field))
    .map(([key, inner]) => [
      code(key),
      typeOf(inner, 'table'),
      defaultOf(schema, key, inner),
      sentence(inner.description ?? ''),
    ]);
  const tables = fields.filter(isTable).flatMap(([key, inner]) => {
    const header = `[${[...path, key].join('.')}]`;
    return sections(code(inner.type === 'array' ? `[${header}]` : header), inner, [...path, key]);
  });
  return [
    `${path.length > 1 ? '###' : '##'} ${title}`,
    sentence(schema.description ?? ''),
    table(['Key', 'Value', 'Default', 'Meaning'], rows),
    ...tables,
  ];
}

export const CHECK_FILE_PAGE = page('The check file', 'src/config/schema.ts', [
  OPENING,
  ...sections('Top level', SCHEMAS['checks.schema.json'], []),
]);
