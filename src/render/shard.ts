import type { Shard } from '../model/shard.js';
import { field, wrap } from './terminal/layout.js';
import { oneLine } from '../lib/text.js';

export function describeShard({ index, count }: Shard): string {
  return `Shard ${index} of ${count} has done its part. Only all of the shards together give a verdict.`;
}

export function renderShard(shard: Shard, file: string): string {
  const body = [
    ...wrap('', describeShard(shard)),
    `result:   ${oneLine(file)}`,
    ...field('next', 'When every shard has run, judge their results: countercheck gather'),
  ];
  const heading = `countercheck shard ${shard.index}/${shard.count}  NO VERDICT YET`;
  return `${[heading, ...body].join('\n  ')}\n`;
}
