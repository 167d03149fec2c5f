import path from 'node:path';
import type { Shard } from '../model/shard.js';
import { field, wrap } from './terminal/layout.js';
import { oneLine } from '../lib/text.js';

export function describeShard({ index, count }: Shard): string {
  return `Shard ${index} of ${count} has done its part. Only all of the shards together give a verdict.`;
}

/** `isOwnPlace` says that `gather` finds the file without being told. */
export function renderShard(shard: Shard, file: string, isOwnPlace: boolean): string {
  const gather = `countercheck gather${isOwnPlace ? '' : ` ${oneLine(path.dirname(file))}`}`;
  const body = [
    ...wrap('', describeShard(shard)),
    `result:   ${oneLine(file)}`,
    ...field('next', `When every shard has run, judge their results: ${gather}`),
  ];
  const heading = `countercheck shard ${shard.index}/${shard.count}  NO VERDICT YET`;
  return `${[heading, ...body].join('\n  ')}\n`;
}
