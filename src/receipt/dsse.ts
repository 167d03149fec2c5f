import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import * as z from 'zod';
import { sha256 } from '../lib/digest.js';

// Node's base64 decoder silently skips invalid characters, so they are rejected here.
const base64 = z.string().regex(/^([A-Za-z0-9+/]*|[\w-]*)={0,2}$/);

export const envelopeSchema = z.object({
  payload: base64,
  payloadType: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: base64 })).max(100),
});

export type Envelope = z.infer<typeof envelopeSchema>;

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

/**
 * Returns the body if `key` signed it, or null. The `keyid` is ignored, because it is not signed.
 */
export function openEnvelope(envelope: Envelope, key: KeyObject): Buffer | null {
  const body = Buffer.from(envelope.payload, 'base64');
  const bytes = signedBytes(envelope.payloadType, body);
  const isSigned = envelope.signatures.some(({ sig }) =>
    verify(null, bytes, key, Buffer.from(sig, 'base64')),
  );
  return isSigned ? body : null;
}
