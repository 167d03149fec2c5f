import * as z from 'zod';
import { remember } from '../../lib/collections.js';
import { parseObject } from '../../lib/json.js';
import { emptyReport, type Report, RUN_TRAITS, type TestResult } from '../../model/test-report.js';
import { readPlainFile } from '../../workspace/copy-files.js';
import type { Uses } from '../runner.js';
import { type Calls, joinCalls, NO_CALLS } from './calls.js';

const located = {
  id: z.string().min(1),
  file: z.string().nullish(),
  line: z.int().nullish(),
  message: z.string().nullish(),
};

const eventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('start'), runner: z.string().regex(/^[\w:-]{1,30}$/) }),
  z.object({
    event: z.literal('test'),
    outcome: z.enum(['passed', 'flaky', 'failed', 'skipped']),
    ...located,
  }),
  z.object({ event: z.enum(['error', 'deselected']), ...located }),
  z.object({ event: z.literal('loaded'), file: z.string() }),
  z.object({
    event: z.literal('end'),
    tests: z.int(),
    stoppedEarly: z.boolean().default(false),
    traits: z.array(z.enum(RUN_TRAITS)).default([]),
  }),
]);

export function unreadableReport(runner: string, problem: string): Report {
  return { ...emptyReport(runner), problem };
}

/** Reads files up to a limit on their total size. The first that cannot be read ends the list. */
export function readReports(
  files: readonly string[],
  runner: string,
  read: (bytes: Buffer, file: string) => Report | Report[],
  limitMiB = 64,
): Report[] {
  const reports: Report[] = [];
  let room = limitMiB * 1024 * 1024;
  for (const file of files) {
    const content = readPlainFile(file, room);
    if (typeof content === 'string') {
      const problem = content === 'too large' ? `larger than ${limitMiB} MiB` : content;
      return [...reports, unreadableReport(runner, `is ${problem}`)];
    }
    room -= Math.max(content.length, 4096);
    reports.push(...[read(content, file)].flat());
  }
  return reports;
}

const LARGEST_USES = 64 * 1024 * 1024;
const NO_USES: Uses = { links: new Map(), calls: NO_CALLS };

const callsSchema = z.object({
  tests: z.array(z.string()),
  ranBy: z.record(z.string(), z.string().regex(/^[\da-f]+$/)),
});

/** Reads what the observers saw tests load, read and run. If a part is lost, the rest cannot be trusted. */
export function readUses(files: readonly string[]): Uses {
  const links = new Map<string, Set<string>>();
  const tables: Calls[] = [];
  let room = LARGEST_USES;
  for (const file of files) {
    const content = readPlainFile(file, room);
    if (typeof content === 'string') return NO_USES;
    room -= content.length;
    for (const line of content.toString().split('\n').filter(Boolean).map(parseObject)) {
      if (typeof line.from === 'string' && typeof line.to === 'string') {
        remember(links, line.from, () => new Set()).add(line.to);
        continue;
      }
      const { data } = callsSchema.safeParse(line);
      if (!data) return NO_USES;
      tables.push({ tests: data.tests, ranBy: new Map(Object.entries(data.ranBy)) });
    }
  }
  return { links, calls: joinCalls(tables) };
}

export const CUT_OFF = 'is cut off: the runner did not finish';
const FORGED = 'is not as its observer writes it';

/** Reads what an observer wrote (observer/README.md). Code under test can write there too. */
export function readObserverReport(bytes: Buffer): Report {
  const [tests, errors, deselected]: [TestResult[], TestResult[], TestResult[]] = [[], [], []];
  const loadedFiles: string[] = [];
  let report: Report = { ...emptyReport('test'), tests, errors, deselected, loadedFiles };
  for (let start = 0, end; (end = bytes.indexOf(10, start)) !== -1; start = end + 1) {
    const event = eventSchema.safeParse(parseObject(bytes.toString('utf8', start, end))).data;
    if (!event || (event.event === 'start') !== (start === 0))
      return { ...report, problem: FORGED };
    if (event.event === 'start') {
      report = { ...report, runner: event.runner };
    } else if (event.event === 'end') {
      const { stoppedEarly, traits } = event;
      const problem = event.tests === tests.length && end === bytes.length - 1 ? null : FORGED;
      return { ...report, problem, stoppedEarly, ...(traits.length > 0 && { traits }) };
    } else if (event.event === 'loaded') {
      loadedFiles.push(event.file);
    } else if (event.event === 'deselected') {
      deselected.push({ id: event.id, outcome: 'skipped', file: event.file ?? undefined });
    } else {
      const outcome = event.event === 'test' ? event.outcome : 'failed';
      (event.event === 'test' ? tests : errors).push({
        id: event.id,
        ...(outcome === 'flaky' ? { outcome: 'passed', flaky: 'in_run' } : { outcome }),
        file: event.file ?? undefined,
        line: event.line ?? undefined,
        message: event.message ?? undefined,
      });
    }
  }
  return { ...report, problem: CUT_OFF };
}
