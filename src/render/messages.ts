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
  [
    /^a test that must fail, planted in (.+), did not fail (check ".*"): /,
    'Countercheck planted a failing test in $1, and the $2 still passed: ',
  ],
  [
    /^a test that must fail, planted in (.+), did not run in (check ".*")/,
    'Countercheck planted a failing test in $1, and the $2 did not run it',
  ],
  [
    /^a test that must fail, planted in (.+), does not fail (check ".*"), on the base either/,
    'Countercheck planted a failing test in $1, and the $2 still passed, as on the base',
  ],
  [/^(check ".*?") cannot be compared: its /, 'for the $1, the '],
  [/, nor does it on the base$/, ', as on the base'],
  [/ timed out; it does on the base too/, ' timed out, as on the base'],
  [
    /: write a quote inside a quoted cell as ""(?=$|;)/,
    ': write each quote inside a quoted cell twice',
  ],
  // A branch's name must not open a sentence, where it would be capitalised.
  [/^(?=\S+ lacks \d+ commits? of )/, 'the local '],
  // The set-up's own line gives its command.
  [/^(the set-up) \(.*\) (failed|timed out)/, '$1 $2'],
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
