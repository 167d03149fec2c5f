// A receipt's messages are also read by programs, so they keep the engine's words and whole test
// ids. A person gets them reworded here.
import { oneLine } from '../lib/text.js';
import type { Reason, Receipt } from '../model/receipt.js';
import { nameTests, testIdsIn } from './test-names.js';

const PLAIN_WORDS: readonly (readonly [RegExp, string])[] = [
  [/,? on the change as submitted/g, ''],
  [/^as submitted, /, ''],
  [/ as submitted/g, ' with its own tests'],
  [/^the checks are not locked: (.*?)(?:\. Commit it to the base)?$/, '$1'],
  [/^no canary /, 'no failing test '],
];

/** Rewords reasons or notes, and drops those that then say the same. */
export function inPlainWords(reasons: readonly Reason[], receipt: Receipt): Reason[] {
  const nameOf = nameTests(receipt);
  const ids = testIdsIn(receipt).sort((a, b) => b.length - a.length);
  const reword = (message: string): string => {
    const plain = PLAIN_WORDS.reduce((text, [from, to]) => text.replace(from, to), message);
    // Ids come in a list after a colon. Elsewhere, a test named "check" would match our own words.
    const list = plain.indexOf(': ');
    const listed = ids.filter((id) => id !== '' && list >= 0 && plain.includes(id, list));
    if (listed.length === 0) return oneLine(plain);
    const anyId = listed.map((id) => id.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
    const inList = new RegExp(`(?<=[:,] )(?:${anyId})(?=$|[,;.] | and )`, 'g');
    return oneLine(plain.replace(inList, nameOf));
  };
  const reworded = reasons.map((reason) => ({ ...reason, message: reword(reason.message) }));
  const keyOf = ({ message, details = [] }: Reason): string => [message, ...details].join('\n');
  return [...new Map(reworded.map((reason) => [keyOf(reason), reason])).values()];
}

/** Capitalises a message, unless it starts with a name. */
export function capitalise(message: string): string {
  return message.replace(/^[a-z](?=[a-z-]* )/, (letter) => letter.toUpperCase());
}

export function asSentence(message: string): string {
  return capitalise(message).replace(/(?<![.…])$/, '.');
}
