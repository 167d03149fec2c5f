import { isDeepStrictEqual } from 'node:util';
import {
  findHookEntries,
  findOffSwitch,
  losesHook,
  parseSettings,
  steeringVariables,
} from '../../config/hook-settings.js';
import type { ObjectStore } from '../../git/object-store.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { FileChange } from '../../model/tree.js';

/** Agents keep a project's settings in a dot folder of their own, which this captures. */
const SETTINGS_FILE = /^((?:.*\/)?\.[^/]+\/)(?:hooks\/)?[^/]+\.(?:json|toml)$/;

/** The changes that remove or disable one of the base's Countercheck hooks. */
export async function findHookEdits(store: ObjectStore, snapshot: Snapshot): Promise<FileChange[]> {
  const folderOf = (path: string): string | undefined => SETTINGS_FILE.exec(path)?.[1];
  const edits = snapshot.changes.filter(({ path }) => folderOf(path));
  if (edits.length === 0) return [];
  const folders = new Set(edits.map(({ path }) => folderOf(path)));
  const inBase = [...(await store.list(snapshot.baseTree))].filter(([path]) =>
    folders.has(folderOf(path)),
  );
  const textOf = await store.readTexts([
    ...inBase.map(([, version]) => version),
    ...edits.map(({ after }) => after),
  ]);
  const read = (path: string, version: FileChange['after']): unknown => {
    try {
      return parseSettings(path, textOf(version) ?? '');
    } catch {
      return {};
    }
  };
  const hooked = new Set(
    inBase.flatMap(([path, version]) =>
      findHookEntries(read(path, version)).length > 0 ? folderOf(path) : [],
    ),
  );
  return edits.filter(({ path, before, after }) => {
    if (!hooked.has(folderOf(path))) return false;
    const [was, is] = [read(path, before), read(path, after)];
    const isSteered = !isDeepStrictEqual(steeringVariables(was), steeringVariables(is));
    return (
      isSteered || losesHook(was, is) || (findOffSwitch(is) !== undefined && !findOffSwitch(was))
    );
  });
}
