/** Output holds text from repositories under test, which must not steer the terminal. */
export function print(text = '', indent = 0): void {
  const safe = text.replace(/(?![\n\t])\p{Cc}/gu, '?');
  console.log(safe.replace(/^(?=.)/gm, ' '.repeat(indent)));
}

/** A Markdown table that also lines up in a terminal. */
export function printTable([head = [], ...body]: string[][]): void {
  const widths = head.map((_, at) =>
    Math.max(3, ...[head, ...body].map((row) => row[at]?.length ?? 0)),
  );
  for (const row of [head, widths.map((width) => '-'.repeat(width)), ...body]) {
    print(`| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`);
  }
}
