// A test's id holds its file and suites, and may run to 200 characters. A reader gets the shortest
// ending of it that no other test in the receipt shares.
import { fileRulesOf } from '../files/paths.js';
import { groupBy } from '../lib/collections.js';
import { oneLine } from '../lib/text.js';
import type { Receipt } from '../model/receipt.js';

const LONGEST_NAME = 60;
/** A title as short as "works" means little without its suite. */
const SHORTEST_TITLE = 10;
const DOTTED = /^\w+(?:\.\w+)+$/;

/** Gives the name to print for a test's id. A name of several words comes in quotes. */
export type TestNamer = (id: string) => string;

function testIdsIn({ tests, review, proof, reasons, notes }: Receipt): string[] {
  const ids = [
    tests?.failures.map(({ id }) => id),
    ...[tests?.broken, tests?.still_failing, tests?.not_run, tests?.fixed, tests?.added],
    ...[tests?.flaky, review?.failing_tests, review?.not_run, proof?.red_to_green],
    ...[...reasons, ...notes].map((reason) => reason.tests),
  ];
  return [...new Set(ids.flatMap((list) => list ?? []))];
}

/** The endings of an id, shortest first: `c`, `b::c` and `a::b::c`. Parameters are never split. */
function endingsOf(id: string): string[] {
  const head = id.includes(' > ') ? id : (/^[^[( ]*/.exec(id)?.[0] ?? id);
  const isDotted = DOTTED.test(head) && !fileRulesOf(head);
  const separator = id.includes(' > ') ? ' > ' : isDotted ? '.' : '::';
  const parts = head.split(separator);
  const endings = parts.map(
    (_, at) => parts.slice(-1 - at).join(separator) + id.slice(head.length),
  );
  const needsSuite = parts.length > 2 && separator === ' > ';
  return endings.filter(
    (ending, at) => !(at === 0 && needsSuite && ending.length < SHORTEST_TITLE),
  );
}

function cutMiddle(name: string): string {
  if (name.length <= LONGEST_NAME) return name;
  const half = LONGEST_NAME / 2;
  return `${name.slice(0, half)}…${name.slice(1 - half)}`.toWellFormed();
}

/** Shortens names whose two ends are the same, by keeping the place where they first differ. */
function cutAroundDifference(name: string, alike: readonly string[]): string {
  let at = 0;
  while (at < name.length && alike.every((other) => other[at] === name[at])) at++;
  const third = LONGEST_NAME / 3;
  const start = Math.max(third, at - third / 2);
  const end = start + 2 * third - 2;
  const rest = `${name.slice(start, end)}${end < name.length ? '…' : ''}`;
  return `${name.slice(0, third)}…${rest}`.toWellFormed();
}

function shortenAll(ids: readonly string[]): Map<string, string> {
  const endings = ids.map((id) => ({ id, all: endingsOf(oneLine(id)) }));
  const sharing = groupBy(
    endings.flatMap(({ all }) => all),
    (ending) => ending,
  );
  const distinct = endings.map(({ id, all }) => ({
    id,
    name: all.find((ending) => sharing.get(ending)?.length === 1) ?? oneLine(id),
  }));
  const cut = [...groupBy(distinct, ({ name }) => cutMiddle(name))].flatMap(([short, group]) => {
    const alike = group.map(({ name }) => name);
    const isClear = group.length === 1 || alike.includes(short);
    return group.map(({ id, name }) => ({
      id,
      name: isClear ? short : cutAroundDifference(name, alike),
    }));
  });
  // Names that differ in several far-apart places are numbered.
  const numbered = [...groupBy(cut, ({ name }) => name).values()].flatMap((group) =>
    group.map(({ id, name }, at): [string, string] => [
      id,
      group.length > 1 ? `${name} (${at + 1})` : name,
    ]),
  );
  return new Map(numbered);
}

export function nameTests(receipt: Receipt): TestNamer {
  const names = shortenAll(testIdsIn(receipt));
  return (id) => {
    const name = names.get(id) ?? cutMiddle(oneLine(id));
    return /[ ,]/.test(name) ? `"${name}"` : name;
  };
}
