// Reads shell text well enough to find the programs that it starts, and never to run it. The
// shell-quote package does not fit: it drops the rest of a script after the first comment.

/** The source of a pattern for one string in quotes. */
export const QUOTED = String.raw`'[^']*'|"(?:\\[^]|[^"\\])*"`;
/** A workflow's `${{ … }}` counts too, since it stands for a part of one word. */
const SUBSTITUTION = String.raw`\$\((?:[^()]|\([^()]*\))*\)|\`[^\`]*\`|\$\{\{.{0,500}?\}\}`;
const WORD = String.raw`(?:${QUOTED}|${SUBSTITUTION}|\\[^]|[^\s;&|()<>'"\\])+`;
const PLAIN_WORD = new RegExp(String.raw`(?:${QUOTED}|\\[^]|[^\s;&|()<>'"\\\`])+`, 'g');
const WORD_PIECE = new RegExp(String.raw`${QUOTED}|\\[^]|[^'"\\]+`, 'g');
const TOKEN = String.raw`#.*|<<-? *\\?['"]?([A-Za-z_]\w*)['"]?|(?:&>|\d?>)[>&]? *${WORD}|<+|&&|\|\||[;&|()\n]|${WORD}`;
const OPERATOR = /^(&&|\|\||[;&|()\n])$/;
const KEYWORD = /^(if|then|elif|else|do|while|!|\{|\}|time|exec|env)$/;
const EMPTY_DOCUMENT = "<<''";

/** Quotes a word for a POSIX shell, unless it needs no quotes. */
export function shellWord(word: string): string {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The words, redirections and operators of a script as they are typed, each with the space before
 * it. Comments are left out, and each here-document is emptied.
 */
function tokensOf(script: string): { space: string; token: string }[] {
  const text = `${script.replaceAll('\r\n', '\n').replaceAll('\\\n', '')}\n`;
  const pattern = new RegExp(TOKEN, 'g');
  const tokens = [];
  const delimiters: string[] = [];
  for (let end = 0, found; (found = pattern.exec(text)); end = pattern.lastIndex) {
    const [token, delimiter] = found;
    if (token.startsWith('#')) continue;
    tokens.push({ space: text.slice(end, found.index), token: delimiter ? EMPTY_DOCUMENT : token });
    if (delimiter) delimiters.push(delimiter);
    for (const name of token === '\n' ? delimiters.splice(0) : []) {
      const lastLine = new RegExp(`^[ \\t]*${name}\\n|(?![^])`, 'gm');
      lastLine.lastIndex = pattern.lastIndex;
      lastLine.test(text);
      pattern.lastIndex = lastLine.lastIndex;
    }
  }
  return tokens;
}

/** The parts of a script between these operators. One in a string or a substitution does not count. */
export function splitAt(script: string, ...operators: string[]): string[] {
  const parts = [''];
  for (const { space, token } of tokensOf(script).slice(0, -1)) {
    parts.push(operators.includes(token) ? '' : `${parts.pop() ?? ''}${space}${token}`);
  }
  return parts.map((part) => part.trim());
}

interface SimpleCommand {
  /** As they are typed, quotes included, so that they mean the same in another script. */
  readonly words: readonly string[];
  /** It is followed by `|| true`, or the like. */
  readonly mayFail: boolean;
  /** A number for each pair of brackets around it, the outermost first. */
  readonly subshells: readonly number[];
}

/** The simple commands of a script, without keywords or redirected output. */
export function simpleCommands(script: string): SimpleCommand[] {
  const tokens = tokensOf(script).map(({ token }) => token);
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  let subshells: number[] = [];
  for (const [at, token] of tokens.entries()) {
    if (OPERATOR.test(token)) {
      const mayFail = /^\|\| (true|:|exit 0) [;)\n]/.test(tokens.slice(at, at + 4).join(' '));
      if (words.length > 0) commands.push({ words, mayFail, subshells });
      if (token === '(') subshells = [...subshells, at];
      if (token === ')') subshells = subshells.slice(0, -1);
      words = [];
    } else if (!/^([&\d]?>|<<')/.test(token) && (words.length > 0 || !KEYWORD.test(token))) {
      words.push(token);
    }
  }
  return commands;
}

/**
 * Every command that a script may run, without its quotes. Any string, substitution or
 * here-document may be handed to a shell, so their text counts as commands too.
 */
export function possibleCommands(script: string): string[] {
  return script
    .replace(/\\\r?\n/g, ' ')
    .replace(/(^|\s)#.*/g, '')
    .replace(/\$\((dirname|pwd|git rev-parse)[^()\n]*\)/g, '$HERE')
    .replace(/["'\\]/g, '')
    .split(/[\r\n;&|()`]+/)
    .map((command) => command.trim().replace(/^[@+-]+(?=[\w.$])/, ''))
    .filter((command) => command !== '');
}

/** The words of a command that has no quotes. */
export function wordsOf(command: string): string[] {
  return command.split(/\s+/);
}

/** The values of flags, written `--flag value` or `--flag=value`. */
export function flagValues(command: string, flags: RegExp): string[] {
  const words = command.split(/[\s=]+/);
  return words.filter((_, at) => flags.test(words[at - 1] ?? ''));
}

/** A word without its quotes. `expand` is given each piece in which a shell would fill in variables. */
function unquote(word: string, expand = (text: string): string => text): string {
  return word.replace(WORD_PIECE, (piece) => {
    if (piece.startsWith("'")) return piece.slice(1, -1);
    if (piece.startsWith('\\')) return piece.slice(1);
    return expand(piece.startsWith('"') ? piece.slice(1, -1).replace(/\\(["\\])/g, '$1') : piece);
  });
}

/** What a word stands for, or null if the shell would expand a part of it. */
export function literalValue(word: string): string | null {
  const expanded = word.replace(WORD_PIECE, (piece) => (piece.startsWith("'") ? '' : piece));
  return /[$`]/.test(expanded) ? null : unquote(word);
}

/** Every word of a text, unquoted, with the words inside `"$(…)"` and `sh -c '…'`. */
export function possibleWords(text: string, expand: (text: string) => string, depth = 0): string[] {
  return (text.match(PLAIN_WORD) ?? []).flatMap((typed) => {
    const word = unquote(typed, expand);
    const inner = depth < 2 && /[\s($]/.test(word) ? possibleWords(word, expand, depth + 1) : [];
    return [word, ...inner];
  });
}

/** Whether a file is a shell script, by its name or its first line. */
export function isShellScript(path: string, text: string): boolean {
  return /\.(ba|z)?sh$/.test(path) || /^#!.*\b(ba|z|da)?sh\b/.test(text);
}

const BUILT_IN =
  /^(cd|export|set|unset|exit|exec|eval|source|command|type|trap|umask|ulimit|wait|read|shopt|time|true|false|test|echo|printf)$/;

/**
 * The programs that a command surely looks for on PATH. Where it branches, defines a function or
 * changes PATH, nothing more is sure.
 */
export function neededPrograms(command: string): string[] {
  const programs: string[] = [];
  for (const typed of splitAt(command, '&&', ';', '\n')) {
    const step = typed.replace(new RegExp(QUOTED, 'g'), '$');
    const word = wordsOf(step).find((part) => !/^\w+=/.test(part)) ?? '';
    if (/PATH=|<<|[(`]/.test(step) || /^(if|for|while|until|case|source|function|[.{])$/.test(word))
      break;
    if (!step.includes('||') && /^\w[\w.+-]*$/.test(word) && !BUILT_IN.test(word))
      programs.push(word);
  }
  return programs;
}
