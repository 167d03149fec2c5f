import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import { builtFile } from '../lib/built-files.js';
import { VERSION } from '../lib/version.js';
import type { Receipt } from '../model/receipt.js';
import type { ReceiptFile } from '../receipt/store.js';
import { editedEntry, intactEntry, shorten } from './entry.js';
import type { Cost, PageIndex, Run } from './model.js';

interface CostedRun {
  readonly run: Omit<Run, 'cost'>;
  readonly cost: Receipt['cost'];
}

/**
 * Gives each run its own part of its session's cost. A log holds a running total, so a run counts
 * only what the total has grown by since the session's earlier runs. `runs` is newest first.
 */
function shareCosts(runs: readonly CostedRun[]): Run[] {
  const totals = new Map<string | undefined, number>();
  const shareOf = ({ usd, source, earlier_usd, session }: NonNullable<Receipt['cost']>): Cost => {
    const counted = Math.max(earlier_usd ?? 0, totals.get(session) ?? 0);
    if (session !== undefined) totals.set(session, Math.max(counted, usd));
    const earlierUsd = Math.min(counted, usd);
    return { usd: usd - earlierUsd, earlierUsd, isEstimate: source === 'estimated' };
  };
  return runs
    .toReversed()
    .map(({ run, cost }) => ({ ...run, cost: cost && shareOf(cost) }))
    .reverse();
}

const PACK_SIZE = 25;

// A large chunk lets zlib finish a pack on its own thread, while this one reads more receipts.
const OPTIONS = { level: constants.Z_BEST_SPEED, chunkSize: 512 * 1024 };

/**
 * Values as base64 of gzipped JSON, in blocks that the page unpacks only when it needs them. So
 * neither a browser nor this process holds more than a few receipts in full.
 */
class Packs {
  /** How many bytes the finished packs add to the page. */
  size = 0;
  readonly #packs: string[] = [];
  readonly #pending: unknown[] = [];
  #packing = Promise.resolve();

  async add(value: unknown): Promise<void> {
    if (this.#pending.push(value) === PACK_SIZE) await this.#startPack();
  }

  async finish(name: string): Promise<string[]> {
    if (this.#pending.length > 0) await this.#startPack();
    await this.#packing;
    return this.#packs.map(
      (it, at) => `<script type="text/plain" id="${name}-${at}">${it}</script>`,
    );
  }

  async #startPack(): Promise<void> {
    await this.#packing;
    this.size += this.#packs.at(-1)?.length ?? 0;
    const json = JSON.stringify(this.#pending.splice(0));
    this.#packing = promisify(gzip)(json, OPTIONS).then((bytes) => {
      this.#packs.push(bytes.toString('base64'));
    });
  }
}

/** `npm run bundle` builds browser/ into a folder beside the bundles. */
function readBuilt(name: string): string {
  const text = readFileSync(builtFile('page', name), 'utf8');
  // A browser normalises line endings before it hashes an inline block, so the hash must too.
  return text.replace(/\r\n?/g, '\n');
}

function allow(source: string): string {
  return `'sha256-${hash('sha256', source, 'base64')}'`;
}

/** No text of a receipt is ever markup: the script puts it on the page as text nodes. */
function writeDocument(index: PageIndex, packs: readonly string[]): string {
  const [script, style] = [readBuilt('main.js'), readBuilt('style.css')];
  // With no `<` in it, the JSON cannot hold `</script>` or `<!--`.
  const json = JSON.stringify(index).replaceAll('<', '\\u003c');
  const policy = [
    "default-src 'none'",
    `script-src ${allow(script)}`,
    `style-src ${allow(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Countercheck report</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript, though no network. Without it, read a receipt with <code>countercheck show</code>.</noscript>
<script type="application/json" id="index">${json}</script>
${packs.join('\n')}
<script>${script}</script>
</body>
</html>
`;
}

const ROOM_BYTES = 24 * 1024 * 1024;

export interface Page {
  readonly html: string;
  readonly index: PageIndex;
  /** How many runs lost their output and diffs because the page had reached its size limit. */
  readonly shortened: number;
}

/**
 * Reads `files` one at a time. Give the newest first: once the page is full, the rest are shortened.
 * `argumentFor` gives the argument with which `countercheck show` opens the receipt in a file.
 */
export async function renderPage(
  files: Iterable<ReceiptFile>,
  project: string,
  argumentFor: (name: string) => string,
): Promise<Page> {
  const runs: CostedRun[] = [];
  const unreadable: PageIndex['unreadable'][number][] = [];
  const [details, searchTexts] = [new Packs(), new Packs()];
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
    const showArgument = argumentFor(file.name);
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
    project,
    writtenAt: Date.now(),
    version: VERSION,
    packSize: PACK_SIZE,
    runs: shareCosts(runs.sort((a, b) => (b.run.time ?? 0) - (a.run.time ?? 0))),
    unreadable,
  };
  const packs = [...(await details.finish('details')), ...(await searchTexts.finish('search'))];
  return { html: writeDocument(index, packs), index, shortened };
}
