import { createReadStream } from 'node:fs';
import { parseObject } from '../../lib/json.js';
import { loadParser } from '../../lib/parsers.js';
import { decodeChunks } from '../../lib/text.js';

/** Longer lines are tool output or pictures: no model writes that much at once. */
const LONGEST_LINE = 4 * 1024 * 1024;

type OnRecord = (record: unknown) => void;
/** Takes the next piece of a file. */
type Splitter = (text: string) => void;

function splitLines(onRecord: OnRecord): Splitter {
  let pending: string | null = '';
  return (text) => {
    for (const [at, piece] of text.split('\n').entries()) {
      if (at > 0) {
        if (pending?.trimStart().startsWith('{')) onRecord(parseObject(pending));
        pending = '';
      }
      pending = pending === null || pending.length > LONGEST_LINE ? null : pending + piece;
    }
  };
}

/** Splits a JSON array, or objects that span lines. If the file is cut off, earlier records count. */
function splitDocument(isArray: boolean, onRecord: OnRecord): Splitter {
  const { JSONParser } = loadParser('@streamparser/json');
  const parser = new JSONParser({
    paths: [isArray ? '$.*' : '$'],
    keepStack: false,
    separator: '',
    stringBufferSize: 65_536,
  });
  parser.onValue = ({ value }) => {
    onRecord(value);
  };
  let isCut = false;
  parser.onError = () => (isCut = true);
  return (text) => {
    if (!isCut) parser.write(text);
  };
}

/** Streams the values of a JSON Lines file, a JSON array or a JSON object. Bad lines are skipped. */
export async function readRecords(
  file: string,
  signal: AbortSignal | undefined,
  onRecord: OnRecord,
): Promise<void> {
  let split: Splitter | undefined;
  for await (const text of decodeChunks(createReadStream(file, { signal }))) {
    if (!split) {
      const isArray = /^\s*\[\s*[{\]]/.test(text);
      const spansLines = isArray || /^\s*\{\s*\n/.test(text);
      split = spansLines ? splitDocument(isArray, onRecord) : splitLines(onRecord);
    }
    split(text);
  }
  split?.('\n');
}
