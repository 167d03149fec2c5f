// The pieces of Markdown that the generated pages share.

export const code = (text: string): string => `\`${text}\``;

/** Makes a sentence of a description that was written for a terminal or an editor. */
export function sentence(description: string): string {
  const text = description.replace(/`[^`]*`|[<*]/g, (found) =>
    found.length > 1 ? found : `\\${found}`,
  );
  // A first word with a hyphen is a name, which keeps its case.
  const capitalised = /^\w+-/.test(text) ? text : text.replace(/^./, (at) => at.toUpperCase());
  return text && capitalised.replace(/\.?$/, '.');
}

/** The columns are not padded, so an edit of one description changes one line. */
export function table(heads: string[], rows: string[][]): string {
  const lines = [heads, heads.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  );
  return ['<!-- prettier-ignore -->', ...lines].join('\n');
}

export function page(title: string, source: string, blocks: string[]): string {
  const notice = `<!-- Written from ${source} by \`npm run schemas\`. Do not edit it here. -->`;
  return `${[`# ${title}`, notice, ...blocks.filter(Boolean)].join('\n\n')}\n`;
}
