// Reads the commits that a replay judges.
import { recogniseAgent } from '../claim/recognise-agent.js';
import { findCommit, type Repository } from '../git/repository.js';
import { splitFields } from '../git/run.js';
import { CountercheckError } from '../lib/errors.js';

export interface Commit {
  readonly id: string;
  /** The first parent, so that a merge stands for all that it brought in. */
  readonly parent: string;
  readonly subject: string;
  /** The subject, or the pull request's title where the subject only says that one was merged. */
  readonly title: string;
  /** The message, without the list of a squashed branch's own commits. */
  readonly claim: string;
  readonly agent: string | null;
}

export interface History {
  /** Oldest first, so that each commit's run can serve as the next one's baseline. */
  readonly commits: readonly Commit[];
  /** Why there are fewer than were asked for, if there are. */
  readonly endsAt: 'first_commit' | 'shallow_edge' | null;
}

// The user's settings could add signatures and notes to the output, or change its encoding.
const LOG = ['log', '-z', '--no-show-signature', '--no-notes', '--encoding=UTF-8'];
const MERGE = /^Merge (?:pull request #\d+ from [^/\s]+\/|branch ')([^\s']+)/;
/** GitHub's and GitLab's messages for a merge, which give the title after the subject. */
const TITLED = [
  /^Merge pull request (?<number>#\d+) .*\n\n(?<title>.+)/,
  /^Merge branch .*\n\n(?<title>.+)\n[^]*^See merge request \S*(?<number>!\d+)/m,
];
// A "fix" in this list usually mends an earlier commit of the same branch, and nothing in the parent.
const SQUASHED = /^.*\(#\d+\)\n\n\* /;

async function readCommit({ git }: Repository, entry: string): Promise<Commit | null> {
  const [ids = '', author = '', subject = '', ...lines] = entry.split('\n');
  const [id = '', parent, merged] = ids.split(' ');
  if (!parent) return null;
  const message = lines.join('\n').trim();
  // A merge has no trailers of its own. The commits that it brought in have them.
  const brought = ['--max-count=50', '--format=%an <%ae>%n%B', id, `^${parent}`, '--'];
  const commits = merged ? await git.ask(...LOG, ...brought) : `${author}\n${message}`;
  const branch = MERGE.exec(subject)?.[1] ?? null;
  const { title, number = '' } = TITLED.map((it) => it.exec(message)?.groups).find(Boolean) ?? {};
  return {
    id,
    parent,
    subject,
    title: title ? `${title} (${number})` : subject,
    claim: SQUASHED.test(message) ? subject : message,
    agent: recogniseAgent({ login: null, branch, commits, body: message }),
  };
}

async function resolveTip(repository: Repository, revision: string): Promise<string> {
  const tip = await findCommit(repository, revision);
  if (tip) return tip;
  const remedy = (await findCommit(repository, `origin/${revision}`))
    ? `Name the remote's branch: origin/${revision}.`
    : 'Check its spelling (`git branch --all`), or fetch it first.';
  throw new CountercheckError(
    'unknown_base',
    `--base "${revision}" is not a commit in this repository. ${remedy}`,
  );
}

/** The last `count` first-parent commits of a revision that have a parent to be judged against. */
export async function readHistory(
  repository: Repository,
  revision: string,
  count: number,
): Promise<History> {
  const tip = await resolveTip(repository, revision);
  const range = ['--first-parent', `--max-count=${count}`, tip, '--'];
  const log = await repository.git.bytes([...LOG, '--format=%H %P%n%an <%ae>%n%s%n%B', ...range]);
  const commits: Commit[] = [];
  for (const entry of splitFields(log).reverse()) {
    const commit = await readCommit(repository, entry);
    if (commit) commits.push(commit);
  }
  if (commits.length === 0) {
    throw new CountercheckError(
      'no_history',
      repository.shallow
        ? `This clone is shallow, and holds no parent of ${revision} to judge it against. Run \`git fetch --deepen=${count}\`, or in a workflow set \`fetch-depth: 0\` on actions/checkout.`
        : `${revision} is the first commit, so it has no parent to be judged against. Use \`countercheck verify\` for work that is not committed yet.`,
    );
  }
  const edge = repository.shallow ? 'shallow_edge' : 'first_commit';
  return { commits, endsAt: commits.length < count ? edge : null };
}
