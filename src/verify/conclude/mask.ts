import path from 'node:path';
import { parseCheckFile } from '../../config/parse.js';
import { CHECK_FILE_PATH, passedVariables } from '../../config/schema.js';
import { readLimited } from '../../lib/files.js';
import type { Environment } from '../../lib/host.js';
import { type Receipt, STAGES } from '../../model/receipt.js';
import { maskSecrets, quoteMasker, SHORTEST_SECRET_IN_NAMES } from '../../sandbox/mask.js';

/** These fields hold only digests, dates and words of Countercheck's own, which programs read. */
const FIXED = new Set(
  `schema countercheck_version created_at verdict code status stage kind change action memory source
  who depth state digest output_sha256 runners repo check_file sandbox cost`.split(/\s+/),
);
/** These quote code or name tests. Other fields do so between backticks or double quotes. */
const QUOTED = new Set(
  `diff text command id tests details fixed broken still_failing not_run added flaky red_to_green
  did_not_load failing_tests`.split(/\s+/),
);

/** Leaves out values such as "1" and "test", which would garble any sentence or name. */
function distinctive(secrets: readonly string[]): string[] {
  return secrets.filter(
    (secret) => secret.length >= SHORTEST_SECRET_IN_NAMES && !/^[a-z]{1,7}$/i.test(secret),
  );
}

/** The secrets that the working tree's check file names, for a claim that is handled with no run. */
export function declaredSecrets(root: string, env: Environment): string[] {
  try {
    const bytes = readLimited(path.join(root, CHECK_FILE_PATH), 1, 'check file');
    const passed = passedVariables(parseCheckFile(bytes, CHECK_FILE_PATH));
    return passed.flatMap((name) => env[name] ?? []);
  } catch {
    return [];
  }
}

/** Masks a claim that is stored to be judged later, and keeps its meaning. */
export function maskProse(text: string, secrets: readonly string[]): string {
  return maskSecrets(text, distinctive(secrets));
}

/** Masks every text of a receipt or of a part of one, whichever stage wrote it. */
export function maskTexts<Part extends Partial<Record<keyof Receipt, unknown>>>(
  receipt: Part,
  secrets: readonly string[],
): Part {
  const anywhere = distinctive(secrets);
  const maskQuote = quoteMasker(secrets);
  const mask = (value: unknown, key: string): unknown => {
    if (FIXED.has(key) || (key === 'name' && STAGES.some((name) => name === value))) return value;
    if (typeof value === 'string') {
      if (QUOTED.has(key)) return maskQuote(value);
      return maskSecrets(value, anywhere).replace(/`[^`]*`|"[^"]*"/g, maskQuote);
    }
    if (Array.isArray(value)) return value.map((item) => mask(item, key));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, mask(it, name)]));
  };
  return mask(receipt, '') as Part;
}
