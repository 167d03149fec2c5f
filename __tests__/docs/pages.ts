// Reads the project's Markdown as GitHub does.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { marked, type Token } from 'marked';

export const read = (file: string) => readFileSync(file, 'utf8');

export const filesIn = (...paths: string[]): string[] =>
  paths
    .filter((each) => !each.endsWith('node_modules'))
    .flatMap((each) =>
      statSync(each).isDirectory()
        ? filesIn(...readdirSync(each).map((name) => `${each}/${name}`))
        : [each],
    );

export const PAGES = [
  ...readdirSync('.'),
  ...filesIn('docs', 'examples', 'src', '__tests__'),
].filter((file) => file.endsWith('.md'));

export function tokensOf(page: string) {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(read(page)), (token) => void tokens.push(token));
  return tokens;
}

/** Each block of code, with the heading that it stands under. */
export function blocksOf(page: string) {
  let heading = '';
  return tokensOf(page).flatMap((token) => {
    if (token.type === 'heading') heading = token.text;
    return token.type === 'code' ? [{ heading, lang: token.lang, text: token.text as string }] : [];
  });
}
