import type { Environment } from '../../lib/host.js';
import { possibleWords } from '../../lib/shell.js';

const VARIABLE = /\$(?:(\w+)|\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\})/g;

function expand(text: string, env: Environment): string {
  return text.replace(
    VARIABLE,
    (whole, bare?: string, braced?: string, fallback?: string) =>
      env[bare ?? braced ?? ''] || (fallback === undefined ? whole : expand(fallback, env)),
  );
}

/** The words of a command, with its variables filled in. They decide which files a read-back may see. */
export function commandWords(command: string, env: Environment): string[] {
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
