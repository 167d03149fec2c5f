import { Script } from 'node:vm';
import { errorCode } from '../lib/errors.js';

/** Linear time is still long for a huge pattern, and only `vm` can stop code that never yields. */
export function finishesWithin(milliseconds: number, work: () => void): boolean {
  try {
    const timeout = Math.max(1, Math.ceil(milliseconds));
    new Script('work()').runInNewContext({ work }, { timeout });
    return true;
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
