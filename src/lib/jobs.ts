import { CountercheckError } from './errors.js';
import { oneLine, truncate } from './text.js';

const MOST_JOBS = 64;

/** `label` names the flag or input that the number came from. */
export function parseJobs(text: string, label: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_JOBS) return Number(text);
  throw new CountercheckError(
    'invalid_jobs',
    `${label} must be a whole number from 1 to ${MOST_JOBS}, but is "${truncate(oneLine(text), 60)}".`,
  );
}
