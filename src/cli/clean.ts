import { type Command, InvalidArgumentError } from 'commander';
import { findRoot } from '../git/repository.js';
import { emptyCache } from '../lib/cache/cache.js';
import { cacheRoots, describeHost } from '../lib/host.js';
import { plural, printable } from '../lib/text.js';
import { removeReceiptsBefore } from '../receipt/store.js';
import { repoOption } from './options.js';
import { print } from './terminal.js';

const HOURS: Readonly<Record<string, number>> = { h: 1, d: 24, w: 168 };

function parseAge(text: string): number {
  const [, count, unit = ''] = /^(\d{1,6}) ?([hdw])$/.exec(text.trim().toLowerCase()) ?? [];
  if (HOURS[unit]) return Number(count) * HOURS[unit] * 3_600_000;
  throw new InvalidArgumentError('Give a whole number of hours, days or weeks: 12h, 90d or 8w.');
}

async function clean(options: { repo: string; receiptsOlderThan?: number }): Promise<void> {
  const host = describeHost(process.env);
  const age = options.receiptsOlderThan;
  if (age !== undefined) {
    const root = findRoot(options.repo);
    const { removed, doubtful } = removeReceiptsBefore(root, Date.now() - age);
    const left =
      doubtful > 0
        ? ` Left ${plural(doubtful, 'file')} that cannot be read as an intact receipt.`
        : '';
    print(printable(`Deleted ${plural(removed, 'receipt')} from ${root}.${left}\n`));
  }
  const { bytes, inUse } = await emptyCache(host);
  const left = inUse > 0 ? ' Left what a run is using.' : '';
  const where = cacheRoots(host).join(' and ');
  print(printable(`Freed about ${(bytes / 2 ** 20).toFixed(1)} MB in ${where}.${left}\n`));
}

export function addClean(program: Command): void {
  program
    .command('clean')
    .description('free the cache, and on request delete old receipts')
    .option(
      '--receipts-older-than <age>',
      "also delete this repository's receipts past an age, such as 90d",
      parseAge,
    )
    .addOption(repoOption())
    .action(clean);
}
