import { VERSION } from '../lib/version.js';
import type { ReceiptFile } from '../receipt/store.js';
import { type CostedRun, shareCosts } from './costs.js';
import { writeDocument } from './document.js';
import { editedEntry, intactEntry } from './entry.js';
import type { PageIndex } from './model.js';
import { PACK_SIZE, Packs } from './packs.js';
import { shorten } from './shorten.js';

const ROOM_BYTES = 24 * 1024 * 1024;

export interface PageOptions {
  readonly project: string;
  /** Gives the argument with which `countercheck show` opens the receipt in this file. */
  readonly showArgument: (name: string) => string;
}

export interface Page {
  readonly html: string;
  readonly index: PageIndex;
  /** How many runs lost their output and diffs because the page had reached its size limit. */
  readonly shortened: number;
}

/**
 * Reads `files` one at a time. Give the newest first: once the page is full, the rest are
 * shortened.
 */
export async function renderPage(
  files: Iterable<ReceiptFile>,
  options: PageOptions,
): Promise<Page> {
  const runs: CostedRun[] = [];
  const unreadable: PageIndex['unreadable'][number][] = [];
  const [details, searchTexts] = [new Packs('details'), new Packs('search')];
  const seals = new Set<string>();
  let shortened = 0;
  for (const file of files) {
    if (file.state === 'unreadable') {
      unreadable.push({ name: file.name, problem: file.problem });
      continue;
    }
    if (file.state === 'intact') {
      // A copy under another name is the same run.
      if (seals.has(file.receipt.seal)) continue;
      seals.add(file.receipt.seal);
    }
    const showArgument = options.showArgument(file.name);
    let entry =
      file.state === 'intact'
        ? intactEntry(file, showArgument)
        : editedEntry(file.name, file.problem, file.json);
    if (details.size + searchTexts.size > ROOM_BYTES) {
      entry = shorten(entry, showArgument);
      shortened++;
    }
    runs.push({ run: { ...entry.run, slot: runs.length }, cost: entry.cost });
    await details.add(entry.details);
    await searchTexts.add(entry.searchText);
  }
  const index: PageIndex = {
    project: options.project,
    writtenAt: Date.now(),
    version: VERSION,
    packSize: PACK_SIZE,
    runs: shareCosts(runs.sort((a, b) => (b.run.time ?? 0) - (a.run.time ?? 0))),
    unreadable,
  };
  const packs = [...(await details.finish()), ...(await searchTexts.finish())];
  return { html: writeDocument(index, packs), index, shortened };
}
