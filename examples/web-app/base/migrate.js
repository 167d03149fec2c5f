import { readdirSync, readFileSync } from 'node:fs';
import pg from 'pg';

const database = new pg.Pool();
for (const name of readdirSync('migrations').sort()) {
  await database.query(readFileSync(`migrations/${name}`, 'utf8'));
}
await database.end();
