import { CountercheckError } from '../lib/errors.js';
import type { Receipt } from './receipt.js';

/** A cost that the user reports. `label` names the flag or input that it came from. */
export function parseCost(text: string, label: string): Receipt['cost'] {
  const amount = text.trim().replace(/^\$/, '');
  const usd = /^(\d+(\.\d*)?|\.\d+)(e-?\d+)?$/i.test(amount) ? Number(amount) : NaN;
  if (Number.isFinite(usd)) return { usd, source: 'reported' };
  throw new CountercheckError(
    'invalid_cost',
    `${label} must be an amount in US dollars, such as 0.42, but is "${text}".`,
  );
}
