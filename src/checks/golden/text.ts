import { diffArrays } from 'diff';
import { decode } from './decode.js';
import {
  commonPrefixLength,
  contrast,
  type Difference,
  type Mask,
  MOST_SHOWN,
  quote,
} from './difference.js';

// Diffing is quadratic, so it sees only this many lines from the first that differs.
const WINDOW = 500;

function* differingLines(expected: string, output: string, mask: Mask): Generator<string> {
  const shared = expected.slice(0, commonPrefixLength(expected, output));
  const start = shared.lastIndexOf('\n') + 1;
  const first = shared.split('\n').length;
  const linesOf = (text: string): string[] =>
    start === text.length ? [] : text.slice(start).replace(/\n$/, '').split('\n', WINDOW);
  const [wanted, got] = [linesOf(expected), linesOf(output)];
  const parts = diffArrays(wanted, got);
  let [inExpected, inOutput] = [first, first];
  for (let part = parts.shift(); part; part = parts.shift()) {
    if (!part.added && !part.removed) {
      inExpected += part.count;
      inOutput += part.count;
      // Near the window's edge, a line's partner may lie outside it.
      if (Math.max(inExpected, inOutput) - first > WINDOW / 2 && wanted.length === WINDOW) return;
      continue;
    }
    const removed = part.removed ? part.value : [];
    const added = (part.added ? part : parts[0]?.added ? parts.shift() : undefined)?.value ?? [];
    for (let at = 0; at < Math.max(removed.length, added.length); at++) {
      const [old, now] = [removed[at], added[at]];
      if (now === undefined)
        yield `expected line ${inExpected + at} is missing: ${quote(old ?? '', mask)}`;
      else if (old === undefined)
        yield `line ${inOutput + at} is not expected: ${quote(now, mask)}`;
      else yield `line ${inOutput + at}: ${contrast(old, now, mask)}`;
    }
    inExpected += removed.length;
    inOutput += added.length;
  }
}

/** Compares two files whose bytes differ. Only line endings and the Unicode encoding may vary. */
export function compareText(
  expectedBytes: Uint8Array,
  outputBytes: Uint8Array,
  mask: Mask,
): Difference | null {
  const [expected, output] = [decode(expectedBytes, 'expected'), decode(outputBytes, 'output')];
  if (expected.isBinary || output.isBinary) {
    const which = expected.isBinary ? 'expected file' : 'output';
    const summary = `the ${which} is binary, or UTF-16 with no byte-order mark, so bytes must match`;
    return { summary, details: [] };
  }
  const isSameKindOfEncoding = expected.isUnicode === output.isUnicode;
  if (isSameKindOfEncoding && expected.text === output.text) return null;
  const lines = [...differingLines(expected.text, output.text, mask)];
  const details = lines.slice(0, MOST_SHOWN);
  if (expected.text && output.text && expected.text.endsWith('\n') !== output.text.endsWith('\n')) {
    const which = output.text.endsWith('\n') ? 'output' : 'expected file';
    details.push(`only the ${which} ends with a line break`);
  }
  if (!isSameKindOfEncoding) {
    const which = output.isUnicode ? 'expected file' : 'output';
    details.push(`the ${which} is not valid UTF-8 or UTF-16: save both files as UTF-8`);
  }
  return { summary: lines.length > 0 ? 'the first differing lines' : 'in form only', details };
}
