import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { sha256 } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import { parseObject } from '../lib/json.js';
import type { Receipt } from '../model/receipt.js';
import type { OpenedReceipt } from './seal.js';

// Node's base64 decoder silently skips invalid characters, so they are rejected here.
const base64 = z.string().regex(/^([A-Za-z0-9+/]*|[\w-]*)={0,2}$/);

export const envelopeSchema = z.object({
  payload: base64,
  payloadType: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: base64 })).max(100),
});

type Envelope = z.infer<typeof envelopeSchema>;

/** The bytes that DSSE signs: its pre-authentication encoding. */
export function signedBytes(type: string, body: Buffer): Buffer {
  const header = `DSSEv1 ${Buffer.byteLength(type)} ${type} ${body.length} `;
  return Buffer.concat([Buffer.from(header), body]);
}

/** The SHA-256 of the public key, in its DER form. */
export function keyId(key: KeyObject): string {
  const publicKey = key.type === 'public' ? key : createPublicKey(key);
  return sha256(publicKey.export({ type: 'spki', format: 'der' }));
}

export function signEnvelope(payloadType: string, body: Buffer, key: KeyObject): Envelope {
  const sig = sign(null, signedBytes(payloadType, body), key).toString('base64');
  return {
    payload: body.toString('base64'),
    payloadType,
    signatures: [{ keyid: keyId(key), sig }],
  };
}

/** The body if `key` signed it, or null. The `keyid` is ignored, because it is not signed. */
export function openEnvelope(envelope: Envelope, key: KeyObject): Buffer | null {
  const body = Buffer.from(envelope.payload, 'base64');
  const bytes = signedBytes(envelope.payloadType, body);
  const isSigned = envelope.signatures.some(({ sig }) =>
    verify(null, bytes, key, Buffer.from(sig, 'base64')),
  );
  return isSigned ? body : null;
}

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
