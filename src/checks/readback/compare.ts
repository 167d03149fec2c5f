import type { Readback } from '../../config/schema.js';
import { compilePattern } from '../../config/pattern.js';
import type { Answer } from './answer.js';
import { isEqual, lookUp, parseJson, showJson } from './json.js';

/** Neither value is shortened yet, so that secrets can be masked first. */
export interface Difference {
  readonly expected: string;
  readonly got: string;
}

function quote(text: string): string {
  return text === '' ? 'an empty answer' : JSON.stringify(text.replace(/\r?\n$/, ''));
}

function statusDifferences({ url, status: wanted }: Readback, { status }: Answer): Difference[] {
  const isRight =
    wanted === undefined && url ? status >= 200 && status < 300 : status === (wanted ?? 0);
  if (isRight) return [];
  const expected = url ? `status ${wanted ?? '2xx'}` : `exit code ${wanted ?? 0}`;
  return [{ expected, got: String(status) }];
}

function textDifferences({ name, contains = [], matches }: Readback, text: string): Difference[] {
  const lines = text.replaceAll('\r\n', '\n');
  const unmet = [contains]
    .flat()
    .filter((part) => !text.includes(part) && !lines.includes(part))
    .map((part) => `text that contains ${JSON.stringify(part)}`);
  if (matches !== undefined) {
    const matcher = compilePattern(matches, `the read-back "${name}"`).matcher(lines);
    // No line starts after the last line break, so `^$` must not find one there.
    const isFound = matcher.find() && !(lines.endsWith('\n') && matcher.start() === lines.length);
    if (!isFound) unmet.push(`text that matches /${matches}/`);
  }
  const got = unmet.length > 0 ? quote(text) : '';
  return unmet.map((expected) => ({ expected, got }));
}

function jsonDifferences({ json }: Readback, text: string): Difference[] {
  const wanted = Object.entries(json);
  if (wanted.length === 0) return [];
  const document = parseJson(text);
  if (!document) return [{ expected: 'JSON', got: quote(text) }];
  return wanted.flatMap(([pointer, value]) => {
    const { at, found } = lookUp(document, pointer);
    if (at === pointer && isEqual(value, found)) return [];
    const expected = `${pointer || 'the answer'} to be ${showJson({ value, written: value })}`;
    const place = at === pointer ? '' : `nothing there: ${at || 'the answer'} is `;
    return [{ expected, got: place + showJson(found) }];
  });
}

/** Lists how the answer differs from what is expected. The list is empty if it is right. */
export function compareAnswer(readback: Readback, answer: Answer): Difference[] {
  return [
    ...statusDifferences(readback, answer),
    ...textDifferences(readback, answer.text),
    ...jsonDifferences(readback, answer.text),
  ];
}
