import type { ChangeKind } from './receipt.js';

export const FILE_MODE = '100644';
export const SYMLINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** A file as git names it: its mode and the id of its content. */
export interface FileVersion {
  readonly mode: string;
  readonly id: string;
}

export interface FileChange {
  readonly path: string;
  readonly before: FileVersion | null;
  readonly after: FileVersion | null;
}

/** Sets a path in a tree, or with null removes it. */
export interface TreeEdit {
  readonly path: string;
  readonly version: FileVersion | null;
}

export function changeKind({ before, after }: FileChange): ChangeKind {
  if (!before) return 'added';
  return after ? 'modified' : 'deleted';
}

export function undo({ path, before }: FileChange): TreeEdit {
  return { path, version: before };
}

export function redo({ path, after }: FileChange): TreeEdit {
  return { path, version: after };
}

export function isSameVersion(one?: FileVersion | null, other?: FileVersion | null): boolean {
  return one?.id === other?.id && one?.mode === other?.mode;
}

export function isAttributesFile(path: string): boolean {
  return /(^|\/)\.gitattributes$/i.test(path);
}
