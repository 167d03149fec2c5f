import { rmSync } from 'node:fs';
import { CLI } from '../support/cli.js';
import { receiptOf, runAction } from '../support/github-action.js';
import { checkOut } from '../support/github-checkout.js';
import { GitHubServer } from '../support/github-server.js';
import { TestRepository } from '../support/repository.js';
import { plainSuite, type Project, run, timeInTurns, verify } from './measure.js';

// The time of each entry point on one project, beside its plain suite.

/** The project's change as a pull request, through the Action's bundle, on a machine with an empty cache. */
async function timeAction({ root }: Project) {
  const origin = new TestRepository();
  const base = origin.sh(`git clone -q '${root}' .; git checkout -q -B main
    git config uploadpack.allowAnySHA1InWant true; git rev-parse HEAD`);
  const head = origin.sh(`git checkout -q -b agent; git --work-tree '${root}' add -A
    git commit -qm change; git reset -q --hard; git rev-parse HEAD`);
  const merge = origin.sh(`git checkout -q --detach main; git merge -q --no-ff -m merge agent
    git update-ref refs/pull/7/merge HEAD; git rev-parse HEAD`);
  const [github, checkout] = [await new GitHubServer().start(), checkOut(origin, merge, 2)];
  github.head = head;
  const pull_request = {
    number: 7,
    title: 'A change',
    user: { login: 'author' },
    base: { sha: base, ref: 'main' },
    head: { sha: head, ref: 'agent' },
  };
  const start = performance.now();
  const ran = await runAction(github, checkout, { event: { pull_request } });
  const seconds = (performance.now() - start) / 1000;
  github.stop();
  if (receiptOf(ran).verdict !== 'verified') throw new Error(ran.log);
  return seconds;
}

export async function interfaces(name: string, repo: Project) {
  const proving = () => verify(repo, '--proof', 'full');
  const emptyCache = () => rmSync(repo.cache, { recursive: true, force: true });
  const { plain, ...times } = timeInTurns(
    {
      plain: plainSuite(repo),
      'doctor --run': {
        prepare: emptyCache,
        time: () => run(repo, process.execPath, CLI, 'doctor', '--run'),
      },
      'verify, first run': { prepare: emptyCache, time: proving },
      'verify, base known': { time: proving },
    },
    1,
  );
  times['the Action, first run'] = [await timeAction(repo)];
  for (const [work, [seconds]] of Object.entries(times)) {
    const beside = `beside ${plain[0].toFixed(2)} s: ${(seconds / plain[0]).toFixed(2)}×`;
    console.log(`${name}, ${work}: ${seconds.toFixed(2)} s ${beside}`);
  }
}
