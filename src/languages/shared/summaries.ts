// Whatever hides the observers from a runner, the runner still prints its closing lines.
import { stripVTControlCharacters } from 'node:util';
import { RUNNERS } from '../table.js';

/** What a task runner puts before each line of a task: `web:test: `, `[0] ` or `web | `. */
const LABEL = String.raw`(\S{1,99}( \S{1,99})?: |\[\S{1,99}\] |\S{1,99} +\| )?`;
/** A summary may be split between two chunks. */
const OVERLAP_BYTES = 1000;

const SUMMARIES = RUNNERS.filter(({ reportsAs }) => !reportsAs).map(({ name, summary }) => ({
  name,
  pattern: new RegExp(String.raw`\n${summary.source}\n`.replace(/\\n(?!$)/g, `$&${LABEL}`)),
}));

/** Collects the names of the runners whose summary is in a command's output. */
export function watchSummaries(): {
  found: ReadonlySet<string>;
  onOutput: (chunk: Buffer) => void;
} {
  const found = new Set<string>();
  let recent = Buffer.from('\n');
  return {
    found,
    onOutput(chunk) {
      recent = Buffer.concat([recent.subarray(-OVERLAP_BYTES), chunk]);
      const text = stripVTControlCharacters(recent.toString()).replaceAll('\r\n', '\n');
      for (const { name, pattern } of SUMMARIES) if (pattern.test(text)) found.add(name);
    },
  };
}
