import * as z from 'zod';
import { filled, innerPath } from './fields.js';

// What a command must produce, beyond exiting 0.

export const golden = z
  .strictObject({
    output: innerPath.describe('The file that the command writes. It is deleted before the run.'),
    expected: innerPath.describe('The protected file to compare it with.'),
    mode: z.enum(['text', 'csv']).default('text').describe('"text" is exact but for line endings.'),
    tolerance: z.number().min(0).default(0).describe('In CSV, how far numbers may differ.'),
    sort_rows: z.boolean().default(false).describe('In CSV, rows may come in any order.'),
  })
  .refine(
    ({ mode, tolerance, sort_rows }) => mode === 'csv' || (tolerance === 0 && !sort_rows),
    'needs mode = "csv" for its "tolerance" or "sort_rows"',
  );

export const budget = z
  .strictObject({
    metric: filled
      .regex(/^[^\s=]+$/, 'must hold no space or "="')
      .describe('The name in the last line `METRIC name=number`.'),
    min: z.number().optional().describe('The least value allowed.'),
    max: z.number().optional().describe('The greatest value allowed.'),
  })
  .refine(({ min, max }) => (min ?? max) !== undefined, 'needs a "min" or a "max"')
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, 'has a "min" above its "max"');

export type Golden = z.infer<typeof golden>;
export type Budget = z.infer<typeof budget>;
