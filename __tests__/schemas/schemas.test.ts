import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { SCHEMAS } from '../../schemas/table.js';
import { PROJECT } from '../support/folders.js';

const published = (name: string) =>
  JSON.parse(readFileSync(path.join(PROJECT, 'schemas', name), 'utf8'));

test.each(Object.entries(SCHEMAS))('%s is as `npm run schemas` writes it', (name, schema) => {
  expect(published(name)).toEqual(JSON.parse(JSON.stringify(schema)));
});

test('a check needs only a name and a command, and takes no unknown key', () => {
  const check = published('checks.schema.json').properties.check.items;
  expect(check).toMatchObject({ required: ['name', 'run'], additionalProperties: false });
});
