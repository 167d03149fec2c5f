import { oneLine, printable, truncate } from '../../lib/text.js';

// Escaping is not enough on GitHub, which finds mentions, references and emoji in the rendered text.
// GitHub leaves only code alone, so any word that it might interpret is set as code.

// A name in backticks or quotes, or with parameters in brackets, is one word though it holds spaces.
const WORD = /\(?(?:`[^`]+`|"[^"]+"|[^\s[]+\[[^\]]+\])[),.:;]*(?= |$)|\S+/g;
const WORD_PARTS = /^(["(]{0,2})(.+?(?:\(\))?)(["),.:;?]{0,3})$/su;
const PLAIN = /^(?:(?!gh-\d)[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*|\d+\.\d+|=)$/iu;
const LIST_NUMBER = /^(\d+)([.)])/;

/** Untrusted text as a code span on one line. */
export function code(text: string, limit = 200): string {
  const content = shortenBacktickRuns(truncate(oneLine(text), limit)) || ' ';
  const ticks = '`'.repeat(longestBacktickRun(content) + 1);
  const padding = content.includes('`') ? ' ' : '';
  return ticks + padding + content + padding + ticks;
}

/** An untrusted sentence: plain words stay as they are, and any other word becomes code. */
export function prose(text: string, limit = 600): string {
  return truncate(oneLine(text), limit)
    .replace(WORD, (word) => {
      // A lone ">" separates the parts of a test's id, and reads better as text than as code.
      if (word === '>') return '&gt;';
      const [, before = '', middle = word, after = ''] = WORD_PARTS.exec(word) ?? [];
      const isPlain = middle.split(' ').every((part) => PLAIN.test(part));
      const inert = isPlain ? middle : code(middle.replace(/^`(.+)`$/, '$1'), limit);
      // A name that is set as code needs no quotes as well.
      const isQuoted = !isPlain && before.endsWith('"') && after.startsWith('"');
      return isQuoted ? before.slice(0, -1) + inert + after.slice(1) : before + inert + after;
    })
    .replace(LIST_NUMBER, '$1\\$2');
}

/** Untrusted lines as a code block. It must start a line, outside any list or quote. */
export function codeBlock(text: string, language: 'text' | 'diff'): string {
  const content = shortenBacktickRuns(printable(text)).trimEnd();
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(content) + 1));
  return `${fence}${language}\n${content}\n${fence}`;
}

/** A folded section. `label` is ours; `subject` is untrusted; `body` is finished Markdown. */
export function fold(label: string, subject: string | null, body: string): string {
  const name =
    subject === null ? '' : ` <code>${escapeHtml(truncate(oneLine(subject), 200))}</code>`;
  return `<details><summary>${label}${name}</summary>\n\n${body}\n\n</details>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Markdown parsers cap the length of a delimiter, so a long run of backticks could close ours. */
function shortenBacktickRuns(text: string): string {
  return text.replace(/`{17,}/g, (run) => `${run.slice(0, 16)}…`);
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
