// A rough reading of shell text: enough to find the programs that it starts, never to run it.

const PREFIXES =
  /^(\w+=.*|exec|env|time|nice|command|if|then|else|do|!|\{|cross-env|dotenv|npx|pnpx|bunx|xvfb-run|timeout|\d+[smh]?|-.*)$/;
const INTERPRETERS =
  /^((ba|z|da)?sh|source|\.|python[\d.]*|node|tsx|ts-node|bun|uv|poetry|run|coverage)$/;
const STARTS_NOTHING = /^(echo|printf|grep|which|type|cat|sed)\s|\s(install|add)(\s|$)/;

/** The simple commands of a script, without comments, quotes or redirections. */
export function splitCommands(script: string): string[] {
  return script
    .replace(/\\\r?\n/g, ' ')
    .replace(/(^|\s)#.*/g, '')
    .replace(/\$\((dirname|pwd|git rev-parse)[^()\n]*\)/g, '$HERE')
    .replace(/["'\\]/g, '')
    .split(/[\r\n;&|()`]+/)
    .map((command) => command.trim().replace(/^[@+-]+(?=[\w.$])/, ''))
    .filter((command) => command !== '');
}

/** Whether a command only prints, searches or installs, whatever programs it names. */
export function startsNothing(command: string): boolean {
  return command.length >= 4000 || STARTS_NOTHING.test(command);
}

export function wordsOf(command: string): string[] {
  return command.split(/\s+/);
}

/** The program or script that a command executes, past variables, launchers and interpreters. */
export function executedWord(command: string): string | undefined {
  return wordsOf(command).find(
    (word) => !PREFIXES.test(word) && !INTERPRETERS.test(word.replace(/^.*bin\//, '')),
  );
}

/** The values of flags, written `--flag value` or `--flag=value`. */
export function flagValues(command: string, flags: RegExp): string[] {
  const words = command.split(/[\s=]+/);
  return words.filter((_, at) => flags.test(words[at - 1] ?? ''));
}

/** Sets Composer's scripts apart from those of a package.json beside them. */
export const COMPOSER = 'composer ';

/** The words that may name scripts of a package.json or composer.json, if the command runs such scripts. */
export function scriptNames(command: string): string[] {
  const composed = /(?:^|[\s/])composer(?:\.phar)?\s+(?:(?:-\S+|run|run-script)\s+)*(\w\S*)/.exec(
    command,
  );
  if (composed) return [COMPOSER + (composed[1] ?? '')];
  const [, rest] =
    /(?:^|[\s/])(?:npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all2?|concurrently|node\s+--run)\s+(.*)/.exec(
      command,
    ) ?? [];
  return wordsOf(rest ?? '')
    .filter((word) => /^\w/.test(word))
    .map((word) =>
      word === 't' || word === 'tst' ? 'test' : word.replace(/^(npm|pnpm|yarn):/, ''),
    );
}
