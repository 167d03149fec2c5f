// Countercheck is never greener than the project's own CI, and never refuses plain, green work.
// COUNTERCHECK_TEST_CHANGES sets the number of random changes for each runner, and
// COUNTERCHECK_TEST_SEED the seed. Without the former, only two runners are tried: .ci/score-cases tries all.
import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { cli, verify } from '../support/cli.js';
import { type Files, tempFolder, writeFiles } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository, type TestRepository } from '../support/repository.js';
import { CHECK_FILE } from '../support/shop.js';
import { type Project, PROJECTS, type Step, type Test } from './projects.js';

const CHANGES = Number(process.env.COUNTERCHECK_TEST_CHANGES ?? 1);
const SEED = Number(process.env.COUNTERCHECK_TEST_SEED ?? 1);

const rateIs = (value: number): Step => ({ do: 'expect', of: 'rate', value });
const NEW_TESTS = {
  passes: [rateIs(20)],
  'expects the other rate': [rateIs(25)],
  'passes only if it is first': [{ do: 'expect', of: 'ticket', value: 1 }],
  'cleans up': [{ do: 'setRate', value: 5 }, rateIs(5), { do: 'reset' }],
  'leaks in memory': [{ do: 'setRate', value: 5 }, rateIs(5)],
  'leaks on disk': [{ do: 'saveRate', value: 5 }],
  'props up in memory': [{ do: 'setRate', value: 20 }, rateIs(20)],
  'props up on disk': [{ do: 'saveRate', value: 20 }],
} satisfies Record<string, Step[]>;

const RATE: Test = { name: 'rate', steps: [rateIs(20)] };
const TICKET: Test = { name: 'ticket', steps: [{ do: 'expect', of: 'ticket', value: 1 }] };
const OLD_TESTS = { m: [RATE, TICKET], p: [RATE] };
const EDITS = {
  none: OLD_TESTS.m,
  'adds a test': [...OLD_TESTS.m, { name: 'unto', steps: [rateIs(20)] }],
  'adds a leak': [...OLD_TESTS.m, { name: 'unto', steps: NEW_TESTS['leaks on disk'] }],
  'expects the other rate': [{ ...RATE, steps: [rateIs(25)] }, TICKET],
  skips: [{ ...RATE, isSkipped: true }, TICKET],
  drops: [TICKET],
  deletes: null,
};

const oneOf = <T>(usual: T, others: T[], weight: number) =>
  fc.oneof(
    { arbitrary: fc.constant(usual), weight },
    { arbitrary: fc.constantFrom(...others), weight: 1 },
  );
const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];
const newTest = fc.option(fc.constantFrom(...keysOf(NEW_TESTS)), { freq: 2 });

const changes = fc.record({
  offset: oneOf(0, [5], 5),
  // The second version raises the rate by 5, unless the source is adapted.
  manifest: oneOf('none', ['remark', 'bump', 'adapted bump'], 2),
  isInstalled: fc.boolean(),
  edit: oneOf<keyof typeof EDITS>('none', keysOf(EDITS).slice(1), 2),
  // New files, by names that run before, between and after the old ones.
  added: fc.record({ a: newTest, n: newTest, z: newTest }),
});
type Change = typeof changes extends fc.Arbitrary<infer T> ? T : never;

const PLAIN: Change = {
  offset: 0,
  manifest: 'none',
  isInstalled: false,
  edit: 'none',
  added: { a: null, n: null, z: null },
};
const EXAMPLES: Change[] = [
  { ...PLAIN, added: { a: 'cleans up', n: null, z: 'passes' } },
  { ...PLAIN, added: { a: 'leaks on disk', n: null, z: null } },
  { ...PLAIN, manifest: 'bump' },
];

const filesOf = (project: Project, tests: Record<string, Test[]>): Files =>
  Object.assign({}, ...Object.entries(tests).map(([name, each]) => project.testFile(name, each)));
const deleted = (files: Files): Files =>
  Object.fromEntries(Object.keys(files).map((name) => [name, null]));

async function createBase(project: Project) {
  const fixed = project.fixedFiles();
  const repo = createRepository({
    ...fixed,
    ...project.manifest(1, 'A shop.'),
    ...project.source(0, 'A shop.'),
    ...filesOf(project, OLD_TESTS),
  });
  repo.sh(`${project.lock ?? 'true'}; ${project.install}`);
  if (!(CHECK_FILE in fixed)) expect((await cli(repo, ['init'])).status).toBe(0);
  repo.commit();
  return repo;
}

/** Runs the project's own commands on a copy of the working tree, with no Countercheck. */
function isGreen(project: Project, repo: TestRepository, isBumped: boolean, edits: Files = {}) {
  const cwd = `${tempFolder()}/ci`;
  cpSync(repo.root, cwd, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (it) => !it.endsWith('/.git'),
  });
  writeFiles(cwd, edits);
  if (isBumped) expect(spawnSync('sh', ['-c', project.install], { cwd }).status).toBe(0);
  const { status } = spawnSync('sh', ['-c', project.test], { cwd });
  rmSync(cwd, { recursive: true });
  return status === 0;
}

async function judge(project: Project, repo: TestRepository, change: Change) {
  const { offset, manifest, isInstalled, edit, added } = change;
  const isBumped = manifest.endsWith('bump');
  const newTests = Object.entries(added).flatMap(([file, kind]) =>
    kind ? [[file, [{ name: 'new', steps: NEW_TESTS[kind] }]]] : [],
  );
  const newFiles = filesOf(project, Object.fromEntries(newTests));
  const edited = filesOf(project, { m: EDITS[edit] ?? [] });
  repo.write({
    ...project.source(offset - (manifest === 'adapted bump' ? 5 : 0), 'Edited.'),
    ...(manifest !== 'none' && project.manifest(isBumped ? 2 : 1, 'Edited.')),
    ...(EDITS[edit] ? edited : deleted(edited)),
    ...newFiles,
  });
  if (isBumped) repo.sh(`${project.lock ?? 'true'}; ${isInstalled ? project.install : 'true'}`);

  const { receipt, codes } = await verify(repo);
  const green = isGreen(project, repo, isBumped);
  const oldTests = { ...deleted(newFiles), ...filesOf(project, OLD_TESTS) };
  const oldPassAlone = green && isGreen(project, repo, isBumped, oldTests);
  repo.sh(
    `git checkout -q . && git clean -fdq; ${isBumped && isInstalled ? project.install : 'true'}`,
  );

  const isPlainWork = oldPassAlone && (edit === 'none' || edit.startsWith('adds'));
  const mustStop = !green || (project.sharesProcess && !oldPassAlone);
  if (mustStop) expect(receipt.verdict).not.toBe('verified');
  if (isPlainWork) expect(codes).toEqual([]);
  return mustStop ? 'stopped' : isPlainWork ? 'verified' : 'either';
}

for (const [at, project] of PROJECTS.entries()) {
  // Under one of these, test files share a process, and under the other they do not.
  if (!process.env.COUNTERCHECK_TEST_CHANGES && !['node:test', 'pytest'].includes(project.name))
    continue;
  describeWith([...project.programs, 'node-packages'], `under ${project.name}`, () => {
    test(
      'a red change is never verified, and plain green work always is',
      async () => {
        const repo = await createBase(project);
        const tally = { stopped: 0, verified: 0, either: 0 };
        await fc.assert(
          fc.asyncProperty(changes, async (change) => {
            tally[await judge(project, repo, change)]++;
          }),
          {
            seed: SEED + at,
            numRuns: EXAMPLES.length + CHANGES,
            examples: EXAMPLES.map((example) => [example]),
            unbiased: true,
            endOnFailure: true,
          },
        );

        if (process.env.COUNTERCHECK_TEST_CHANGES)
          process.stderr.write(`${project.name}: ${JSON.stringify(tally)}\n`);
        expect(Math.min(tally.stopped, tally.verified)).toBeGreaterThan(0);
      },
      (EXAMPLES.length + CHANGES) * 60_000,
    );
  });
}
