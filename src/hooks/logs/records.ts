import { createReadStream } from 'node:fs';
import { loadParser } from '../../lib/parsers.js';
import { decodeChunks } from '../../lib/text.js';

/** Longer lines are tool output or pictures: no model writes that much at once. */
const LONGEST_LINE = 4 * 1024 * 1024;

type OnRecord = (record: unknown) => void;

interface Splitter {
  write(text: string): void;
}

function splitLines(onRecord: OnRecord): Splitter {
  let pending: string | null = '';
  const parse = (line: string | null): unknown => {
    try {
      return line?.trimStart().startsWith('{') ? JSON.parse(line) : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    write(text) {
      for (const [at, piece] of text.split('\n').entries()) {
        if (at > 0) {
          onRecord(parse(pending));
          pending = '';
        }
        pending = pending === null || pending.length > LONGEST_LINE ? null : pending + piece;
      }
    },
  };
}

/**
 * Splits a JSON array, or objects that span lines. If the file is cut off, earlier records are
 * kept.
 */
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
  return {
    write(text) {
      if (!isCut) parser.write(text);
    },
  };
}

function splitterFor(start: string, onRecord: OnRecord): Splitter {
  const isArray = /^\s*\[\s*[{\]]/.test(start);
  return isArray || /^\s*\{\s*\n/.test(start)
    ? splitDocument(isArray, onRecord)
    : splitLines(onRecord);
}

/** Streams the values of a JSON Lines file, a JSON array or a JSON object. Bad lines are skipped. */
export async function readRecords(
  file: string,
  signal: AbortSignal | undefined,
  onRecord: OnRecord,
): Promise<void> {
  let splitter: Splitter | undefined;
  for await (const text of decodeChunks(createReadStream(file, { signal }))) {
    splitter ??= splitterFor(text, onRecord);
    splitter.write(text);
  }
  splitter?.write('\n');
}
