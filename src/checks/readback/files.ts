import { readFileSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import type { Readback } from '../../config/schema.js';
import { cacheRoots, type Environment } from '../../lib/host.js';
import { isBelow, isWithin } from '../../lib/paths.js';
import { possibleWords } from '../../lib/shell.js';
import { decodeText } from '../../lib/text.js';
import { credentialPaths } from '../../sandbox/credentials.js';
import { realPath, realPaths } from '../../sandbox/paths.js';
import type { Copy } from '../../workspace/copy.js';
import type { Launcher } from '../../workspace/launch.js';

const VARIABLE = /\$(?:(\w+)|\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\})/g;

function expand(text: string, env: Environment): string {
  return text.replace(
    VARIABLE,
    (whole, bare?: string, braced?: string, fallback?: string) =>
      env[bare ?? braced ?? ''] || (fallback === undefined ? whole : expand(fallback, env)),
  );
}

/** The words of a command, with its variables filled in. They decide which files a read-back may see. */
function commandWords(command: string, env: Environment): string[] {
  return possibleWords(command, (text) => expand(text, env));
}

/** The absolute path in `/a.db`, `--db=/a.db`, `file:/a.db?mode=ro` or `sqlite:////a.db`. */
export function pathIn(word: string): string | undefined {
  if (word.startsWith('/')) return word;
  return /^(?:[\w-]+=)?(?:(?:file|sqlite3?|jdbc:sqlite):\/*)?(\/[^?]*)/.exec(word)?.[1];
}

export function isDatabaseName(word: string): boolean {
  return /\.(db3?|sqlite3?)(\?|$)/.test(word);
}

/** Whether the command uses the variable with no default for it. */
export function needsVariable(command: string, name: string): boolean {
  return new RegExp(`\\$(${name}\\b|\\{${name}\\})`).test(command);
}

// The sandbox hides the checkout and the host's temp folders. A read-back sees only what it names
// there: with the whole checkout in view, an editable install would load the change's code.

const LARGEST_SCRIPT = 65_536;
const SQLITE_COMPANIONS = ['-wal', '-shm', '-journal'];

/** Never throws, because most words of a command are not valid paths. */
function statOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

/**
 * Lists every word that could name a file: those of the command, those of the base's scripts that
 * it names, and the values of its `pass_env` variables.
 */
export function namedWords(
  { run = '', pass_env }: Readback,
  copy: Copy,
  { host, repository }: Launcher,
): string[] {
  const passed = Object.fromEntries(pass_env.map((name) => [name, host.env[name]]));
  const env = { ...passed, COUNTERCHECK_CHECKOUT: repository.root };
  const words = commandWords(run, env);
  const inScripts = realPaths(words.map((word) => path.resolve(copy.root, word)))
    .filter((file) => isBelow(file, copy.root))
    .filter((file) => statOf(file)?.isFile() && statSync(file).size <= LARGEST_SCRIPT)
    .flatMap((file) => commandWords(decodeText(readFileSync(file)), env));
  // A folder in a variable that the command doesn't mention is a search path, as PYTHONPATH is.
  const values = Object.values(passed).flatMap((value) =>
    value && !statOf(value)?.isDirectory() ? [value] : [],
  );
  return [...new Set([...words, ...inScripts, ...values])];
}

export function readableFiles(
  words: readonly string[],
  writes: readonly string[],
  { host, repository }: Launcher,
): string[] {
  const temps = realPaths(['/tmp', '/var/tmp', '/dev/shm', host.env.RUNNER_TEMP]);
  const offLimits = [
    ...credentialPaths(host).filter((folder) => !temps.includes(folder)),
    ...realPaths(cacheRoots(host)),
  ];
  const mayOpen = (named: string, real: string): boolean =>
    isWithin(real, repository.root) ||
    // A link in the checkout may not lead out of it, because the change controls its target.
    (!isWithin(named, repository.root) &&
      temps.some((folder) => isBelow(real, folder)) &&
      !offLimits.some((folder) => isWithin(real, folder)));
  return words
    .flatMap((word) => pathIn(word) ?? [])
    .flatMap((file) => [file, ...SQLITE_COMPANIONS.map((ending) => file + ending)])
    .flatMap((file) => {
      const real = realPath(file);
      const isPlain = real && (statOf(real)?.isFile() || statOf(real)?.isDirectory());
      return isPlain && mayOpen(path.resolve(file), real) ? [real] : [];
    })
    .filter((file) => !writes.some((folder) => isWithin(file, folder)));
}

/**
 * Finds a named database that is missing or empty. SQLite creates an empty database when it finds
 * none, and an answer from that says nothing about the change.
 */
export function findEmptyDatabase(
  words: readonly string[],
  visible: readonly string[],
  copy: Copy,
  { repository }: Launcher,
): string | undefined {
  const isEmpty = (file: string): boolean => !!statOf(file)?.isFile() && statSync(file).size === 0;
  return words
    .map((word) => pathIn(word) ?? word)
    .find((file) => {
      if (isEmpty(path.resolve(copy.root, file))) return true;
      // A word with a space in it may be a whole inner command.
      if (isBelow(file, repository.root) && !file.includes(' ', repository.root.length)) {
        return !statOf(file);
      }
      // The sandbox's /tmp is the copy's temp folder. Mounting a file there leaves an empty
      // placeholder, which must not be taken for an empty database.
      const isVisible = visible.some((opened) => isWithin(file, opened));
      return !isVisible && isEmpty(path.join(copy.tempDir, file.replace(/^\/tmp\//, '')));
    });
}
