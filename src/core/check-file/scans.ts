import * as z from 'zod';
import { filled, glob, innerPath, name, text } from './fields.js';

const paths = z.array(glob).min(1).describe('Globs of the files to read.');
const caseInsensitive = z.boolean().default(false).describe('Ignore case.');

export const forbid = z.strictObject({
  name,
  pattern: filled.describe('A regular expression that no line may match.'),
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
  pattern: filled
    .regex(/\{item\}/, 'must hold {item}')
    .describe('A regular expression that must match somewhere for each {item}.'),
  case_insensitive: caseInsensitive,
});

export type Forbid = z.infer<typeof forbid>;
export type Coverage = z.infer<typeof coverage>;
