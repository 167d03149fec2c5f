import { closest } from 'fastest-levenshtein';
import { parse, TomlError } from 'smol-toml';
import type { AST } from 'toml-eslint-parser';
import * as z from 'zod';
import { invalidCheckFile } from '../lib/errors.js';
import { loadParser } from '../lib/parsers.js';
import { decodeText, truncate } from '../lib/text.js';
import { valueAt } from './hook-settings.js';
import { type CheckFile, checkFileSchema } from './schema.js';

type KeyPath = readonly PropertyKey[];
type Located = readonly [path: KeyPath, line: number];

function* locateValue(value: AST.TOMLContentNode, path: KeyPath): Generator<Located> {
  if (value.type === 'TOMLInlineTable') yield* locatePairs(value.body, path);
  if (value.type !== 'TOMLArray') return;
  for (const [index, element] of value.elements.entries()) {
    yield [[...path, index], element.loc.start.line];
    yield* locateValue(element, [...path, index]);
  }
}

function* locatePairs(
  body: readonly (AST.TOMLKeyValue | AST.TOMLTable)[],
  parent: KeyPath,
): Generator<Located> {
  const { getStaticTOMLValue } = loadParser('toml-eslint-parser');
  for (const node of body) {
    const isTable = node.type === 'TOMLTable';
    const path = isTable ? node.resolvedKey : [...parent, ...getStaticTOMLValue(node.key)];
    yield [path, node.loc.start.line];
    yield* isTable ? locatePairs(node.body, path) : locateValue(node.value, path);
  }
}

/** The line of a key, or of the nearest table that should hold it. smol-toml keeps no positions. */
function findLine(source: string, path: KeyPath): number {
  const { parseTOML } = loadParser('toml-eslint-parser');
  let best = { depth: 0, line: 1 };
  try {
    const { body } = parseTOML(source, { tomlVersion: '1.1' }).body[0];
    for (const [found, line] of locatePairs(body, [])) {
      const differs = path.findIndex((key, index) => found[index] !== key);
      const depth = differs === -1 ? path.length : differs;
      if (depth > best.depth) best = { depth, line };
    }
  } catch {
    // The two parsers may differ on a rare form; the problem is still worth reporting.
  }
  return best.line;
}

interface Problem {
  readonly path: KeyPath;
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
function knownKeys(path: KeyPath, schema: unknown = checkFileSchema): string[] {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional) {
    return knownKeys(path, schema.unwrap());
  }
  if (schema instanceof z.ZodArray) return knownKeys(path.slice(1), schema.element);
  if (!(schema instanceof z.ZodObject)) return [];
  const [key, ...rest] = path;
  return key === undefined ? Object.keys(schema.shape) : knownKeys(rest, schema.shape[String(key)]);
}

function describeUnknownKey(table: KeyPath, key: string): string {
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

function describeIssue(issue: z.core.$ZodIssue, document: unknown): Problem {
  const { path } = issue;
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0] ?? '';
    return { path: [...path, key], message: describeUnknownKey(path, key), unknownKey: true };
  }
  const key = path.findLast((part) => typeof part === 'string') ?? '';
  const value = valueAt(document, path);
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

export const CHECK_FILE_LIMIT = 1024 * 1024;

/** `label` says which copy of the file this is, for errors. */
export function parseCheckFile(bytes: Uint8Array, label: string): CheckFile {
  if (bytes.length > CHECK_FILE_LIMIT) {
    throw invalidCheckFile(
      `${label} is larger than 1 MiB. Move long commands into a script beside it.`,
    );
  }
  const source = decodeText(bytes).replace(/\r\n?/g, '\n');
  const document = parseToml(source, label);
  // For one small file, compiling a parser takes zod longer than it saves.
  const parsed = checkFileSchema.safeParse(document, { jitless: true });
  const problems = parsed.success
    ? findConflicts(parsed.data)
    : parsed.error.issues.map((issue) => describeIssue(issue, document));
  // A misspelt key is also reported as a missing key. Prefer the misspelling, which is the cause.
  const problem = problems.find((candidate) => candidate.unknownKey) ?? problems[0];
  if (parsed.success && !problem) return withServices(parsed.data);
  const line = findLine(source, problem?.path ?? []);
  throw invalidCheckFile(`${label}, line ${line}: ${problem?.message ?? ''}`);
}

function withServices(file: CheckFile): CheckFile {
  const { service: services } = file;
  if (services.length === 0) return file;
  return { ...file, check: file.check.map((check) => ({ ...check, services })) };
}

function parseToml(source: string, label: string): unknown {
  try {
    return parse(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = (error.message.split('\n')[0] ?? '').replace('Invalid TOML document: ', '');
    const line = source.split('\n')[error.line - 1] ?? '';
    throw invalidCheckFile(
      `${label}, line ${error.line}: not valid TOML (${cause}). ${syntaxRemedy(line)}`,
    );
  }
}

function syntaxRemedy(line: string): string {
  if (/[“”‘’]/.test(line)) return 'Replace the curly quotes with straight ones.';
  if (/[^\S\t ]/.test(line)) return 'Replace the non-breaking spaces with plain ones.';
  if (line.includes('\0')) return 'Save the file as UTF-8.';
  if (line.includes('\\')) return "Put text that holds a backslash in 'single quotes'.";
  return 'Correct that line: text goes in quotes, and each key stands once in its table.';
}

function findConflicts(file: CheckFile): Problem[] {
  const problems: Problem[] = [];
  for (const table of ['check', 'forbid', 'coverage', 'readback'] as const) {
    const names = file[table].map(({ name }) => name);
    const at = names.findIndex((name, index) => names.indexOf(name) < index);
    const message = `two checks are named "${names[at] ?? ''}". Give each its own name.`;
    if (at >= 0) problems.push({ path: [table, at, 'name'], message });
  }
  const at = file.check.findIndex(({ golden, tree }) => golden && tree === 'submitted');
  const message =
    'with tree = "submitted", "golden" would compare with the change\'s own expected file. Remove "tree".';
  return at < 0 ? problems : [...problems, { path: ['check', at, 'tree'], message }];
}
