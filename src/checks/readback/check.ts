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
import { askUrl, buildRequest } from './url.js';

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

/** Asks until the answer is right or `wait_secs` are over. The last attempt counts. */
async function poll(
  readback: Readback,
  ask: () => Promise<Attempt>,
  signal: AbortSignal | undefined,
): Promise<JudgedAttempt> {
  const began = performance.now();
  for (let attempts = 1; ; attempts++) {
    signal?.throwIfAborted();
    const attempt = await ask();
    const answer = attempt.reply;
    let differences: Difference[] = [];
    const isJudged =
      isObstacle(answer) ||
      finishesWithin(readback.timeout_secs * 1000, () => {
        differences = compareAnswer(readback, answer);
      });
    const reply = isJudged ? answer : tooSlowToJudge(readback.timeout_secs);
    const mayChange = isObstacle(reply)
      ? reply.code === 'readback_unreachable'
      : differences.length > 0;
    const durationMs = Math.round(performance.now() - began);
    const left = readback.wait_secs * 1000 - durationMs;
    if (!mayChange || left <= 0) return { ...attempt, reply, differences, attempts, durationMs };
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** (attempts - 1), LONGEST_PAUSE_MS, left);
    await sleep(pause, undefined, { signal }).catch(() => undefined);
  }
}

/** Shortens text. It is masked twice, because removing control characters can reveal a secret. */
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
  const code = unset.length > 0 ? 'readback_not_asked' : 'readback_failed';
  return [finding(code, { ...asked, details })];
}

async function readBack(readback: Readback, given: Launcher, copy?: Copy): Promise<Inspection> {
  const { name, url = '', run, writes } = readback;
  const target = copy && run ? copy : buildRequest(readback, given.host.env);
  const credentials = 'credentials' in target ? target.credentials : [];
  const launcher = { ...given, secrets: [...given.secrets, ...credentials] };
  const ask = async (): Promise<Attempt> => {
    if (isObstacle(target)) return { reply: target };
    if ('url' in target) return { reply: await askUrl(readback, target, launcher) };
    return askCommand(readback, target, launcher);
  };
  const last = await poll(readback, ask, launcher.signal);
  const { reply, ran, attempts, durationMs } = last;
  const answer = isObstacle(reply) ? '' : excerpt(reply.text, KEPT_ANSWER, launcher.secrets);
  const errors = excerpt(ran?.outputTail ?? '', Infinity, launcher.secrets);
  const about = {
    name,
    command: run ?? `GET ${oneLine(url).replace(/(?<=^\w+:\/\/)[^/?#]*@/, '***@')}`,
    exit_code: ran?.exitCode ?? null,
    timed_out: isObstacle(reply) && reply.timedOut === true,
    attempts,
    duration_ms: durationMs,
    output_tail: [answer, errors].filter(Boolean).join('\n'),
    network: true,
    writes,
  };
  return inspection({ kind: 'readback', ...about }, findingsOf(readback, last, launcher));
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
    for (const readback of readbacks) inspections.push(await readBack(readback, launcher, copy));
    return inspections;
  };
  if (!readbacks.some(({ run }) => run)) return readAll();
  const dependencies = findDependencies(launcher.repository.root, [], workspace);
  const contents = { tree: baseTree, head: launcher.base.mergeBase, dependencies };
  return withCopy(workspace, contents, readAll);
}
