import { CountercheckError } from '../../lib/errors.js';

export interface Diagnosis {
  /** A problem stands in the way of a right verdict. A warning weakens it, or may stand in its way. */
  readonly level: 'ok' | 'warning' | 'problem';
  readonly message: string;
}

/** Takes each diagnosis as soon as it is made, since a trial may run for minutes. */
export type Tell = (diagnosis: Diagnosis) => void;

export const ok = (message: string): Diagnosis => ({ level: 'ok', message });
export const warning = (message: string): Diagnosis => ({ level: 'warning', message });
export const problem = (message: string): Diagnosis => ({ level: 'problem', message });

export function asProblem(error: unknown): Diagnosis {
  if (error instanceof CountercheckError) return problem(error.message);
  throw error;
}
