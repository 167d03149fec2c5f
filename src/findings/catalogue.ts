// Every `code` that a receipt's reasons and notes can have. The reference is written from this.
import { AFFECTED } from './affected.js';
import type { Entry, Trait } from './entry.js';
import { OUTPUTS, READBACKS, SCANS } from './expectations.js';
import { CLAIM, DEPENDENCIES, RULES, WORKING_TREE } from './project.js';
import { REPLAY } from './replay.js';
import { AGAINST_BASE, CANARY_AND_PROOF, ONE_RUN } from './runs.js';
import { SERVICES } from './services.js';

export const FINDINGS = {
  ...ONE_RUN,
  ...AGAINST_BASE,
  ...CANARY_AND_PROOF,
  ...AFFECTED,
  ...OUTPUTS,
  ...SCANS,
  ...READBACKS,
  ...DEPENDENCIES,
  ...SERVICES,
  ...RULES,
  ...WORKING_TREE,
  ...CLAIM,
  ...REPLAY,
};

export type FindingCode = keyof typeof FINDINGS;
export type FactsOf<Code extends FindingCode> =
  (typeof FINDINGS)[Code] extends Entry<infer Facts> ? Facts : never;

/** A receipt from another release may hold any code. An unknown one has no traits. */
export function hasTrait(code: string, trait: Trait): boolean {
  return Object.hasOwn(FINDINGS, code) && !!FINDINGS[code as FindingCode].traits?.includes(trait);
}
