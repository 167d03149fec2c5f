import type { Environment } from '../../lib/host.js';

const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\;&|<>()`])+/gs;
const PIECE = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)|[^"'\\]+/gs;
const VARIABLE = /\$(?:(\w+)|\{(\w+)(?::?-([^}]*)|:?\?[^}]*)?\})/g;

function expand(text: string, env: Environment): string {
  return text.replace(
    VARIABLE,
    (whole, bare?: string, braced?: string, fallback?: string) =>
      env[bare ?? braced ?? ''] || (fallback === undefined ? whole : expand(fallback, env)),
  );
}

/**
 * Splits a command roughly as a shell would, including the words inside `"$(…)"` and `sh -c '…'`.
 * The words decide which files a read-back may see. The shell-quote package does not fit: it drops
 * the rest of a script after the first comment, and does not expand `${DB:-default}`.
 */
export function commandWords(command: string, env: Environment, depth = 0): string[] {
  return (command.match(WORD) ?? []).flatMap((source) => {
    const word = source.replace(
      PIECE,
      (bare, double?: string, single?: string, escaped?: string) =>
        single ?? escaped ?? expand(double ?? bare, env),
    );
    const inner = depth < 2 && /[\s($]/.test(word) ? commandWords(word, env, depth + 1) : [];
    return [word, ...inner];
  });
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
