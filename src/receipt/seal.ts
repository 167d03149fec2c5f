import { digestOf } from '../lib/digest.js';
import { CountercheckError } from '../lib/errors.js';
import { isTooDeep, parseObject, TOO_DEEP } from '../lib/json.js';
import {
  type Receipt,
  RECEIPT_SCHEMA,
  receiptSchema,
  type UnsealedReceipt,
} from '../model/receipt.js';
import { decodeText } from '../lib/text.js';

const ID_LENGTH = 16;
const OUTSIDE_THE_SEAL = ['seal', 'id', 'signature'];

function sealOf(receipt: object): string {
  const sealed = Object.entries(receipt).filter(([key]) => !OUTSIDE_THE_SEAL.includes(key));
  return digestOf(Object.fromEntries(sealed));
}

export function sealReceipt(unsealed: UnsealedReceipt): Receipt {
  // RFC 8785 has no form for half a surrogate pair, which cut or hostile text can hold.
  const json = JSON.stringify(unsealed, (_, value: unknown) =>
    typeof value === 'string' ? value.toWellFormed() : value,
  );
  const { schema, ...content } = JSON.parse(json) as UnsealedReceipt;
  const seal = sealOf({ schema, ...content });
  return { schema, id: seal.slice(0, ID_LENGTH), seal, ...content };
}

export function serializeReceipt(receipt: object): string {
  return `${JSON.stringify(receipt, null, 2)}\n`;
}

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const children: unknown[] = Object.values(value);
  const own = Array.isArray(value) ? 0 : children.length;
  return children.reduce<number>((sum, child) => sum + countKeys(child), own);
}

/** JSON.parse keeps the last of two equal keys, while a person or another parser may read the first. */
function hasRepeatedKey(json: string, stored: object): boolean {
  const kept = countKeys(stored);
  // Every key ends in `":` and little else does, so this quick count usually settles it.
  if (json.match(/"\s*:/g)?.length === kept) return false;
  const withoutStrings = json.replace(/\\./g, '').replace(/"[^"]*"/g, '');
  return withoutStrings.split(':').length - 1 !== kept;
}

function findEdit(json: string, stored: Record<string, unknown>): string | null {
  if (isTooDeep(stored)) return `it ${TOO_DEEP}`;
  try {
    if (hasRepeatedKey(json, stored)) return 'it holds the same key twice';
    const seal = sealOf(stored);
    if (stored.seal !== seal) return 'its content does not match its seal';
    return stored.id === seal.slice(0, ID_LENGTH) ? null : 'its id does not match its seal';
  } catch {
    return 'it holds a value that cannot have been sealed';
  }
}

export interface OpenedReceipt {
  readonly receipt: Receipt;
  /** The JSON as read, with any fields that this release doesn't know. */
  readonly stored: Record<string, unknown>;
}

/** Throws `receipt_edited` or `not_a_receipt`. `label` names the file in those errors. */
export function openReceipt(bytes: Uint8Array, label: string): OpenedReceipt {
  const json = decodeText(bytes);
  const stored = parseObject(json);
  const notAReceipt = (why: string): CountercheckError =>
    new CountercheckError('not_a_receipt', `${label} ${why}`);
  const isOurs = typeof stored.schema === 'string' && stored.schema.startsWith('countercheck.');
  if (!isOurs && !('seal' in stored && 'verdict' in stored)) {
    throw notAReceipt(
      'is not a Countercheck receipt, or is cut off. Use only files that `countercheck verify` wrote.',
    );
  }
  const edit = findEdit(json, stored);
  if (edit) {
    throw new CountercheckError(
      'receipt_edited',
      `${label} was edited after it was sealed: ${edit}. Do not trust it; run \`countercheck verify\` for a new one.`,
    );
  }
  const parsed = receiptSchema.safeParse(stored);
  if (parsed.success) return { receipt: parsed.data, stored };
  const field = parsed.error.issues[0]?.path.join('.') ?? '';
  throw notAReceipt(
    `is not a ${RECEIPT_SCHEMA} receipt (see its "${field}"). If a newer Countercheck wrote it, upgrade.`,
  );
}
