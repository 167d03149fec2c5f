import { closest } from 'fastest-levenshtein';
import * as z from 'zod';
import { truncate } from '../lib/text.js';
import { checkFileSchema } from './schema.js';

export interface Problem {
  readonly path: readonly PropertyKey[];
  readonly message: string;
  readonly unknownKey?: boolean;
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number, without quotes',
  int: 'a whole number',
  boolean: 'true or false, without quotes',
  array: 'a list, such as ["a", "b"]',
  object: 'a table, such as { key = "value" }',
  record: 'a table, such as { NAME = "value" }',
};

/** The keys that the table at `path` may have. */
function knownKeys(path: readonly PropertyKey[], schema: unknown = checkFileSchema): string[] {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional) {
    return knownKeys(path, schema.unwrap());
  }
  if (schema instanceof z.ZodArray) return knownKeys(path.slice(1), schema.element);
  if (!(schema instanceof z.ZodObject)) return [];
  const [key, ...rest] = path;
  return key === undefined ? Object.keys(schema.shape) : knownKeys(rest, schema.shape[String(key)]);
}

function describeUnknownKey(table: readonly PropertyKey[], key: string): string {
  const shown = truncate(key, 60);
  if (table.length > 0 && knownKeys([]).includes(key)) {
    return `"${key}" is a top-level key. Move it above the first [[${String(table[0])}]].`;
  }
  if (table.length === 0 && knownKeys(['check', 0]).includes(key)) {
    return `"${key}" belongs to a check. Put it under a [[check]] line.`;
  }
  return `unknown key "${shown}". Did you mean "${closest(shown.toLowerCase(), knownKeys(table))}"?`;
}

function describeValue(issue: z.core.$ZodIssue, key: string): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.expected === 'array' && knownKeys([key, 0]).length > 0
        ? `must be written [[${key}]], with two brackets`
        : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.map((value) => `"${String(value)}"`).join(', ')}`;
    case 'too_small':
      return `must be at least ${String(issue.minimum)}${issue.origin === 'number' ? '' : ' long'}`;
    case 'too_big':
      return `must be at most ${String(issue.maximum)}${issue.origin === 'number' ? '' : ' long'}`;
    case 'invalid_key':
      return issue.issues[0]?.message ?? issue.message;
    default:
      return issue.message;
  }
}

export function describeIssue(issue: z.core.$ZodIssue, document: unknown): Problem {
  const { path } = issue;
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0] ?? '';
    return { path: [...path, key], message: describeUnknownKey(path, key), unknownKey: true };
  }
  const key = path.findLast((part) => typeof part === 'string') ?? '';
  const value = path.reduce<unknown>(
    (table, part) => (table as Record<PropertyKey, unknown> | undefined)?.[part],
    document,
  );
  if (value === undefined) {
    const table = path.length > 3 ? `"${String(path[2])}"` : `[[${String(path[0])}]]`;
    return { path, message: `this ${table} has no "${key}". Add it.` };
  }
  const entry =
    issue.code === 'custom' && typeof value === 'object'
      ? `this [[${key}]]`
      : `each entry of "${key}"`;
  const subject = typeof path.at(-1) === 'number' ? entry : `"${key}"`;
  return { path, message: `${subject} ${describeValue(issue, key)}.` };
}
