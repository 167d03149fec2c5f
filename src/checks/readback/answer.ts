import { errorCode } from '../../lib/errors.js';

const NO_CONNECTION = [
  /connection (refused|timed out|reset by peer)|no route to host|network is unreachable/,
  /(could not|couldn't|can't|cannot|unable to|failed to) (connect|resolve|translate host name)/,
  /connection to server .{0,300}failed|server closed the connection|access denied for user/,
  /name or service not known|failure in name resolution|no such host|unknown \w+ server host/,
  /\b(ECONNREFUSED|ECONNRESET|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|EHOSTUNREACH)\b/,
  /curl: \((6|7|28|35|52|56|60)\)|returned error: (429|50[234])/,
];

const KNOWN: [signs: RegExp[], Obstacle][] = [
  [
    [/sh: .{0,300}: (command )?not found$/],
    unreachable(
      'a program is missing',
      "install it on this machine: a read-back gets none of the project's dependencies",
    ),
  ],
  [
    [/unable to open database|attempt to write a readonly database|database is locked/],
    unreachable(
      'the database could not be opened',
      'name an existing file by its absolute path, in run or in a pass_env variable; one in WAL mode may need its folder in writes',
    ),
  ],
  [NO_CONNECTION, unreachable('the command could not connect')],
];

/** Recognises error output which shows that a client never reached the system it was to ask. */
export function obstacleInErrors(errors: string): Obstacle | undefined {
  return KNOWN.find(([signs]) => signs.some((sign) => new RegExp(sign, 'im').test(errors)))?.[1];
}

const NETWORK_ERRORS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
  ENOTFOUND: 'the host name was not found',
  EAI_AGAIN: 'the host name could not be looked up',
  UND_ERR_CONNECT_TIMEOUT: 'connecting timed out',
};

/** Explains a failed request by its error code, because the message can hold part of a secret URL. */
export function obstacleInFetch(error: unknown): Obstacle {
  const { cause } = error as { cause?: { message?: string } };
  if (cause?.message === 'bad port') {
    return unreachable(
      'its port is one that web clients refuse',
      'use another, or a run with curl',
    );
  }
  const code = errorCode(cause) ?? errorCode(error) ?? 'no error code';
  if (/CERT|_SIGNATURE/.test(code)) {
    const remedy = 'name the certificate of a private authority in NODE_EXTRA_CA_CERTS';
    return unreachable(`the server's certificate was not trusted (${code})`, remedy);
  }
  return unreachable(NETWORK_ERRORS[code] ?? `the request failed (${code})`);
}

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
