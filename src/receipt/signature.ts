import type { KeyObject } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Envelope, envelopeSchema, openEnvelope, signEnvelope } from './dsse.js';
import { CountercheckError } from '../lib/errors.js';
import type { Receipt } from '../model/receipt.js';
import { type OpenedReceipt, parseObject } from './seal.js';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

export type SignedReceipt = Receipt & { readonly signature?: Envelope };

/** The part of the in-toto Statement that ties it to one receipt. */
function bindingOf({ seal, repo }: Receipt): Record<string, unknown> {
  return {
    _type: 'https://in-toto.io/Statement/v1',
    subject: [
      { name: 'receipt', digest: { sha256: seal } },
      { name: 'checked tree', digest: { gitTree: repo.tree } },
    ],
    predicateType: 'urn:countercheck:receipt:v1',
  };
}

export function signReceipt(receipt: Receipt, key: KeyObject): SignedReceipt {
  const { seal, verdict, created_at } = receipt;
  const statement = { ...bindingOf(receipt), predicate: { seal, verdict, created_at } };
  const signature = signEnvelope(PAYLOAD_TYPE, Buffer.from(JSON.stringify(statement)), key);
  return { ...receipt, signature };
}

function findFault({ receipt, stored }: OpenedReceipt, key: KeyObject): string | null {
  if (!stored.signature)
    return 'has no signature: it was never signed, or its signature was removed';
  const envelope = envelopeSchema.safeParse(stored.signature).data;
  if (envelope?.payloadType !== PAYLOAD_TYPE)
    return 'has a signature that is no DSSE envelope of an in-toto Statement';
  const body = openEnvelope(envelope, key);
  if (!body) return 'was not signed with this key, or its signature was edited';
  const statement = parseObject(body.toString());
  const isBound = Object.entries(bindingOf(receipt)).every(([name, value]) =>
    isDeepStrictEqual(statement[name], value),
  );
  return isBound ? null : 'was edited and sealed again: its signature is that of other content';
}

/** Throws `receipt_edited` unless the holder of `key` signed this very receipt. */
export function assertSignedBy(opened: OpenedReceipt, key: KeyObject, label: string): void {
  const fault = findFault(opened, key);
  if (fault === null) return;
  throw new CountercheckError(
    'receipt_edited',
    `${label} ${fault}. If the key is the right one, do not trust this receipt; run \`countercheck verify --sign-key\` for a new one.`,
  );
}
