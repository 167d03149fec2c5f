// Cursor sends its answer to one hook and its stop to another, and the stop may come first. The
// message is handed over in a file, since the stop hook holds the session's lock while it waits.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadRecord, saveRecord } from '../../lib/cache/records.js';
import { declaredSecrets, maskProse } from '../../verify/conclude/mask.js';
import { type Address, type Call, storedAt } from './state.js';

const LONGEST_WAIT_MS = 3000;
const RECENT_MS = 1000;
const POLL_MS = 50;

interface Message {
  readonly text: string | undefined;
  readonly response: string | undefined;
  readonly at: number;
}

const fileFor = ({ host, root, id }: Address): string => storedAt(host, [root, id, 'message']);

export function saveMessage(address: Address, { event, calledAt }: Call): void {
  const text =
    event.claim && maskProse(event.claim, declaredSecrets(address.root, address.host.env));
  const message: Message = { text, response: event.response, at: calledAt };
  saveRecord(fileFor(address), message);
}

/** The last message of the response that is stopping. One from another response is never used. */
export async function awaitMessage(address: Address, call: Call): Promise<string | undefined> {
  const file = fileFor(address);
  for (let waited = 0; ; waited += POLL_MS) {
    const saved = loadRecord(file) as Message | undefined;
    const message = saved?.response === call.event.response ? saved : undefined;
    // An older message of the same response may be a remark between two tool calls.
    if ((message && message.at > call.calledAt - RECENT_MS) || waited >= LONGEST_WAIT_MS) {
      rmSync(file, { force: true });
      return message?.text;
    }
    await sleep(POLL_MS, undefined, { signal: call.signal });
  }
}
