export const ANSWER_LIMIT = 8 * 1024 * 1024;

/** A system's answer. Secrets are not masked here, because masking could change the comparison. */
export interface Answer {
  /** The HTTP status or exit code. */
  readonly status: number;
  readonly text: string;
}

/** Why there is no answer to judge. `remedy` completes "A maintainer must …". */
export interface Obstacle {
  readonly code: 'readback_unreachable' | 'readback_not_asked' | 'readback_too_large';
  readonly cause: string;
  readonly remedy: string;
  readonly timedOut?: boolean;
}

export type Reply = Answer | Obstacle;

export function isObstacle(value: object): value is Obstacle {
  return 'remedy' in value;
}

export function unreachable(
  cause: string,
  remedy = 'see that the service is up and can be reached, or give it time with "wait_secs"',
): Obstacle {
  return { code: 'readback_unreachable', cause, remedy };
}

export function notAsked(cause: string, remedy: string): Obstacle {
  return { code: 'readback_not_asked', cause, remedy };
}

export function notSet(names: readonly string[]): Obstacle {
  return notAsked(
    `${names.join(', ')} ${names.length === 1 ? 'is' : 'are'} empty or not set`,
    'set the variables in "pass_env" where Countercheck runs',
  );
}

export function timedOut(seconds: number): Obstacle {
  const remedy = 'check that the system is up, or raise timeout_secs';
  return { ...unreachable(`no whole answer came within ${seconds} s`, remedy), timedOut: true };
}

export function tooSlowToJudge(seconds: number): Obstacle {
  return {
    code: 'readback_too_large',
    cause: `searching the answer took more than ${seconds} s`,
    remedy: 'simplify matches, or ask for less',
  };
}

export const TOO_LARGE: Obstacle = {
  code: 'readback_too_large',
  cause: `the answer is larger than the limit of ${ANSWER_LIMIT / 1024 / 1024} MiB`,
  remedy: 'ask for less, such as a count or one record',
};
