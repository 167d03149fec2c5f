// Words stay as the project typed them, quotes included, so that they mean the same in a check.

const PIECE = String.raw`'[^']*'|"(?:\\[^]|[^"\\])*"|\$\((?:[^()]|\([^()]*\))*\)|\`[^\`]*\`|\$\{\{.*?\}\}|\\[^]|[^\s;&|()<>'"\\]`;
const WORD = `(?:${PIECE})+`;
const TOKEN = new RegExp(
  String.raw`#.*|(?:&>|\d?>)[>&]? *${WORD}|<+|&&|\|\||[;&|()\n]|${WORD}`,
  'g',
);
const HERE_DOCUMENT = /<<-? *['"]?(\w+)['"]?(.*)\n[^]*?^\s*\1$/gm;
const KEYWORD = /^(if|then|elif|else|do|while|!|\{|\}|time|exec|env)$/;

export interface SimpleCommand {
  readonly words: readonly string[];
  /** It is followed by `|| true`, or the like. */
  readonly mayFail: boolean;
}

/** The simple commands of a shell script, without comments, keywords or redirected output. */
export function simpleCommands(script: string): SimpleCommand[] {
  const text = script.replaceAll('\r\n', '\n').replaceAll('\\\n', '').replace(HERE_DOCUMENT, '$2');
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (/^(&&|\|\||[;&|()\n])$/.test(token)) {
      const mayFail = /^\|\| *(true|:|exit 0)\s*([;)]|$)/m.test(
        text.slice(index, index + 16).split('\n')[0] ?? '',
      );
      if (words.length > 0) commands.push({ words, mayFail });
      words = [];
    } else if (!/^(#|[&\d]?>)/.test(token) && (words.length > 0 || !KEYWORD.test(token))) {
      words.push(token);
    }
  }
  return commands;
}

/** What a word stands for, or null if the shell would expand a part of it. */
export function literalValue(word: string): string | null {
  if (/[$`]/.test(word.replace(/("(?:\\[^]|[^"\\])*")|'[^']*'/g, '$1'))) return null;
  return word.replace(
    /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])/g,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? '',
  );
}

export interface Sifted {
  readonly words: readonly string[];
  readonly dropped: readonly string[];
}

/** Takes out the words that match `bare`, and the flags that match `valued` with their values. */
export function sift(words: readonly string[], bare: RegExp | null, valued?: RegExp): Sifted {
  const isOut = (word: string, at: number): boolean =>
    bare?.test(word) === true ||
    valued?.test(word.replace(/=[^]*/, '')) === true ||
    (!word.startsWith('-') && valued?.test(words[at - 1] ?? '') === true);
  const out = words.filter(isOut);
  return {
    words: words.filter((word, at) => !isOut(word, at)),
    dropped: out.length > 0 ? [out.join(' ')] : [],
  };
}
