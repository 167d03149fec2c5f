import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import * as z from 'zod';
import { openJson } from '../../src/action/artifacts.js';
import { readAgentLog } from '../../src/hooks/logs/read.js';
import { openReceipt } from '../../src/receipt/seal.js';
import { openShard } from '../../src/receipt/shard-file.js';

const withDeepField = (fields: string) =>
  Buffer.from(`{${fields},"a":${'['.repeat(200_000)}${']'.repeat(200_000)}}`);

test("a shard's file that is nested too deeply is named, with the remedy", () => {
  const bytes = withDeepField('"schema":"countercheck.shard/v1","keyed":false');
  expect(() => openShard(bytes, '1.json', undefined)).toThrow(
    /^1\.json is nested .* Run that shard again\.$/,
  );
});

test('a receipt that is nested too deeply counts as edited', () => {
  const bytes = withDeepField('"schema":"countercheck.receipt/v1"');
  expect(() => openReceipt(bytes, 'r.json')).toThrow(
    /^r\.json was edited .* is nested .* run `countercheck verify`/,
  );
});

test('an artifact that is nested too deeply is named', () => {
  expect(() => openJson(z.unknown(), withDeepField('"b":1'), 'The artifact x')).toThrow(
    /^The artifact x is nested/,
  );
});

test("an agent's log that is nested too deeply is named, with the remedy", async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'deep-'));
  const file = path.join(folder, 'log.jsonl');
  writeFileSync(file, withDeepField('"type":"result","total_cost_usd":1'));
  await expect(readAgentLog(file, {})).rejects.toThrow(/log\.jsonl is nested .* cost yourself/);
  rmSync(folder, { recursive: true });
});
