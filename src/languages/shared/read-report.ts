import * as z from 'zod';
import { emptyReport, type Report, RUN_TRAITS, type TestResult } from '../../model/test-report.js';
import { readPlainFile } from '../../workspace/copy-files.js';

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
    outcome: z.enum(['passed', 'failed', 'skipped']),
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

function parseEvent(line: string): z.infer<typeof eventSchema> | undefined {
  try {
    return eventSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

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

export const CUT_OFF = 'is cut off: the runner did not finish';
const FORGED = 'is not as its observer writes it';

/** Reads what an observer wrote (observer/README.md). Code under test can write there too. */
export function readObserverReport(bytes: Buffer): Report {
  const tests: TestResult[] = [];
  const errors: TestResult[] = [];
  const deselected: TestResult[] = [];
  const loadedFiles: string[] = [];
  let runner: string | undefined;
  const finish = (problem: string | null, stoppedEarly = false): Report => ({
    runner: runner ?? 'test',
    tests,
    errors,
    deselected,
    loadedFiles,
    stoppedEarly,
    problem,
  });

  for (
    let start = 0, end = bytes.indexOf(10);
    end !== -1;
    start = end + 1, end = bytes.indexOf(10, start)
  ) {
    const event = parseEvent(bytes.toString('utf8', start, end));
    if (!event || (event.event === 'start') !== (runner === undefined)) return finish(FORGED);
    if (event.event === 'start') {
      runner = event.runner;
    } else if (event.event === 'end') {
      const isWhole = event.tests === tests.length && end === bytes.length - 1;
      const report = finish(isWhole ? null : FORGED, event.stoppedEarly);
      return event.traits.length > 0 ? { ...report, traits: event.traits } : report;
    } else if (event.event === 'loaded') {
      loadedFiles.push(event.file);
    } else if (event.event === 'deselected') {
      deselected.push({ id: event.id, outcome: 'skipped', file: event.file ?? undefined });
    } else {
      const { id, file, line, message } = event;
      const outcome = event.event === 'test' ? event.outcome : 'failed';
      const result = {
        id,
        outcome,
        file: file ?? undefined,
        line: line ?? undefined,
        message: message ?? undefined,
      };
      (event.event === 'test' ? tests : errors).push(result);
    }
  }
  return finish(CUT_OFF);
}
