import { claimsFix } from '../claim/claims-fix.js';
import { readClaim } from '../claim/read.js';

const SAYS_IT_WORKS = /\b(?:green|pass(?:es|ed|ing)?|works now|now works)\b/i;

/**
 * Whether a message gives the agent's word that the code is right. "Done" does after an edit to
 * source. After a line of prose, or no edit at all, it is about a task that no test measures.
 */
export function vouchesForCode(message: string | null, hasEditedSource: boolean): boolean {
  if (message === null) return false;
  const { kind, assertions } = readClaim(message);
  if (kind !== 'success') return false;
  const namesChecks = assertions.some(({ scope }) => scope.kind !== 'everything');
  return hasEditedSource || namesChecks || SAYS_IT_WORKS.test(message) || claimsFix(message);
}
