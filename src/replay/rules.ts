// The rules that a commit of history is judged by.
import path from 'node:path';
import { parseCheckFile } from '../config/parse.js';
import { CHECK_FILE_PATH, type CheckFile } from '../config/schema.js';
import type { Rules } from '../execute/change.js';
import type { Withheld } from '../execute/replayed.js';
import { findChecks } from '../init/found.js';
import { sha256 } from '../lib/digest.js';
import { readLimited } from '../lib/files.js';
import { shortRevision } from '../lib/text.js';
import { readFoundRules, readRules } from '../verify/change/rules.js';
import type { Source } from '../workspace/source.js';

export type GivenRules = Omit<Rules, 'lockedTo'>;

/** Reads `--checks` once. No commit can edit it, so it is locked even if the working tree holds it. */
export function readGivenRules(file: string): GivenRules {
  const bytes = readLimited(file, 1, 'check file');
  const origin = { path: path.resolve(file), origin: 'given' } as const;
  return { file: parseCheckFile(bytes, file), sha256: sha256(bytes), origin };
}

/** The working tree's check file has no say, since it did not exist then. */
async function readParentRules(source: Source): Promise<Rules> {
  const { tip } = source.base;
  const label = `${CHECK_FILE_PATH} at ${shortRevision(tip)}`;
  return (await readRules(source.store, tip, label)) ?? readFoundRules(source, findChecks);
}

/**
 * Old code must reach nothing that the project no longer opens to its checks, so a file keeps only
 * the grants that today's has too. A read-back asks a live system, which cannot speak of the past.
 */
function limitGrants(file: CheckFile, today: CheckFile | undefined): [CheckFile, Withheld[]] {
  const withheld: Withheld[] = file.readback.length > 0 ? [{ key: 'readback' }] : [];
  const check = file.check.map((old) => {
    const now = today?.check.find(({ name }) => name === old.name);
    const grants = {
      network: old.network && now?.network === true,
      ports: old.ports.filter((port) => now?.ports.includes(port)),
      writes: old.writes.filter((folder) => now?.writes.includes(folder)),
      pass_env: old.pass_env.filter((name) => now?.pass_env.includes(name)),
    };
    for (const key of ['network', 'ports', 'writes', 'pass_env'] as const) {
      if (String(grants[key]) !== String(old[key])) withheld.push({ key, check: old.name });
    }
    return { ...old, ...grants };
  });
  const passed = new Set(today?.setup.flatMap(({ pass_env }) => pass_env));
  const setup = file.setup.map((step) => ({
    ...step,
    pass_env: step.pass_env.filter((name) => passed.has(name)),
  }));
  const allow_side_effects = file.proof.allow_side_effects && !!today?.proof.allow_side_effects;
  const proof = { ...file.proof, allow_side_effects };
  return [{ ...file, check, setup, proof, readback: [] }, withheld];
}

/** `source` has the checkout's HEAD, and the commit's parent as its base. */
export async function rulesFor(
  source: Source,
  given: GivenRules | undefined,
): Promise<{ rules: Rules; withheld: Withheld[] }> {
  const { store, repository, base } = source;
  const rules = given ? { ...given, lockedTo: base.tip } : await readParentRules(source);
  // A check file that does not parse today grants nothing.
  const today = given ?? (await readRules(store, repository.head, '').catch(() => null));
  const [file, withheld] = limitGrants(rules.file, today?.file);
  // Narrowing changes no verdict, and saves a run of the suite for each commit that edits tests.
  return { rules: { ...rules, file: { ...file, narrow: true } }, withheld };
}
