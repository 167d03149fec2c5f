import { CountercheckError } from '../../lib/errors.js';
import { listSome, plural } from '../../lib/text.js';
import { VERSION } from '../../lib/version.js';
import type { ShardResult } from '../../model/shard.js';
import type { Workspace } from '../../workspace/copy.js';
import type { Change } from '../change.js';
import { openSandbox } from '../tools.js';

const nameOf = ({ shard }: ShardResult): string => `${shard.index}/${shard.count}`;
const refuse = (message: string): CountercheckError =>
  new CountercheckError('bad_shard', `${message} There is no verdict until then.`);

/** Throws unless these are the shards 1 to N, each once. */
export function assertAllShards(shards: readonly ShardResult[]): void {
  const [first] = shards;
  if (!first) throw refuse('No shard has left a result. Run every shard first.');
  const { count } = first.shard;
  const other = shards.find(({ shard }) => shard.count !== count);
  if (other) {
    const pair = `${nameOf(first)} and ${nameOf(other)}`;
    throw refuse(`Shards ${pair} divide the work differently. Give every shard the same N.`);
  }
  const names = shards.map(nameOf);
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated) throw refuse(`Shard ${repeated} is given twice. Give each shard once.`);
  const missing = Array.from({ length: count }, (_, at) => `${at + 1}/${count}`).filter(
    (name) => !names.includes(name),
  );
  if (missing.length === 0) return;
  throw refuse(
    `${plural(missing.length, 'shard')} of ${count} left no result: ${listSome(missing)}. Run what is missing, and gather again.`,
  );
}

export async function subjectOf(
  change: Omit<Change, 'plan' | 'trees'>,
  workspace: Workspace,
): Promise<ShardResult['subject']> {
  return {
    'release of Countercheck': VERSION,
    base: change.commits.mergeBase,
    'check file': change.rules.sha256,
    'working tree': await workspace.store.treeOf(change.snapshot.tree),
    sandbox: (await openSandbox(change, workspace)).facts.backend,
  };
}

/** Throws unless every shard ran on what is being judged. */
export function assertSameSubject(
  shards: readonly ShardResult[],
  subject: ShardResult['subject'],
): void {
  for (const result of shards) {
    const [what] = Object.entries(subject).find(([name, it]) => result.subject[name] !== it) ?? [];
    if (what === undefined) continue;
    const allDiffer = shards.every((each) => each.subject[what] !== subject[what]);
    const which = allDiffer ? 'Every shard' : `Shard ${nameOf(result)}`;
    throw refuse(
      what === 'working tree'
        ? `${which} was run on other files than this working tree holds. Run the shards and gather them on the same change, with the shards' results kept outside it.`
        : `${which} was run with another ${what}. Run the shards and gather them with the same one.`,
    );
  }
}
