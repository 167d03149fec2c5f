import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { describeHost } from '../../src/lib/host.js';
import { withWorkspace } from '../../src/execute/workspace.js';
import { withCopy } from '../../src/workspace/copy.js';
import { findDependencies } from '../../src/workspace/dependencies/dependencies.js';
import { takeSnapshot } from '../../src/verify/change/snapshot.js';
import { tempFolder } from '../support/folders.js';
import { describeWith } from '../support/programs.js';
import { createRepository } from '../support/repository.js';

const TREE = ['a', 'b', 'a/f', 'b/f', 'a/deep', 'a/deep/f', 'b/deep/f', 'top', 'é ü/f', 'new/er/f'];
const LINKED = [
  'deps/x/f',
  'deps/x',
  'deps/bin/tool',
  'deps/.cache/f',
  'deps/x/__pycache__/f',
  'deps',
];

// Shell lines on the paths $1 and $2. One that does not apply to what is there simply fails.
const EDITS = [
  'rm -rf "$1"; mkdir -p "$(dirname "$1")"; echo "$2" > "$1"',
  'rm -rf "$1"',
  'mv "$1" swap && { mv "$2" "$1"; mv swap "$2" || rm -rf swap; }',
  'test -f "$1" && chmod +x "$1"',
  'rm -rf "$1"; ln -s top "$1"',
  'test -f "$1" && cp -p "$1" was && tr a-z b-za < was > "$1"; touch -r was "$1"; rm was',
];
const DAMAGE = [
  ...EDITS,
  'chmod 500 "$1"',
  'chmod 000 "$1"',
  'chmod g+s,o+w .',
  'mkdir -p "$1/empty/inner"',
  'mkfifo "$1.pipe"',
  'ln "$1" "$2.hard"',
  'touch "$1/$(printf "\\377")"',
  'git init -q "$1"',
  'git add -A; git commit -qm x; echo x > .git/hooks/pre-commit',
  'rm -rf .git',
];
const IN_CHECKOUT = [
  ...EDITS,
  'git add -A; git -c user.name=t -c user.email=t@example.com commit -qm x',
  'echo "f eol=crlf" > .gitattributes',
];

const steps = (lines, paths, maxLength) =>
  fc.array(
    fc.tuple(fc.constantFrom(...lines), fc.constantFrom(...paths), fc.constantFrom(...paths)),
    { maxLength, size: 'max' },
  );
const round = fc.record({
  edits: steps(IN_CHECKOUT, TREE, 3),
  installs: fc.oneof(
    { weight: 3, arbitrary: fc.constant([]) },
    steps([EDITS[0], EDITS[5]], LINKED.slice(0, 5), 1),
  ),
  byCheck: steps(DAMAGE, [...TREE, ...LINKED], 4),
  atRest: steps(DAMAGE, [...TREE, ...LINKED], 1),
});

function apply(cwd, lines) {
  const env = { ...process.env, GIT_CEILING_DIRECTORIES: path.dirname(cwd) };
  for (const [line, ...paths] of lines) spawnSync('sh', ['-c', line, 'sh', ...paths], { cwd, env });
}

/** All that a check could tell two copies apart by. Of the times, that is only their order. */
function listing(root) {
  const found = {};
  const unchangedAt = fs.statSync(`${root}/still`).mtimeMs;
  const ageOf = (name, { mtimeMs }) => {
    if (/^\/(deps|\.git)(\/|$)/.test(name)) return Math.sign(mtimeMs - unchangedAt);
    return mtimeMs - unchangedAt;
  };
  const visit = (name) => {
    const file = Buffer.concat([Buffer.from(root), Buffer.from(name, 'latin1')]);
    const stats = fs.lstatSync(file);
    const content = stats.isSymbolicLink()
      ? fs.readlinkSync(file)
      : stats.isFile() && name !== '/.git/index'
        ? fs.readFileSync(file, 'utf8')
        : '';
    found[name] =
      `${stats.mode.toString(8)} ${stats.isDirectory() || stats.nlink} ${ageOf(name, stats)} ${content.replaceAll(root, 'ROOT')}`;
    if (stats.isDirectory())
      for (const entry of fs.readdirSync(file, 'latin1')) visit(`${name}/${entry}`);
  };
  visit('');
  return {
    ...found,
    // Unlike `status`, this goes by the times in the index and reads no file.
    statDirty: spawnSync('git', ['diff-files', '--name-only'], { cwd: root }).stdout.toString(),
    status: spawnSync('git', ['status', '--porcelain'], { cwd: root }).stdout.toString(),
  };
}

function inWorkspace(repo, cache, work) {
  const host = describeHost({ ...process.env, COUNTERCHECK_CACHE_DIR: cache });
  return withWorkspace({ repo: repo.root, base: 'HEAD' }, host, async (workspace) =>
    work(workspace, await takeSnapshot(workspace, ['deps'], workspace)),
  );
}

function createProject() {
  const names = [
    'a/f',
    'b/f',
    'a/deep/f',
    'b/deep/f',
    'top',
    'é ü/f',
    'still',
    'deps/x/f',
    'deps/.cache/f',
  ];
  const repo = createRepository({
    '.gitignore': '/deps\n',
    ...Object.fromEntries(names.map((name) => [name, `in ${name}\n`])),
  });
  return repo.write({ 'deps/bin/tool': `#!${repo.root}/deps/bin/python\n` });
}

function orderFor(repo, workspace, snapshot) {
  return {
    tree: snapshot.tree,
    head: workspace.repository.head,
    dependencies: findDependencies(repo.root, ['deps'], workspace),
  };
}

describeWith(['change-times'], 'a warm copy', () => {
  test('equals a new one after random edits and random damage', async () => {
    let reuses = 0;
    const property = fc.asyncProperty(
      fc.array(round, { minLength: 6, maxLength: 6 }),
      async (rounds) => {
        const repo = createProject();
        let born;
        for (const { edits, installs, byCheck, atRest } of rounds) {
          apply(repo.root, [...edits, ...installs]);
          await inWorkspace(repo, repo.cache, async (workspace, snapshot) => {
            const order = orderFor(repo, workspace, snapshot);
            const fresh = await withCopy(workspace, { ...order, keep: true }, async ({ root }) =>
              listing(root),
            );
            await withCopy(workspace, { ...order, snapshot }, async ({ root }) => {
              expect(listing(root)).toEqual(fresh);
              // Under new attributes, files that keep the base's bytes rightly look edited.
              if (!fresh['/.gitattributes']) expect(fresh.statDirty).toBe('');
              const { birthtimeMs } = fs.statSync(`${root}/still`);
              if (birthtimeMs === born) reuses++;
              born = birthtimeMs;
              apply(root, byCheck);
            });
          });
          for (const idle of repo
            .sh('ls -d ../cache/*/copies/*/idle/repo || true')
            .split('\n')
            .filter(Boolean)) {
            apply(path.join(repo.root, idle), atRest);
          }
        }
      },
    );
    await fc.assert(property, {
      seed: 9,
      numRuns: 10,
      endOnFailure: true,
    });
    expect(reuses).toBeGreaterThan(15);
  });

  test("the kept index gives the tree that a first run gives, whatever a file's size and time say", async () => {
    const repo = createProject().write({ crlf: 'a\r\n', '.gitattributes': 'crlf text\n' });
    repo.commit();
    const treeIn = (cache) => inWorkspace(repo, cache, (_, { tree }) => tree);
    const expectSameAfter = async (lines) => {
      await treeIn(repo.cache);
      apply(repo.root, lines);
      expect(await treeIn(repo.cache)).toBe(await treeIn(tempFolder()));
    };
    repo.sh('touch -t 202001010000 top a/f');
    await expectSameAfter([[EDITS[5], 'top']]);
    // Only files that have been left alone for a while are taken on trust.
    await new Promise((resolve) => setTimeout(resolve, 2200));
    fs.rmSync(repo.cache, { recursive: true });
    await expectSameAfter([[EDITS[5], 'a/f']]);
    await expectSameAfter([[EDITS[2], 'a/deep', 'b/deep']]);
    await expectSameAfter([['rm .gitattributes']]);
    await expectSameAfter([['git config core.autocrlf true']]);
    await expectSameAfter([['git config core.autocrlf false'], [IN_CHECKOUT[6]]]);
  });
});
