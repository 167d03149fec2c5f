// A workspace's task runner skips a task whose hash is in its cache. Each run gets a new cache, with
// only the entries that its job names. Entries are kept by the digest of their content, out of every
// check's reach, so no run can alter what another finds.
import * as fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { TOOLCHAINS } from '../languages/table.js';
import { cacheFolder } from '../lib/cache/cache.js';
import { loadChecked, saveChecked } from '../lib/cache/records.js';
import { sha256 } from '../lib/digest.js';
import type { Host } from '../lib/host.js';
import { parseObject } from '../lib/json.js';
import type { Task, TaskRun } from '../model/tasks.js';
import { filesEndingIn, readPlainFile } from '../workspace/copy-files.js';
import type { Workspace } from '../workspace/copy.js';
import type { Attachments } from '../workspace/launch.js';
import type { Change } from './change.js';
import { isContained } from './job.js';

const LARGEST_ENTRY = 256 * 2 ** 20;
const LARGEST_RECORD = 16 * 2 ** 20;

const recordSchema = z.lazy(() => {
  const [id, folder, hash] = [z.string(), z.string(), z.string().regex(/^\w{1,128}$/)];
  const tasks = z.array(z.object({ id, hash, folder, isCached: z.boolean() }));
  return z.object({ tasks, uses: z.record(folder, z.array(folder)) });
});

/**
 * A check that reaches lasting state can end otherwise on the same files, and some need all of their
 * output. An entry could hold the value of a passed variable, where no mask can find it.
 */
export function findTaskChecks({ plan, snapshot }: Change): string[] {
  const used = TOOLCHAINS.flatMap(({ taskRunners }) => taskRunners ?? []).filter(({ config }) =>
    snapshot.basePaths.some((file) => config.test(file)),
  );
  return plan.checks
    .filter(
      (check) => check.tree === 'both' && isContained(check) && !check.golden && !check.budget,
    )
    .filter(({ pass_env }) => pass_env.length === 0)
    .filter(({ run, env }) => used.some((it) => !it.switchedOff.test(JSON.stringify([run, env]))))
    .map(({ name }) => name);
}

const fileOf = ({ cacheDir }: Host, entry: string): string =>
  path.join(cacheFolder(cacheDir, 'baselines'), `task-${entry}`);

export function saveEntry(host: Host, content: Buffer): string {
  const entry = sha256(content);
  saveChecked(fileOf(host, entry), content);
  return entry;
}

export function loadEntry(host: Host, entry: string): Buffer | undefined {
  const content = loadChecked(fileOf(host, entry));
  // The cache is trimmed by age, and this entry is still in use.
  if (content) fs.utimesSync(fileOf(host, entry), new Date(), new Date());
  return content;
}

/** Lends these tasks' entries to one command: see "Task caches" in the observers' README. */
export function lendTasks(
  { host, scratch, trash }: Workspace,
  tasks: readonly Task[],
  isRecorded: boolean,
): { attachTo<T extends Attachments>(others: T): T; collect(): TaskRun | undefined } {
  const folder = fs.mkdtempSync(`${scratch}/tasks-`);
  const [lent, made] = [`${folder}/given`, `${folder}/made`];
  for (const each of [lent, made]) fs.mkdirSync(each);
  const given = tasks.filter(({ hash, entry }) => {
    const content = entry && loadEntry(host, entry);
    if (content) fs.writeFileSync(`${lent}/${hash}`, content);
    return !!content;
  });
  const order = { given: Object.fromEntries(given.map(({ hash, id }) => [hash, id])), isRecorded };
  fs.writeFileSync(`${lent}/order.json`, JSON.stringify(order));

  function withEntry(task: Task, start: string): Task {
    if (task.isCached) return { ...task, entry: given.find((it) => it.hash === task.hash)?.entry };
    const content = readPlainFile(`${start}/${task.hash}`, LARGEST_ENTRY);
    return typeof content === 'string' ? task : { ...task, entry: saveEntry(host, content) };
  }
  return {
    attachTo: (others) => ({
      ...others,
      readable: [...others.readable, lent],
      writable: [...others.writable, made],
      variables: (env) => ({ ...others.variables(env), COUNTERCHECK_TASKS: folder }),
    }),
    collect() {
      const starts = filesEndingIn(made, '.json').flatMap((file) => {
        const text = readPlainFile(file, LARGEST_RECORD).toString();
        const record = recordSchema.safeParse(parseObject(text)).data;
        return record ? { ...record, own: file.slice(0, -'.json'.length) } : [];
      });
      const ran = starts.flatMap(({ tasks, own }) => tasks.map((task) => withEntry(task, own)));
      const uses = new Map<string, string[]>();
      for (const [name, used] of starts.flatMap((start) => Object.entries(start.uses)))
        uses.set(name, [...new Set([...(uses.get(name) ?? []), ...used])]);
      trash.push(folder);
      return isRecorded && ran.length > 0
        ? { tasks: ran, uses: Object.fromEntries(uses) }
        : undefined;
    },
  };
}
