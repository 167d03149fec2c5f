import { CountercheckError } from '../lib/errors.js';
import type { Host } from '../lib/host.js';
import type { Receipt } from '../model/receipt.js';
import { readIfPossible } from './logs/read.js';
import { UNCHECKED_COMMITS } from './notice.js';
import { costSoFar, receiptForTurn } from './receipt-for-turn.js';
import { latestSession, loadSession } from './session/state.js';
import { withTurn } from './session/turn.js';

/**
 * Judges the working tree as it is now against a session's base, so the result is never an older
 * turn's. It changes nothing in the session. Without an `id`, the latest session counts.
 */
export async function judgeSession(
  tree: { readonly root: string; readonly host: Host },
  id: string | undefined,
  signal: AbortSignal,
): Promise<Receipt> {
  const wanted = id ?? latestSession(tree);
  const session = wanted === undefined ? undefined : loadSession({ ...tree, id: wanted });
  const { start, said, hasGap, transcript } = session?.state ?? {};
  if (hasGap) throw new CountercheckError('no_session', UNCHECKED_COMMITS);
  if (!session || !start) {
    throw new CountercheckError(
      'no_session',
      `No hook has recorded ${id === undefined ? 'a' : 'that'} session in ${tree.root}, so nothing was checked. Run \`countercheck hook status\` to see why.`,
    );
  }
  const log = await readIfPossible(transcript, signal);
  const { agent = null, model = null } = log?.summary ?? {};
  const statement = {
    claim: said?.claim ?? null,
    agent: { name: said?.agent ?? agent, model },
    cost: costSoFar(session, log),
  };
  return withTurn(
    session,
    start,
    async (turn) => (await receiptForTurn(turn, session, statement, signal)).receipt,
  );
}
