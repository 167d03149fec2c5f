// The kinds of value that several tables of the check file share.
import * as z from 'zod';
import { findPatternProblem } from './pattern.js';

export const text = z.string().regex(/^[^\0]*$/, 'must not hold a NUL character');
export const filled = text.regex(/\S/, 'must not be empty');
export const name = filled.max(200).describe('A unique name.');

export const glob = filled
  .max(1000)
  .refine((value) => !/^\s*!(?!\()/.test(value), 'cannot start with "!": use `unprotected`')
  .refine((value) => !/\\[\w.]|\\\*\*/.test(value), 'must use "/" between folders, not "\\"');
export const globs = z.array(glob).default([]);

export const pattern = filled.superRefine((value, context) => {
  const message = findPatternProblem(value);
  if (message) context.addIssue({ code: 'custom', message });
});

export const innerPath = filled.refine(
  (value) => !/^[/~]/.test(value) && !value.split('/').some((part) => /^\.(\.|git)$/i.test(part)),
  'must be a path inside the repository, relative to its root',
);

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'must be the name of an environment variable');

export const passEnv = z
  .array(variableName)
  .default([])
  .describe('Variables to pass through from your environment. Their values are masked.');

export const writes = z
  .array(text.regex(/^(\/|\{home\}(\/|$))/, 'must be an absolute path, or start with {home}/'))
  .default([])
  .describe(
    "More writable folders, as absolute paths in which {home}, {user} and {uid} are replaced. Never your home, the repository, Countercheck's cache or a parent of one.",
  );

export const flag = (byDefault: boolean, meaning: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(byDefault).describe(meaning);
export const between = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
