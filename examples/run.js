// Plays an example in a throwaway repository: node examples/run.js NAME
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const examples = import.meta.dirname;
const dist = process.env.COUNTERCHECK_TEST_DIST ?? path.join(examples, '../dist');
const EXIT_CODES = { attempt: 2, fix: 0 };
const COMMIT =
  'git init -q && git add -A && git -c user.name=Example -c user.email=example@example.com -c commit.gpgsign=false commit -qm Start';

function play(example, repo) {
  const story = JSON.parse(readFileSync(path.join(example, 'story.json'), 'utf8'));
  const run = (program, args) => spawnSync(program, args, { cwd: repo, stdio: 'inherit' }).status;
  const shell = (command) => run('sh', ['-c', command]) === 0;
  const enter = (act) => {
    console.log(`\n${story[act].story}\n`);
    cpSync(path.join(example, act), repo, { recursive: true });
    return shell(story[act].run ?? 'true');
  };
  const verify = ['verify', '--claim', story.claim];
  return (
    enter('base') &&
    shell(COMMIT) &&
    Object.entries(EXIT_CODES).every(
      ([act, exitCode]) =>
        shell('git checkout -q . && git clean -fdq') &&
        enter(act) &&
        run(process.execPath, [path.resolve(dist, 'cli/index.js'), ...verify]) === exitCode,
    )
  );
}

const names = readdirSync(examples).filter((name) => existsSync(`${examples}/${name}/story.json`));
if (!names.includes(process.argv[2])) {
  console.error(`Name an example: ${names.join(', ')}.`);
  process.exit(1);
}
const repo = mkdtempSync(path.join(tmpdir(), 'countercheck-example-'));
try {
  if (!play(path.join(examples, process.argv[2]), repo)) {
    console.error('The story did not go as written. See examples/README.md for what it needs.');
    process.exitCode = 1;
  }
} finally {
  rmSync(repo, { recursive: true, force: true });
}
