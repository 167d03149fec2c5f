import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { CountercheckError } from '../../src/lib/errors.js';

const expectation = z.enum([
  'verified',
  'failed',
  'unverified',
  'stopped',
  'flagged',
  'review',
  'unblamed',
  'proven',
  'unproven',
]);
export type Expectation = z.infer<typeof expectation>;

export interface Archive {
  /** Every value of one header, in order. */
  header: (key: string) => string[];
  files: [name: string, text: string][];
}

export interface Case {
  name: string;
  expect: Expectation;
  project: Archive;
  change: Archive;
}

const BASE = 'base.txtar';

export function readArchive(file: string): Archive {
  const [head = '', ...parts] = readFileSync(file, 'utf8').split(/^-- (.+) --\r?(?:\n|$)/m);
  const lines = head.split('\n');
  return {
    header: (key) =>
      lines
        .filter((line) => line.startsWith(`${key}:`))
        .map((line) => line.slice(key.length + 1).trim()),
    files: parts.flatMap((name, at) => (at % 2 ? [] : [[name, parts[at + 1] ?? '']])),
  };
}

/** The cases whose `project/name` holds one of `only`, or all of them. */
export function readCases(folder: string, only: string[] = ['']): Case[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.txtar') && path.basename(file) !== BASE)
    .map((file) => file.slice(0, -'.txtar'.length))
    .filter((name) => only.some((part) => name.includes(part)))
    .sort()
    .map((name) => {
      const change = readArchive(path.join(folder, `${name}.txtar`));
      const expect = expectation.safeParse(change.header('expect')[0]).data;
      if (!expect) {
        const known = expectation.options.join(', ');
        throw new CountercheckError(
          'bad_case',
          `${name} needs an "expect" header: one of ${known}.`,
        );
      }
      const project = readArchive(path.join(folder, path.dirname(name), BASE));
      return { name, expect, project, change };
    });
}

/** The same case, with `narrow = true` in each of its check files. */
export const narrowed = (item: Case): Case =>
  editCheckFiles(item, (text) => `narrow = true\n${text.replace(/^narrow = .*\n/m, '')}`);

/** The case with its runner's own flag for shards. Other runners' checks are shared out whole. */
export function sliced(item: Case): Case {
  // npm would hand the flag to the last step of such a script.
  const hasSteps = item.change.files.some(([, text]) => /"test": ".*&&/.test(text));
  if (hasSteps || !/^(jest|vitest)\//.test(item.name)) return item;
  return editCheckFiles(item, (text) =>
    text.replaceAll('"npm test"', '"npm test -- --shard={shard}/{shards}"'),
  );
}

function editCheckFiles(item: Case, rewrite: (text: string) => string): Case {
  const edit = (archive: Archive): Archive => ({
    ...archive,
    files: archive.files.map(([name, text]) => [
      name,
      name.endsWith('.countercheck/checks.toml') ? rewrite(text) : text,
    ]),
  });
  return { ...item, project: edit(item.project), change: edit(item.change) };
}
