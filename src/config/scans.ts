import * as z from 'zod';
import { needsLineBreak } from './pattern.js';
import { glob, innerPath, name, pattern, text } from './fields.js';

const paths = z.array(glob).min(1).describe('Globs of the files to read.');
const caseInsensitive = z.boolean().default(false).describe('Ignore case.');

export const forbid = z.strictObject({
  name,
  pattern: pattern
    .refine(
      (value) => !needsLineBreak(value),
      'is tried on one line at a time, so it would never match: take out the line break',
    )
    .describe('A regular expression that no line may match.'),
  paths,
  message: text.optional().describe('What to do instead.'),
  case_insensitive: caseInsensitive,
  scope: z
    .enum(['all', 'added'])
    .default('all')
    .describe('"added" counts only lines that the change adds.'),
});

export const coverage = z.strictObject({
  name,
  items: innerPath
    .regex(/^(\.\/)?\.countercheck\//, 'must be a file under .countercheck/')
    .describe('A list, one item a line.'),
  paths,
  pattern: pattern
    .regex(/\{item\}/, 'must hold {item}')
    .describe('A regular expression that must match somewhere for each {item}.'),
  case_insensitive: caseInsensitive,
});

export type Forbid = z.infer<typeof forbid>;
export type Coverage = z.infer<typeof coverage>;
