import * as z from 'zod';
import { filled, name, passEnv, pattern, text, writes } from './fields.js';

/** JSON has no dates, `inf` or `nan`, so no answer could equal one. */
function isJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  return !(value instanceof Date) && Object.values(value).every(isJson);
}

export const readback = z
  .strictObject({
    name,
    url: filled.optional().describe('An address to GET. ${NAME} takes a pass_env variable.'),
    run: filled.optional().describe('A command, run in a copy of the base.'),
    status: z.int().min(0).max(599).optional().describe('The HTTP status or exit code to expect.'),
    headers: z
      .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'must be the name of a header'), text)
      .default({})
      .describe('Request headers. ${NAME} takes a pass_env variable.'),
    pass_env: passEnv,
    writes,
    contains: z
      .union([filled, z.array(filled)], 'must be text, or a list of texts')
      .optional()
      .describe('Text that the answer must hold.'),
    matches: pattern.optional().describe('A regular expression that the answer must match.'),
    json: z
      .record(
        z.string().regex(/^(\/([^~]|~[01])*)?$/, 'must be a JSON Pointer, such as "/items/0/id"'),
        z.unknown().refine(isJson, 'must be a JSON value: put a date in quotes'),
      )
      .default({})
      .describe('JSON Pointers, and the values to find there.'),
    wait_secs: z
      .int()
      .min(0)
      .max(3600)
      .default(0)
      .describe('Ask again until the answer is right, for this long.'),
    timeout_secs: z.int().min(1).max(600).default(30).describe('The time limit of one attempt.'),
  })
  .refine(
    ({ url, run }) => (url === undefined) !== (run === undefined),
    'needs either a "url" or a "run"',
  )
  .refine(({ run, headers }) => !run || Object.keys(headers).length === 0, {
    path: ['headers'],
    error: 'goes with "url", not with "run"',
  })
  .refine(({ url, writes }) => !url || writes.length === 0, {
    path: ['writes'],
    error: 'goes with "run", not with "url"',
  });

export type Readback = z.infer<typeof readback>;
