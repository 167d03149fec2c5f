import { parse, TomlError } from 'smol-toml';
import { CountercheckError } from '../lib/errors.js';
import { decodeText } from '../lib/text.js';
import { describeIssue, type Problem } from './problems.js';
import { findLine } from './lines.js';
import { type CheckFile, checkFileSchema } from './schema.js';

export const CHECK_FILE_LIMIT = 1024 * 1024;

/** `label` says which copy of the file this is, for errors. */
export function parseCheckFile(bytes: Uint8Array, label: string): CheckFile {
  if (bytes.length > CHECK_FILE_LIMIT) {
    throw invalid(`${label} is larger than 1 MiB. Move long commands into a script beside it.`);
  }
  const source = decodeText(bytes).replace(/\r\n?/g, '\n');
  const document = parseToml(source, label);
  // For one small file, compiling a parser takes zod longer than it saves.
  const parsed = checkFileSchema.safeParse(document, { jitless: true });
  const problems = parsed.success
    ? [...findConflicts(parsed.data), ...findUnlockedGoldens(parsed.data)]
    : parsed.error.issues.map((issue) => describeIssue(issue, document));
  // A misspelt key is also reported as a missing key. Prefer the misspelling, which is the cause.
  const problem = problems.find((candidate) => candidate.unknownKey) ?? problems[0];
  if (parsed.success && !problem) return parsed.data;
  throw invalid(
    `${label}, line ${findLine(source, problem?.path ?? [])}: ${problem?.message ?? ''}`,
  );
}

function parseToml(source: string, label: string): unknown {
  try {
    return parse(source);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = (error.message.split('\n')[0] ?? '').replace('Invalid TOML document: ', '');
    const line = source.split('\n')[error.line - 1] ?? '';
    throw invalid(`${label}, line ${error.line}: not valid TOML (${cause}). ${syntaxRemedy(line)}`);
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
  const names = new Set<string>();
  return (['check', 'forbid', 'coverage', 'readback'] as const).flatMap((table) =>
    file[table].flatMap(({ name }, index) => {
      const repeated = names.has(`${table} ${name}`);
      names.add(`${table} ${name}`);
      const message = `two checks are named "${name}". Give each its own name.`;
      return repeated ? [{ path: [table, index, 'name'], message }] : [];
    }),
  );
}

function findUnlockedGoldens(file: CheckFile): Problem[] {
  const message =
    'with tree = "submitted", "golden" would compare with the change\'s own expected file. Remove "tree".';
  return file.check.flatMap(({ golden, tree }, index) =>
    golden && tree === 'submitted' ? [{ path: ['check', index, 'tree'], message }] : [],
  );
}

function invalid(message: string): CountercheckError {
  return new CountercheckError('invalid_check_file', message);
}
