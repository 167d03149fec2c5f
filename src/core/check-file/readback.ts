import * as z from 'zod';
import { filled, name, passEnv, text, writes } from './fields.js';

export const readback = z
  .strictObject({
    name,
    url: filled.optional().describe('An address to GET. ${NAME} takes a pass_env variable.'),
    run: filled.optional().describe('A command, run in a copy of the base.'),
    status: z.int().min(0).max(599).optional().describe('The HTTP status or exit code to expect.'),
    headers: z
      .record(filled, text)
      .default({})
      .describe('Request headers. ${NAME} takes a pass_env variable.'),
    pass_env: passEnv,
    writes,
    contains: z
      .union([filled, z.array(filled)], 'must be text, or a list of texts')
      .optional()
      .describe('Text that the answer must hold.'),
    matches: filled.optional().describe('A regular expression that the answer must match.'),
    json: z
      .record(
        z.string().regex(/^(\/|$)/, 'must be a JSON Pointer, such as "/items/0/id"'),
        z.unknown(),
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
  );

export type Readback = z.infer<typeof readback>;
