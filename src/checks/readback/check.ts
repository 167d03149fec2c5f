import { setTimeout as sleep } from 'node:timers/promises';
import type { Readback } from '../../config/schema.js';
import { type Finding, finding } from '../../findings/finding.js';
import { oneLine, printable, truncate } from '../../lib/text.js';
import { maskSecrets } from '../../sandbox/mask.js';
import { type Copy, withCopy, type Workspace } from '../../workspace/copy.js';
import { findDependencies } from '../../workspace/dependencies/dependencies.js';
import type { Launcher } from '../../workspace/launch.js';
import { type Inspection, inspection } from '../result.js';
import { finishesWithin } from '../time-limit.js';
import { isObstacle, tooSlowToJudge } from './answer.js';
import { askCommand, type Attempt } from './command.js';
import { compareAnswer, type Difference } from './compare.js';
import { buildRequest } from './request.js';
import { askUrl } from './url.js';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const KEPT_ANSWER = 2000;
const KEPT_VALUE = 140;
const MOST_DIFFERENCES = 20;

/** The last attempt of a read-back, how its answer differs, and what all attempts took. */
interface JudgedAttempt extends Attempt {
  readonly differences: readonly Difference[];
  readonly attempts: number;
  readonly durationMs: number;
}

function judge(
  readback: Readback,
  attempt: Attempt,
): Omit<JudgedAttempt, 'attempts' | 'durationMs'> {
  const { reply } = attempt;
  let differences: Difference[] = [];
  const isJudged =
    isObstacle(reply) ||
    finishesWithin(readback.timeout_secs * 1000, () => {
      differences = compareAnswer(readback, reply);
    });
  return {
    ...attempt,
    differences,
    reply: isJudged ? reply : tooSlowToJudge(readback.timeout_secs),
  };
}

/** Asks until the answer is right or `wait_secs` are over. The last attempt counts. */
async function poll(
  readback: Readback,
  ask: () => Promise<Attempt>,
  signal: AbortSignal | undefined,
): Promise<JudgedAttempt> {
  const began = performance.now();
  for (let attempts = 1; ; attempts++) {
    signal?.throwIfAborted();
    const attempt = judge(readback, await ask());
    const { reply, differences } = attempt;
    const mayChange = isObstacle(reply)
      ? reply.code === 'readback_unreachable'
      : differences.length > 0;
    const durationMs = Math.round(performance.now() - began);
    const left = readback.wait_secs * 1000 - durationMs;
    if (!mayChange || left <= 0) return { ...attempt, attempts, durationMs };
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** (attempts - 1), LONGEST_PAUSE_MS, left);
    await sleep(pause, undefined, { signal }).catch(() => undefined);
  }
}

/**
 * Shortens text for display. It is masked twice, because removing control characters can reveal a
 * secret.
 */
function excerpt(text: string, limit: number, secrets: readonly string[]): string {
  return truncate(maskSecrets(printable(maskSecrets(text, secrets)), secrets), limit);
}

function findingsOf(
  { name, run, pass_env }: Readback,
  { reply, differences, attempts, durationMs }: JudgedAttempt,
  { host, secrets }: Launcher,
): Finding[] {
  const unset = run ? pass_env.filter((variable) => !host.env[variable]) : [];
  const asked = { name, attempts, seconds: Math.round(durationMs / 1000), unset };
  if (isObstacle(reply)) {
    const cause = excerpt(reply.cause, KEPT_ANSWER, secrets);
    return [finding(reply.code, { ...asked, cause, remedy: reply.remedy })];
  }
  if (differences.length === 0) return [];
  const show = (text: string): string => excerpt(text, KEPT_VALUE, secrets);
  const details = differences
    .slice(0, MOST_DIFFERENCES)
    .map(({ expected, got }) => `expected ${show(expected)}, got ${show(got)}`);
  const more = differences.length - details.length;
  if (more > 0) details.push(`… and ${more} more`);
  // Without its variables, a client may have asked some other database.
  return [
    finding(unset.length > 0 ? 'readback_not_asked' : 'readback_failed', { ...asked, details }),
  ];
}

function describe(readback: Readback, lastAttempt: JudgedAttempt, launcher: Launcher): Inspection {
  const { name, url = '', run, writes } = readback;
  const { reply, ran, attempts, durationMs } = lastAttempt;
  const answer = isObstacle(reply) ? '' : excerpt(reply.text, KEPT_ANSWER, launcher.secrets);
  const errors = excerpt(ran?.outputTail ?? '', Infinity, launcher.secrets);
  const command = run ?? `GET ${oneLine(url).replace(/(?<=^\w+:\/\/)[^/?#]*@/, '***@')}`;
  return inspection(
    {
      kind: 'readback',
      name,
      command,
      exit_code: ran?.exitCode ?? null,
      timed_out: isObstacle(reply) && reply.timedOut === true,
      attempts,
      duration_ms: durationMs,
      output_tail: [answer, errors].filter(Boolean).join('\n'),
      network: true,
      writes,
    },
    findingsOf(readback, lastAttempt, launcher),
  );
}

async function readUrl(readback: Readback, given: Launcher): Promise<Inspection> {
  const request = buildRequest(readback, given.host.env);
  const credentials = isObstacle(request) ? [] : request.credentials;
  const launcher = { ...given, secrets: [...given.secrets, ...credentials] };
  const ask = async (): Promise<Attempt> => ({
    reply: isObstacle(request) ? request : await askUrl(readback, request, launcher),
  });
  return describe(readback, await poll(readback, ask, launcher.signal), launcher);
}

async function readCommand(
  readback: Readback,
  copy: Copy,
  launcher: Launcher,
): Promise<Inspection> {
  const ask = (): Promise<Attempt> => askCommand(readback, copy, launcher);
  return describe(readback, await poll(readback, ask, launcher.signal), launcher);
}

/** Asks real systems whether the work happened. Commands share one copy of the base. */
export function runReadbacks(
  readbacks: readonly Readback[],
  launcher: Launcher,
  workspace: Workspace,
  baseTree: string,
): Promise<Inspection[]> {
  const readAll = async (copy?: Copy): Promise<Inspection[]> => {
    const inspections: Inspection[] = [];
    for (const readback of readbacks) {
      inspections.push(
        await (copy && readback.run
          ? readCommand(readback, copy, launcher)
          : readUrl(readback, launcher)),
      );
    }
    return inspections;
  };
  if (!readbacks.some(({ run }) => run)) return readAll();
  const dependencies = findDependencies(launcher.repository.root, [], workspace);
  const contents = { tree: baseTree, head: launcher.base.mergeBase, dependencies };
  return withCopy(workspace, contents, readAll);
}
