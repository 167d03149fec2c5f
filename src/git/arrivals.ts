import type { Repository } from './repository.js';

/** Where a repository's history stood at some moment. */
export interface Mark {
  readonly head: string;
  readonly tips: readonly string[];
  readonly reflogLength: number;
}

/** The work of others that has reached HEAD since a mark. */
export interface Arrivals {
  /** The newest commit that holds none of the work done here. */
  readonly anchor: string;
  /** What came in beside it. `isApart`: that work does not build on any done here. */
  readonly steps: readonly { from: string; to: string; isApart: boolean }[];
}

interface Move {
  readonly commit: string;
  readonly parents: readonly string[];
  readonly action: string;
  readonly makesCommit: boolean;
}

async function linesOf({ git }: Repository, args: string[], input?: string): Promise<string[]> {
  const { stdout } = await git.attempt(args, input === undefined ? {} : { input });
  return stdout.toString().split('\n').filter(Boolean);
}

/** HEAD's moves, newest first. */
async function readReflog(repository: Repository): Promise<Move[]> {
  const args = ['log', '-g', '--no-show-signature', '--no-notes', '--format=%H %P%x09%gs', 'HEAD'];
  return (await linesOf(repository, [...args, '--'])).map((line) => {
    const [ids = '', subject = ''] = line.split('\t');
    const [commit = '', ...parents] = ids.trim().split(' ');
    const [action = '', detail = ''] = subject.split(': ');
    const onlyMoves =
      /^(checkout|reset)$|\((start|finish|abort)\)$/.test(action) ||
      (/^(pull|merge)\b/.test(action) && /^fast-forward/i.test(detail));
    return { commit, parents, action, makesCommit: !onlyMoves };
  });
}

function tipsOf(repository: Repository, ...folders: string[]): Promise<string[]> {
  return linesOf(repository, ['for-each-ref', '--format=%(objectname)', ...folders]);
}

export async function markHistory(repository: Repository): Promise<Mark> {
  const [tips, reflog] = await Promise.all([
    tipsOf(repository, 'refs/heads', 'refs/remotes', 'refs/tags'),
    readReflog(repository),
  ]);
  return { head: repository.head, tips: [...new Set(tips)], reflogLength: reflog.length };
}

/** The parents of each commit that `from` reaches and `not` does not, oldest first. */
async function walk(
  repository: Repository,
  from: readonly string[],
  not: readonly string[],
): Promise<Map<string, string[]>> {
  const args = [
    'rev-list',
    '--ignore-missing',
    '--topo-order',
    '--reverse',
    '--parents',
    '--stdin',
  ];
  const input = `${[...from, ...not.map((id) => `^${id}`)].join('\n')}\n`;
  const rows = (await linesOf(repository, args, input)).map((line) => line.split(' '));
  return new Map(rows.map(([commit = '', ...parents]) => [commit, parents]));
}

async function fetchedTips(repository: Repository, moves: readonly Move[]): Promise<string[]> {
  // Without a reflog, a commit that was pushed from here would look fetched.
  if (moves.length === 0) return [];
  const pulled = moves
    .filter(({ action }) => action.startsWith('pull'))
    .flatMap(({ commit, parents, makesCommit }) => (makesCommit ? parents.slice(1) : [commit]));
  const lastFetch = await linesOf(repository, ['rev-parse', '-q', '--verify', 'FETCH_HEAD']);
  return [...(await tipsOf(repository, 'refs/remotes')), ...lastFetch, ...pulled];
}

/** A commit counts as made here unless it was there at the mark, or came from another repository. */
export async function findArrivals(repository: Repository, mark: Mark): Promise<Arrivals> {
  if (repository.head === mark.head) return { anchor: mark.head, steps: [] };
  const moves = (await readReflog(repository)).slice(0, -mark.reflogLength || undefined);
  const switchedTo = moves.find(
    ({ action, commit }, at) =>
      action === 'checkout' && commit !== (moves[at + 1]?.commit ?? mark.head),
  )?.commit;
  const [ends, known] = [
    [repository.head, switchedTo ?? mark.head],
    [mark.head, ...mark.tips],
  ];
  const fresh = await walk(repository, ends, known);
  const local = await walk(repository, ends, [...known, ...(await fetchedTips(repository, moves))]);
  const made = new Set(moves.flatMap((move) => (move.makesCommit ? move.commit : [])));

  const holdsOwnWork = new Set<string>();
  const later: Arrivals['steps'][number][] = [];
  for (const [commit, parents] of fresh) {
    const isOwn = made.has(commit) || local.has(commit);
    if (!isOwn && !parents.some((parent) => holdsOwnWork.has(parent))) continue;
    holdsOwnWork.add(commit);
    const [from, other] = parents;
    if (!isOwn && from && !other) later.push({ from, to: commit, isApart: false });
  }
  const foundations = (tip: string): string[] => {
    const reached = new Set([tip]);
    for (const commit of reached) {
      if (holdsOwnWork.has(commit)) fresh.get(commit)?.forEach((parent) => reached.add(parent));
    }
    return [...reached].filter((commit) => !holdsOwnWork.has(commit));
  };

  // Only a switch of branch moves the anchor back: a reset or an amend must not drop a test.
  let anchor = (switchedTo && foundations(switchedTo)[0]) ?? mark.head;
  const steps: Arrivals['steps'][number][] = [];
  const newest = ['merge-base', '--independent', anchor, ...foundations(repository.head)];
  for (const to of await linesOf(repository, newest)) {
    const [from] = await linesOf(repository, ['merge-base', anchor, to]);
    if (from === anchor) anchor = to;
    else if (from) steps.push({ from, to, isApart: true });
  }
  return { anchor, steps: [...steps, ...later] };
}
