/** A refusal that the user can act on. The message names the cause, then the remedy. */
export class CountercheckError extends Error {
  readonly code: string;

  constructor(code: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.name = 'CountercheckError';
    this.code = code;
  }
}

export const invalidCheckFile = (message: string, cause?: unknown): CountercheckError =>
  new CountercheckError('invalid_check_file', message, cause);

/** The `code` of a system error (`ENOENT`) or of one of ours. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function errorMessage(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message;
  return typeof message === 'string' ? message : String(error);
}

/** For a question whose failure only means that there is no answer, such as a file that is gone. */
export function orUndefined<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

// git reports some failed writes without their cause.
const FULL_DISK =
  /ENOSPC|EDQUOT|no space left|out of diskspace|quota exceeded|unable to write file/i;

/** Any error as a sentence with a remedy, for the entry points to print. */
export function explainError(error: unknown): string {
  const message = errorMessage(error).trim();
  if (FULL_DISK.test(message)) {
    return `The disk is full (${message}). Free some space, or point COUNTERCHECK_CACHE_DIR at a larger disk.`;
  }
  if (error instanceof CountercheckError) return message;
  if (['EACCES', 'EPERM', 'EROFS', 'ENOTDIR'].includes(errorCode(error) ?? '')) {
    return `A file could not be used (${message}). Check its permissions; COUNTERCHECK_CACHE_DIR moves Countercheck's own files.`;
  }
  return `Unexpected error: ${message}. This is a bug in Countercheck: please report it, with the command that you ran.`;
}
