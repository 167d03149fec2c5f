import { writeFileSync } from 'node:fs';
import { FINDINGS_PAGE } from './findings-page.js';
import { SCHEMAS } from './table.js';

for (const [name, schema] of Object.entries(SCHEMAS)) {
  writeFileSync(new URL(name, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
}
writeFileSync(new URL('../docs/findings.md', import.meta.url), FINDINGS_PAGE);
