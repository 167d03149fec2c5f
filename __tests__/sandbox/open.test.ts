import { mkdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { linuxRemedy, openSandbox } from '../../src/sandbox/open.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { testHost } from './stage.js';

const NO_CONFINEMENT = '#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done; shift; exec "$@"\n';

function program(name: string, text: string) {
  const folder = tempFolder();
  writeFiles(folder, { [name]: text });
  return folder;
}

test('without bubblewrap, auto falls back and required refuses, in the same words', async () => {
  const { host, scratch } = testHost({ PATH: tempFolder() }, 'linux');
  const { facts } = await openSandbox('auto', host, scratch);
  expect(facts).toMatchObject({ backend: 'none', enforced: [] });
  expect(facts.unavailable).toMatch(/not installed[^]*apt-get install -y bubblewrap/);
  const refusal = { name: 'CountercheckError', message: facts.unavailable };
  await expect(openSandbox('required', host, scratch)).rejects.toMatchObject(refusal);
  expect((await openSandbox('none', host, scratch)).facts.unavailable).toBeNull();
});

test("a refusal quotes bubblewrap's own words", async () => {
  const PATH = program('bwrap', '#!/bin/sh\necho "bwrap: setting up uid map" >&2; exit 1\n');
  const { host, scratch } = testHost({ PATH }, 'linux');
  await expect(openSandbox('required', host, scratch)).rejects.toThrow(
    /uid map[^]*sysctl[^]*Docker/,
  );
});

test('on Ubuntu the remedy has the two set-up lines', () => {
  expect(linuxRemedy('NAME="Ubuntu"\nID=ubuntu\n', true)).toContain(
    '  sudo apt-get update && sudo apt-get install -y bubblewrap\n  sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0\n',
  );
});

test('the self-test catches every breach of a sandbox that confines nothing', async () => {
  const { host, scratch } = testHost({ PATH: program('bwrap', NO_CONFINEMENT) }, 'linux');
  await expect(openSandbox('required', host, scratch)).rejects.toThrow(
    /write outside.*read a hidden file.*reach a socket.*loopback/,
  );
});

test('Seatbelt inside another sandbox is refused with the remedy', async () => {
  const folder = program(
    'exec',
    '#!/bin/sh\necho "sandbox_apply: Operation not permitted" >&2; exit 71\n',
  );
  const { host, scratch } = testHost({}, 'darwin');
  await expect(
    openSandbox('required', host, scratch, { sandboxExec: `${folder}/exec` }),
  ).rejects.toThrow(/sandbox_apply.*inside another sandbox/);
});

describeWith(['sandbox'], 'the self-test', () => {
  test('passes in a folder too long for a socket', async () => {
    const { host, scratch } = testHost();
    const long = `${scratch}/${'é x'.repeat(40)}`;
    mkdirSync(long);
    expect((await openSandbox('required', host, long)).facts.unavailable).toBeNull();
  });
});
