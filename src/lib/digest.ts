import canonicalize from 'canonicalize';
import { createHash } from 'node:crypto';

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** The hex SHA-256 of a value's RFC 8785 form. */
export function digestOf(value: unknown): string {
  return sha256(canonicalize(value) ?? '');
}
