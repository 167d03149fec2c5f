/**
 * Reduces Markdown, such as a pull request's body, to the lines that its author wrote as prose.
 * Quotations, comments, struck-out text and whatever a platform or a bot added are left out.
 */
import type { MarkedToken, Token, Tokens } from 'marked';
import { loadParser } from './parsers.js';

export interface ProseLine {
  /** Plain text, except that code spans keep their backticks. */
  readonly text: string;
  readonly kind: 'text' | 'heading' | 'item' | 'ticked' | 'unticked' | 'row' | 'code';
  /** The headings and labels that it stands under, outermost first. */
  readonly headings: readonly string[];
}

// The lexer takes quadratic time on some input and recurses on nesting, so it only gets bounded text.
// No body on GitHub is longer than this.
const LONGEST_TEXT = 65_536;
const PIECE_OF_LINE = /\S.{0,600}(?=\s|$)|\S.{0,600}/g;
const DEEP_NESTING = /^((?:[ \t]{0,40}(?:>|[-*+] |\d{1,9}[.)] )){6})(?:[-*+>\d.) \t])+/gm;

/** Bots put their summaries between two comments. */
const BOT_SUMMARY =
  /<!--[^>]{0,40}(?:auto-generated|\bstart\b|\bbegin\b|_hidden|_summary)[^>]{0,80}-->[^]*?<!--[^>]{0,40}(?:\bend\b|_end|_hidden|_summary)[^>]{0,80}-->/gi;
const COMMENT = /<!--[^]*?(?:-->|$)/g;
/** All that follows one of these lines is the platform's, or the text of the task. */
const FOOTER =
  /^(?:💡 You can make Copilot|💬 Share your feedback|Thanks for assigning this issue|Original issue description:|#+ \W*PR Type)/im;
const FOREIGN_HEADING =
  /^\W*(?:(?:original|user) (?:prompt|task|issue|request)|prompt\W*$|task\W*$|summary by |acceptance|instructions)/i;
const LABEL = /^[^.:`]{1,40}:$/;
// A label such as "Testing:" ranks below every heading, and a folded section ranks above a label.
const DEPTH = { folded: 7, label: 8 };

export function proseOf(markdown: string): ProseLine[] {
  // The parser is slow to load, and most runs have no claim.
  if (markdown === '') return [];
  const half = LONGEST_TEXT / 2;
  const isTooLong = markdown.length > LONGEST_TEXT;
  const parts = isTooLong ? [markdown.slice(0, half), markdown.slice(-half)] : [markdown];
  return parts.flatMap((part) => {
    const text = part.replace(/\r\n?/g, '\n').replace(BOT_SUMMARY, '\n').replace(COMMENT, ' ');
    const outline = new Outline();
    outline.read(blocksOf(text.slice(0, FOOTER.exec(text)?.index).replace(DEEP_NESTING, '$1')));
    return outline.lines;
  });
}

function blocksOf(markdown: string): Token[] {
  const { Lexer } = loadParser('marked');
  return new Lexer().blockTokens(markdown);
}

/** Collects lines, and keeps track of the headings above them. */
class Outline {
  readonly lines: ProseLine[] = [];
  private open: { depth: number; title: string }[] = [];

  read(blocks: readonly Token[], kind: ProseLine['kind'] = 'text'): void {
    for (const block of blocks as MarkedToken[]) {
      if (block.type === 'space') continue;
      const label = this.open.find(({ depth }) => depth === DEPTH.label);
      const before = this.lines.length;
      this.readBlock(block, kind);
      // A label covers the rest of its paragraph and one more block.
      const isUsed = this.lines.length === before || this.lines.at(-1)?.kind !== 'heading';
      if (kind === 'text' && label && this.open.at(-1) === label && isUsed) this.close(DEPTH.label);
    }
  }

  private readBlock(block: MarkedToken, kind: ProseLine['kind']): void {
    if (block.type === 'heading') this.enter(block.depth, plain(block.text.slice(0, 200)));
    else if (block.type === 'paragraph' || block.type === 'text') this.readText(block.text, kind);
    else if (block.type === 'html') this.readHtml(block.text);
    else if (block.type === 'table') for (const row of rowsOf(block)) this.add(row, 'row');
    else if (block.type === 'code')
      for (const line of block.text.split('\n')) this.add(line, 'code');
    else if (block.type === 'list')
      for (const item of block.items) this.read(item.tokens, kindOf(item));
    else if (block.type === 'blockquote' && isOwnAlert(block.text)) this.read(block.tokens, 'item');
  }

  private readText(text: string, kind: ProseLine['kind']): void {
    for (const piece of text.match(PIECE_OF_LINE) ?? []) {
      const line = plain(piece).trim();
      const isLabel = LABEL.test(line) || /^\*\*[^*.]{1,40}\*\*$/.test(piece.trim());
      if (isLabel && kind === 'text') this.enter(DEPTH.label, line);
      else this.add(line, kind);
    }
  }

  private readHtml(html: string): void {
    for (const part of html.split(/(<summary>.{0,200}?<\/summary>|<\/details>)/)) {
      const text = part.replace(/<[^<>]{0,500}>/g, ' ').trim();
      if (part === '</details>') this.close(DEPTH.folded);
      else if (part.startsWith('<summary>')) this.enter(DEPTH.folded, text);
      else this.readText(text.replace(/^ *>.*/gm, ''), 'item');
    }
  }

  private enter(depth: number, title: string): void {
    this.close(depth);
    this.open.push({ depth, title });
    this.add(title, 'heading');
  }

  private close(depth: number): void {
    this.open = this.open.filter((heading) => heading.depth < depth);
  }

  private add(text: string, kind: ProseLine['kind']): void {
    const headings = this.open.map(({ title }) => title);
    if (text === '' || headings.some((title) => FOREIGN_HEADING.test(title))) return;
    this.lines.push({ text: text.slice(0, 1000), kind, headings });
  }
}

function kindOf({ task, checked }: Tokens.ListItem): ProseLine['kind'] {
  if (!task) return 'item';
  return checked ? 'ticked' : 'unticked';
}

/** An alert is written like a quotation, but is the author's own, unless it is Copilot's firewall notice. */
function isOwnAlert(quoted: string): boolean {
  return /^\[!\w+\]/.test(quoted) && !/firewall/i.test(quoted);
}

/** Each row as one line. A number takes its column's title, as in "unit: 84 Passed, 0 Failed". */
function rowsOf({ header, rows }: Tokens.Table): string[] {
  const titles = header.slice(0, 10).map(({ text }) => text.slice(0, 30));
  return rows.map((row) => {
    const [name = '', ...cells] = titles.flatMap((title, column) => {
      const cell = plain(row[column]?.text.slice(0, 200) ?? '');
      if (/^\W*before/i.test(title)) return [];
      return column > 0 && /^\d+$/.test(cell) ? `${cell} ${title}` : cell;
    });
    return `${name}: ${cells.join(', ')}`;
  });
}

function plain(markdown: string): string {
  const textOf = (token: Token): string => {
    const inline = token as MarkedToken;
    if (inline.type === 'codespan') return `\`${inline.text.replaceAll('`', '')}\``;
    if (inline.type === 'html' || inline.type === 'image' || inline.type === 'del') return ' ';
    if (inline.type === 'link' && inline.raw === inline.text) return ' ';
    const { tokens } = token as Tokens.Generic;
    if (tokens) return tokens.map(textOf).join('');
    return 'text' in inline ? inline.text : ' ';
  };
  return loadParser('marked').Lexer.lexInline(markdown).map(textOf).join('');
}
