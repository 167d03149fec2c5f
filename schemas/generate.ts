// `npm run schemas`: writes the JSON Schemas and the generated pages of the reference.
import { writeFileSync } from 'node:fs';
import { REFERENCE } from './reference/pages.js';
import { SCHEMAS } from './table.js';

for (const [name, schema] of Object.entries(SCHEMAS)) {
  writeFileSync(new URL(name, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
}
for (const [name, page] of Object.entries(REFERENCE)) {
  writeFileSync(new URL(`../docs/reference/${name}`, import.meta.url), page);
}
