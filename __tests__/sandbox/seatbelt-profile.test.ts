import { describe, expect, test } from '@jest/globals';
import type { Rule } from '../../src/sandbox/access.js';
import { seatbeltProfile } from '../../src/sandbox/seatbelt-profile.js';

const COPY = '/Users/a/cache/run/we"ird\\) (allow default';
const RULES: Rule[] = [
  { path: '/Users/a/cache', access: 'hidden' },
  { path: COPY, access: 'write' },
  { path: `${COPY}/a/b`, access: 'read' },
];

const CORE =
  'default file-read* file-write* file-write-unlink network* network-bind network-inbound network-outbound';
const HARDENED = `${CORE} lsopen appleevent-send job-creation file-mount mach-lookup signal process-info* process-info-pidinfo sysctl-read system-fcntl`;

describe.each([
  ['core', false, CORE],
  ['core', true, CORE],
  ['hardened', false, HARDENED],
  ['hardened', true, HARDENED],
] as const)('tier %s, network %s', (tier, network, operations) => {
  const { text, parameters } = seatbeltProfile(RULES, network, tier);
  const [version, ...forms] = text.split('\n');

  test('has balanced forms, each of one known operation', () => {
    expect(version).toBe('(version 1)');
    for (const form of forms) {
      const [, operation, filter] = /^\((?:allow|deny) ([^ )]+)(.*)\)$/.exec(form)!;
      expect(operations.split(' ')).toContain(operation);
      let rest = filter.replace(/"[^"]*"/g, '');
      for (let depth = 0; depth < 3; depth++) rest = rest.replace(/ \([^()]*\)/g, '');
      expect(rest).toBe('');
    }
  });

  test('never filters outbound traffic by its local address', () => {
    expect(text).not.toMatch(/network(-outbound|\*) \(local ip/);
    expect(forms.includes('(deny network*)')).toBe(!network);
  });

  test('takes every path as a parameter, and uses each', () => {
    expect(text).not.toContain('/Users');
    const used = new Set([...text.matchAll(/\(param "(\w+)"\)/g)].map((match) => match[1]));
    expect([...used]).toEqual(Object.keys(parameters));
  });
});

test('puts narrow rules after broad ones, opens parents, and pins a read-only island', () => {
  const { text, parameters } = seatbeltProfile(RULES, false, 'core');
  const fileForms = text
    .split('\n')
    .filter((form) => /file-.*param/.test(form))
    .map((form) =>
      form.replace(/\(param "(\w+)"\)/, (_, name) => parameters[name].replace(COPY, 'COPY')),
    );
  expect(fileForms).toEqual([
    '(deny file-read* (subpath /Users/a/cache))',
    '(deny file-write* (subpath /Users/a/cache))',
    '(allow file-read* (subpath COPY))',
    '(allow file-write* (subpath COPY))',
    '(allow file-read* (subpath COPY/a/b))',
    '(deny file-write* (subpath COPY/a/b))',
    '(allow file-read* (literal /Users/a/cache))',
    '(allow file-read* (literal /Users/a/cache/run))',
    '(deny file-write-unlink (literal COPY))',
    '(deny file-write-unlink (literal COPY/a))',
  ]);
});
