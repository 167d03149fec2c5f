// Code that reads a new variable must declare it in turbo.json, so those lists are the change's own.
// All else there says which tasks run, and is the base's.
import { isDeepStrictEqual } from 'node:util';
import { loadParser } from '../../../lib/parsers.js';
import type { LockedManifest } from '../../../languages/shared/manifests.js';

type Table = Record<string, unknown>;

const DECLARES_VARIABLES = /^(env|passThroughEnv|globalEnv|globalPassThroughEnv)$/;

const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `config`, with the variables that `other` declares in place of its own. */
function withVariablesOf(other: unknown, config: unknown): unknown {
  if (!isTable(config)) return config;
  const declared = isTable(other) ? other : {};
  const isList = ([key, value]: [string, unknown]): boolean =>
    DECLARES_VARIABLES.test(key) && Array.isArray(value);
  return Object.fromEntries([
    ...Object.entries(config)
      .filter((entry) => !isList(entry))
      .map(([key, value]) => [key, withVariablesOf(declared[key], value)] as const),
    ...Object.entries(declared).filter(isList),
  ]);
}

/** Null if the change only declares variables. */
export function lockTurboConfig(texts: { before: string; after: string }): LockedManifest | null {
  const read = (text: string): unknown => loadParser('jsonc-parser').parse(text);
  const [before, after] = [read(texts.before), read(texts.after)];
  const [keysBefore, keysAfter] = [withVariablesOf({}, before), withVariablesOf({}, after)];
  if (isDeepStrictEqual(keysBefore, keysAfter)) return null;
  const text = (value: unknown): string => `${JSON.stringify(value ?? {}, null, 2)}\n`;
  return {
    merged: text(withVariablesOf(after, before)),
    keysBefore: text(keysBefore),
    keysAfter: text(keysAfter),
  };
}
