import { writeFileSync } from 'node:fs';
import { SCHEMAS } from './table.js';

for (const [name, schema] of Object.entries(SCHEMAS)) {
  writeFileSync(new URL(name, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
}
