import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { attempt } from '../../shared/observer/relay.cjs';
import type { Settings } from '../../shared/observer/report-file.cjs';

/** Takes out the flags that match and whose value does. A value follows `=`, `:` or a space. */
export function takeFlag(
  args: readonly string[],
  flag: RegExp,
  wanted = /^/,
): { rest: string[]; value: string | undefined } {
  const rest: string[] = [];
  let value: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const [, name = '', joined] = /^([^=:]*)(?:[=:]([^]*))?$/.exec(args[at] ?? '') ?? [];
    const given = joined ?? args[at + 1] ?? '';
    if (flag.test(name) && wanted.test(given)) {
      value = given;
      if (joined === undefined) at++;
    } else {
      rest.push(args[at] ?? '');
    }
  }
  return { rest, value };
}

/** Whether the nearest global.json chooses Microsoft.Testing.Platform, which refuses VSTest's flags. */
export function usesTestingPlatform(folder: string): boolean {
  const text = attempt(() => readFileSync(path.join(folder, 'global.json'), 'utf8'));
  if (text !== null) return /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i.test(text);
  return folder !== path.dirname(folder) && usesTestingPlatform(path.dirname(folder));
}

/**
 * A filter for the classes in the selected files, or null if the run stays whole. An id may hold a
 * display name, which the frameworks do not filter by in the same way.
 */
export function filterFor({ select, root }: Settings): string | null {
  if (!select?.files.length || select.keepsThresholds) return null;
  const classes = select.files.flatMap((file) => {
    if (!/\.(cs|fs|vb)$/.test(file)) return [];
    const source = attempt(() => readFileSync(path.join(root, file), 'utf8')) ?? '';
    const names = file.endsWith('.cs') ? source.match(/(?<=\bclass +)[\p{L}\p{N}_]+/gu) : null;
    return names ?? [null];
  });
  if (classes.length === 0 || classes.includes(null)) return null;
  return [...new Set(classes)].map((name) => `FullyQualifiedName~${name ?? ''}`).join('|');
}
