import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { code, page, sentence, table } from './markdown.js';

type Entries = Record<string, { description: string; default?: string }>;

const { inputs, outputs } = parse(
  readFileSync(new URL('../../action.yml', import.meta.url), 'utf8'),
) as { inputs: Entries; outputs: Entries };

export const ACTION_PAGE = page("The Action's inputs and outputs", 'action.yml', [
  '[On GitHub](../github.md) says how to set the Action up. No input is required.',
  '## Inputs',
  table(
    ['Input', 'Default', 'Meaning'],
    Object.entries(inputs).map(([name, input]) => [
      code(name),
      input.default ? code(input.default) : '',
      sentence(input.description),
    ]),
  ),
  '## Outputs',
  'An error, such as a bad input or a broken check file, fails the step whatever `fail-on` says, and sets no output.',
  table(
    ['Output', 'Holds'],
    Object.entries(outputs).map(([name, output]) => [code(name), sentence(output.description)]),
  ),
]);
