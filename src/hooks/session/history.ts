import type { Repository } from '../../git/repository.js';

/** Where a repository's history stood at some moment. */
export interface Mark {
  readonly head: string;
  readonly tips: readonly string[];
  readonly reflogLength: number;
}

interface Move {
  readonly commit: string;
  readonly parents: readonly string[];
  readonly action: string;
  readonly makesCommit: boolean;
}

/** The lines that a git command prints. Its words are split at spaces. */
async function linesOf({ git }: Repository, command: string, input?: string): Promise<string[]> {
  const { stdout } = await git.attempt(command.split(' '), input === undefined ? {} : { input });
  return stdout.toString().split('\n').filter(Boolean);
}

/** The entries of HEAD's reflog, newest first. */
export async function readReflog(repository: Repository): Promise<Move[]> {
  const command = 'log -g --no-show-signature --no-notes --format=%H%x20%P%x09%gs HEAD --';
  return (await linesOf(repository, command)).map((line) => {
    const [ids = '', subject = ''] = line.split('\t');
    const [commit = '', ...parents] = ids.trim().split(' ');
    const [action = '', detail = ''] = subject.split(': ');
    const onlyMoves =
      /^(checkout|reset|)$|\((start|finish|abort)\)$/.test(action) ||
      (/^(pull|merge)\b/.test(action) && /^fast-forward/i.test(detail));
    return { commit, parents, action, makesCommit: !onlyMoves };
  });
}

export function movesSince(reflog: readonly Move[], mark: Pick<Mark, 'reflogLength'>): Move[] {
  return reflog.slice(0, -mark.reflogLength || undefined);
}

function tipsOf(repository: Repository, query: string): Promise<string[]> {
  return linesOf(repository, `for-each-ref --format=%(objectname) ${query}`);
}

export async function markHistory(repository: Repository): Promise<Mark> {
  const [tips, reflog] = await Promise.all([
    tipsOf(repository, 'refs/heads refs/remotes refs/tags'),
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
  const command = 'rev-list --ignore-missing --topo-order --reverse --parents --stdin';
  const input = `${[...from, ...not.map((id) => `^${id}`)].join('\n')}\n`;
  const rows = (await linesOf(repository, command, input)).map((line) => line.split(' '));
  return new Map(rows.map(([commit = '', ...parents]) => [commit, parents]));
}

/**
 * Reconstructs the mark for a worktree that the agent entered in the middle of a session. `tips`
 * are the commits that the repository's refs pointed to when the session began.
 */
export async function markAsOf(repository: Repository, tips: readonly string[]): Promise<Mark> {
  const since = await walk(repository, [repository.head], tips);
  let head: string | undefined = repository.head;
  while (head !== undefined && since.has(head)) head = since.get(head)?.[0];
  // No ancestor of HEAD was known then, so the session began in another repository.
  if (head === undefined) return markHistory(repository);
  const reflog = await readReflog(repository);
  const at = reflog.findIndex(({ commit }) => commit === head);
  return { head, tips, reflogLength: at === -1 ? 0 : reflog.length - at };
}

/** When HEAD's commit was made, in milliseconds. */
export async function committedAt(repository: Repository): Promise<number> {
  const [seconds] = await linesOf(repository, 'log -1 --no-show-signature --format=%ct HEAD --');
  return Number(seconds) * 1000;
}

/** Whether a remote is known to hold HEAD's commit. */
export async function isPublished(repository: Repository): Promise<boolean> {
  return (await tipsOf(repository, '--count=1 --contains=HEAD refs/remotes')).length > 0;
}

async function fetchedTips(repository: Repository, moves: readonly Move[]): Promise<string[]> {
  const pulled = moves
    .filter(({ action }) => action.startsWith('pull'))
    .flatMap(({ commit, parents, makesCommit }) => (makesCommit ? parents.slice(1) : [commit]));
  const lastFetch = await linesOf(repository, 'rev-parse -q --verify FETCH_HEAD');
  return [...(await tipsOf(repository, 'refs/remotes')), ...lastFetch, ...pulled];
}

/** Other people's commits that have reached HEAD since a mark, by a pull, merge or branch switch. */
interface Arrivals {
  /** The newest commit that holds none of the work done here. */
  readonly anchor: string;
  /** Other people's commits that the anchor lacks. `isIndependent` means that they build on no local work. */
  readonly steps: readonly { from: string; to: string; isIndependent: boolean }[];
}

/** A commit counts as made here unless it was there at the mark, or came from another repository. */
export async function findArrivals(repository: Repository, mark: Mark): Promise<Arrivals> {
  // During an unfinished merge, the other side's files are already in the working tree.
  const merging = await linesOf(repository, 'rev-parse -q --verify MERGE_HEAD');
  const heads = [repository.head, ...merging];
  if (heads.every((head) => head === mark.head)) return { anchor: mark.head, steps: [] };
  const reflog = await readReflog(repository);
  const moves = movesSince(reflog, mark);
  // Without a reflog, a commit that was pushed from here would look fetched.
  const fetched = reflog.length > 0 ? await fetchedTips(repository, moves) : [];
  const made = new Set(moves.flatMap((move) => (move.makesCommit ? move.commit : [])));
  const known = [mark.head, ...mark.tips];
  const isNewlyFetched = (commit: string): boolean =>
    fetched.includes(commit) && !made.has(commit) && !known.includes(commit);
  const switchedTo = moves.find(
    ({ action, commit }, at) =>
      (action === 'checkout' || (action === 'reset' && isNewlyFetched(commit))) &&
      commit !== (moves[at + 1]?.commit ?? mark.head),
  )?.commit;
  const ends = [...heads, switchedTo ?? mark.head];
  const fresh = await walk(repository, ends, known);
  const local = await walk(repository, ends, [...known, ...fetched]);

  const holdsOwnWork = new Set<string>();
  const later: Arrivals['steps'][number][] = [];
  for (const [commit, parents] of fresh) {
    const isOwn = made.has(commit) || local.has(commit);
    if (!isOwn && !parents.some((parent) => holdsOwnWork.has(parent))) continue;
    holdsOwnWork.add(commit);
    const [from, other] = parents;
    if (!isOwn && from && !other) later.push({ from, to: commit, isIndependent: false });
  }
  const ancestorsWithoutOwnWork = (tip: string): string[] => {
    const reached = new Set([tip]);
    for (const commit of reached) {
      if (holdsOwnWork.has(commit)) fresh.get(commit)?.forEach((parent) => reached.add(parent));
    }
    return [...reached].filter((commit) => !holdsOwnWork.has(commit));
  };

  // Only a branch switch, or a reset to newly fetched commits, may move the anchor backwards.
  // Otherwise the agent could remove a test from the base by amending a commit.
  let anchor = (switchedTo && ancestorsWithoutOwnWork(switchedTo)[0]) ?? mark.head;
  const steps: Arrivals['steps'][number][] = [];
  const others = [anchor, ...heads.flatMap(ancestorsWithoutOwnWork)].join(' ');
  for (const to of await linesOf(repository, `merge-base --independent ${others}`)) {
    const [from] = await linesOf(repository, `merge-base ${anchor} ${to}`);
    if (from === anchor) anchor = to;
    else if (from) steps.push({ from, to, isIndependent: true });
  }
  return { anchor, steps: [...steps, ...later] };
}
