import { expect, test } from '@jest/globals';
import { openSandbox } from '../../src/sandbox/open.js';
import { tempFolder, writeFiles } from '../support/folders.js';
import { testHost } from './stage.js';

test("the self-test notices a Seatbelt that leaves the host's FIFOs open", async () => {
  const folder = tempFolder();
  writeFiles(folder, {
    exec: '#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done; shift; exec "$@"\n',
  });
  const { host, scratch } = testHost({}, 'darwin');
  const opened = openSandbox('required', host, scratch, { sandboxExec: `${folder}/exec` });
  await expect(opened).rejects.toThrow(/open a FIFO outside/);
});
