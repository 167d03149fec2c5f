import type { Token } from 'marked';
import { loadParser } from '../lib/parsers.js';

const ANYWHERE = /\/countercheck[ \t]+accept[ \t]+([0-9a-f]{32})\b/gi;
const WHOLE_LINE = new RegExp(`^${ANYWHERE.source}$`, 'i');

/** HTML that quotes, hides or strikes out what it holds, over any number of paragraphs. */
const ASIDE =
  /<!--|-->|<(\/?)(?:blockquote|q|pre|code|tt|samp|kbd|details|del|s|strike)(?=[\s>])/gi;

/** Every digest that follows `/countercheck accept`, even inside a quotation or code. */
export function mentionedDigests(comment: string): string[] {
  return [...comment.matchAll(ANYWHERE)].map(([, digest = '']) => digest.toLowerCase());
}

/** The digests of commands that the writer gave, rather than quoted, showed or hid. */
export function commandedDigests(comment: string): string[] {
  return plainText(comment)
    .split('\n')
    .flatMap((line) => WHOLE_LINE.exec(line.trim())?.[1]?.toLowerCase() ?? []);
}

/** The text of the top-level paragraphs, with a placeholder for all else. */
function plainText(markdown: string): string {
  let depth = 0;
  let isHidden = false;
  const read = (token: Token): string => {
    if (token.type === 'paragraph') return `\n${(token.tokens ?? []).map(read).join('')}\n`;
    if (token.type === 'br') return '\n';
    if (token.type === 'text' && depth === 0 && !isHidden) return token.raw;
    for (const [tag, slash] of token.type === 'html' ? token.raw.matchAll(ASIDE) : []) {
      if (slash === undefined) isHidden = tag === '<!--';
      else if (!isHidden) depth = Math.max(0, depth + (slash ? -1 : 1));
    }
    return '\ufffc';
  };
  return loadParser('marked').Lexer.lex(markdown).map(read).join('');
}
