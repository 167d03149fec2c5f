import { describe } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { keepsChangeTimes } from '../../src/lib/cache/change-times.js';

const PROBES: Record<string, string> = {
  // A temp folder on tmpfs gets no warm copies.
  'change-times': String(keepsChangeTimes(tmpdir())),
  postgres: 'command -v postgres || ls /usr/lib/postgresql/*/bin/postgres',
  mysql: 'PATH=$PATH:/usr/sbin command -v mysqld',
  django: 'python3 -c "import django"',
  releases: `for each in oldest newest; do test -d __tests__/packages/$each/node_modules || exit; done
    test -x .tools/newest/bin/node -a -x .tools/newest-ruby/bin/ruby`,
  'node-packages': 'test -f __tests__/packages/node_modules/.package-lock.json',
  sandbox:
    process.platform === 'darwin'
      ? `/usr/bin/sandbox-exec -p '(version 1)(allow default)' true`
      : 'bwrap --unshare-all --ro-bind / / --proc /proc true',
};

function isAvailable(program: string) {
  return spawnSync('sh', ['-c', PROBES[program] ?? `command -v ${program}`]).status === 0;
}

/**
 * `describe`, skipped by name where a program is missing (`sandbox` stands for this platform's).
 * Under COUNTERCHECK_TEST_NO_SKIP a missing program is an error.
 */
export function describeWith(programs: string[], name: string, body: () => void) {
  const missing = programs.filter((program) => !isAvailable(program)).join(', ');
  if (!missing) return describe(name, body);
  if (process.env.COUNTERCHECK_TEST_NO_SKIP) throw new Error(`"${name}" needs ${missing}`);
  process.stderr.write(`SKIPPED "${name}": needs ${missing}\n`);
  return describe.skip(name, body);
}

/** `describeWith`, for slow tests that only the longer job runs: see `.ci/score-cases`. */
export function describeInLongRun(programs: string[], name: string, body: () => void) {
  if (process.env.COUNTERCHECK_TEST_LONG) describeWith(programs, name, body);
  else describe.skip(`${name} (only with COUNTERCHECK_TEST_LONG=1)`, body);
}
