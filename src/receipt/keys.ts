import * as crypto from 'node:crypto';
import { mkdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CountercheckError, errorMessage, orUndefined } from '../lib/errors.js';
import { readLimited, tryLstat } from '../lib/files.js';
import { decodeText } from '../lib/text.js';

export interface SigningKey {
  readonly key: crypto.KeyObject;
  /** The key's text, which is hidden from checks and masked in all output. */
  readonly secret: string;
  /** The real path that it was read from, if it has one. */
  readonly file?: string;
}

function parseKey(text: string, kind: 'PRIVATE' | 'PUBLIC', label: string): crypto.KeyObject {
  const refuse = (problem: string): CountercheckError =>
    new CountercheckError(
      'bad_key',
      `${label} ${problem}. Give the ${kind === 'PRIVATE' ? 'NAME.pem' : 'NAME.pub.pem'} that \`countercheck keygen --out NAME\` writes.`,
    );
  const [, found, body = ''] = /-----BEGIN ([A-Z ]{1,40}) KEY-----([^-]*)/.exec(text) ?? [];
  if (found === undefined) throw refuse('holds no key in PEM form');
  if (found !== kind) throw refuse(`holds the wrong kind of key (${found.toLowerCase()})`);
  // Secret stores and shells fold, indent or escape a key's lines.
  const der = Buffer.from(body.replace(/\\[rn]|\s/g, ''), 'base64');
  const key = orUndefined(() =>
    kind === 'PRIVATE'
      ? crypto.createPrivateKey({ key: der, format: 'der', type: 'pkcs8' })
      : crypto.createPublicKey({ key: der, format: 'der', type: 'spki' }),
  );
  if (!key) throw refuse('holds a key that is cut off or damaged');
  if (key.asymmetricKeyType === 'ed25519') return key;
  throw refuse(`holds a key of type ${key.asymmetricKeyType ?? 'unknown'}, not Ed25519`);
}

export function parseSigningKey(text: string, label: string): SigningKey {
  const key = parseKey(text, 'PRIVATE', label);
  return { key, secret: key.export({ type: 'pkcs8', format: 'der' }).toString('base64') };
}

export function readSigningKey(file: string, warn: (message: string) => void): SigningKey {
  const parsed = parseSigningKey(decodeText(readLimited(file, 1, 'signing key')), file);
  const stats = statSync(file === '-' ? '/dev/stdin' : file);
  if (!stats.isFile() || stats.nlink === 0) return parsed;
  const real = realpathSync(file === '-' ? '/dev/stdin' : file);
  if (stats.mode & 0o077)
    warn(`other users can read the signing key. Run \`chmod 600\` on ${real}.`);
  return { ...parsed, file: real };
}

export function readPublicKey(file: string): crypto.KeyObject {
  return parseKey(decodeText(readLimited(file, 1, 'public key')), 'PUBLIC', file);
}

/** Writes NAME.pem and NAME.pub.pem: both or neither, and never over a file. */
export function createKeyPair(name: string): { privateFile: string; publicFile: string } {
  const [privateFile, publicFile] = [`${name}.pem`, `${name}.pub.pem`];
  const { privateKey, publicKey } = crypto.generateKeyPairSync('ed25519');
  const written: string[] = [];
  try {
    if (/(^|\/)\.{0,2}$/.test(name)) throw new Error(`"${name}" names a folder, not a key`);
    const taken = [privateFile, publicFile].find(tryLstat);
    if (taken) throw new Error(`${taken} exists already`);
    mkdirSync(path.dirname(privateFile), { recursive: true, mode: 0o700 });
    for (const [file, pem, mode] of [
      [privateFile, privateKey.export({ type: 'pkcs8', format: 'pem' }), 0o600],
      [publicFile, publicKey.export({ type: 'spki', format: 'pem' }), 0o644],
    ] as const) {
      writeFileSync(file, pem, { flag: 'wx', mode, flush: true });
      written.push(file);
    }
  } catch (error) {
    for (const file of written) rmSync(file);
    throw new CountercheckError(
      'unwritable_key',
      `No key was written (${errorMessage(error)}). Give --out a new name, in a folder that you can write to.`,
      error,
    );
  }
  return { privateFile, publicFile };
}
