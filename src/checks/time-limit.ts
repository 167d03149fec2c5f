import { Script } from 'node:vm';
import { errorCode } from '../lib/errors.js';

/**
 * Runs `work`, and returns false if it had to be stopped. Even a linear-time search is slow for a
 * huge pattern, and only `vm` can interrupt synchronous code.
 */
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
