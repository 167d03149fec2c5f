import { createPrivateKey, createPublicKey, verify } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { openReceipt, serializeReceipt } from '../../src/receipt/seal.js';
import {
  assertSignedBy,
  envelopeSchema,
  openEnvelope,
  signedBytes,
  signEnvelope,
  signReceipt,
} from '../../src/receipt/signature.js';
import { sampleReceipt } from '../support/receipts.js';

const TYPE = 'http://example.com/HelloWorld';
const BODY = Buffer.from('hello world');

// A public test key: the bytes 0 to 31.
const SEED = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte));
const PRIVATE = createPrivateKey({
  key: Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), SEED]),
  format: 'der',
  type: 'pkcs8',
});
const PUBLIC = createPublicKey(PRIVATE);

const check = (receipt) =>
  assertSignedBy(openReceipt(Buffer.from(serializeReceipt(receipt)), 'r'), PUBLIC, 'r');

test("the signed bytes are those of the DSSE specification's vector", () => {
  const bytes = signedBytes(TYPE, BODY);
  expect(bytes.toString()).toBe('DSSEv1 29 http://example.com/HelloWorld 11 hello world');
  const jwk = {
    kty: 'EC',
    crv: 'P-256',
    x: 'Z805D3eqNZywjCI19lInBJOp7YMrCrzAH3CVTAOQ0jg',
    y: 'DHgr1U4mkSWkT0Qzr_FDLOlOErynOqZ6yAzqEmCN33Q',
  };
  const key = createPublicKey({ key: jwk, format: 'jwk' });
  const sig =
    'A3JqsQGtVsJ2O2xqrI5IcnXip5GToJ3F+FnZ+O88SjtR6rDAajabZKciJTfUiHqJPcIAriEGAHTVeCUjW2JIZA==';
  expect(
    verify('sha256', bytes, { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(sig, 'base64')),
  ).toBe(true);
});

test('Ed25519 gives the known signature, which opens in either base64 and under any key id', () => {
  const envelope = signEnvelope(TYPE, BODY, PRIVATE);
  const [{ sig }] = envelope.signatures;
  expect(sig).toBe(
    'FDBuhhGZHrQaLnHA+xYDozNBKtORTT3EFhGJXczChh8PCqB471sDESzy2zguMGQOk8D+Ij2hb/eoUkqxc/qgCg==',
  );
  const signatures = [
    { sig: 'AAAA' },
    { keyid: 'other', sig: Buffer.from(sig, 'base64').toString('base64url') },
  ];
  expect(openEnvelope(envelopeSchema.parse({ ...envelope, signatures, more: 1 }), PUBLIC)).toEqual(
    BODY,
  );
  expect(envelopeSchema.safeParse({ ...envelope, signatures: [{ sig: `!${sig}` }] }).success).toBe(
    false,
  );
});

test('no flipped bit, and no other content, passes for a signed receipt', () => {
  const signed = signReceipt(sampleReceipt(), PRIVATE);
  const { signature } = signed;
  expect(() => check(signed)).not.toThrow();
  const flip = (text, bit) => {
    const bytes = Buffer.from(text, 'base64');
    bytes[(bit >> 3) % bytes.length] ^= 1 << (bit & 7);
    return bytes.toString('base64');
  };
  const property = fc.property(fc.nat(), fc.string(), (bit, text) => {
    const withEnvelope = (fields) => () =>
      check({ ...signed, signature: { ...signature, ...fields } });
    expect(withEnvelope({ payload: flip(signature.payload, bit) })).toThrow(
      'not signed with this key',
    );
    expect(withEnvelope({ signatures: [{ sig: flip(signature.signatures[0].sig, bit) }] })).toThrow(
      'not signed with this key',
    );
    expect(withEnvelope({ payloadType: text })).toThrow('no DSSE envelope');
    expect(() =>
      check({ ...sampleReceipt({ claim: { text, status: 'supported' } }), signature }),
    ).toThrow('sealed again');
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});
