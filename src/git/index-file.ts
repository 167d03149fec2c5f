import { createHash } from 'node:crypto';

// Git's index, versions 2 and 3: see gitformat-index(5). No git command gives or edits these fields quickly.

const HEADER = 12;
const STAT_FIELDS = 40;
const SIZE_FIELD = 36;
const EXTENDED = 0x4000;
const BLOCK = 4096;

const hashLength = (objectFormat: string): number => createHash(objectFormat).digest().length;

function forEachEntry(index: Buffer, objectFormat: string, visit: (at: number) => void): void {
  const flags = STAT_FIELDS + hashLength(objectFormat);
  for (let at = HEADER, left = index.readUInt32BE(8); left > 0; left--) {
    visit(at);
    const bits = index.readUInt16BE(at + flags);
    // The length of a very long name is given in part.
    let end = at + flags + (bits & EXTENDED ? 4 : 2) + (bits & 0xfff);
    while (index[end]) end++;
    at += (end - at + 8) & ~7;
  }
}

/** Makes git read again each file whose change time is not before `time`. Edits `index` in place. */
export function distrustSince(index: Buffer, objectFormat: string, time: number): void {
  forEachEntry(index, objectFormat, (at) => {
    if (index.readUInt32BE(at) >= Math.floor(time / 1000)) index.writeUInt32BE(0, at);
  });
  const end = index.length - hashLength(objectFormat);
  createHash(objectFormat).update(index.subarray(0, end)).digest().copy(index, end);
}

export function onDisk(bytes: number): number {
  return Math.ceil(bytes / BLOCK) * BLOCK;
}

/** The room that the checked-out files take. */
export function checkedOutBytes(index: Buffer, objectFormat: string): number {
  let bytes = 0;
  forEachEntry(index, objectFormat, (at) => (bytes += onDisk(index.readUInt32BE(at + SIZE_FIELD))));
  return bytes;
}
