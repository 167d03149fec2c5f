import { expect, test } from '@jest/globals';
import { commandedDigests } from '../../src/action/consent.js';

const DIGEST = '0123456789abcdef'.repeat(2);
const read = (comment: string) =>
  commandedDigests(comment.replace('CMD', `/countercheck accept ${DIGEST}`));

test.each([
  'CMD',
  ' CMD  \r\nThanks.',
  'The *rename* is intended.\r\nCMD\r\n',
  '> Is this intended?\n\nCMD',
  '```\nlog\n```\nCMD',
  '<details>\n\nlog\n\n</details>\n\nCMD',
  '<!-- <pre> -->\n\nCMD',
])('%j accepts', (comment) => expect(read(comment)).toEqual([DIGEST]));

test.each([
  'Do not CMD',
  'CMD if you agree',
  'CMD0',
  '> CMD',
  '> It says:\nCMD',
  '- CMD',
  '`CMD`',
  'Type `\nCMD\n` to accept',
  '```\nCMD\n```',
  '~~~\n\nCMD',
  '    CMD',
  '~~CMD~~',
  '<!--\n\nCMD\n\n-->',
  'Fine. <!--\nCMD\n-->',
  '<div><!--\n\nCMD\n\n--></div>',
  '<blockquote>\n\nCMD\n\n</blockquote>',
  'See <code>\nCMD\n</code>',
  '[link](https://example.com "\nCMD\n")',
])('%j does not', (comment) => expect(read(comment)).toEqual([]));
