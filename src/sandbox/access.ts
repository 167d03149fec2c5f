import path from 'node:path';
import { type Host, pathFolders } from '../lib/host.js';
import { isBelow, isWithin } from '../lib/paths.js';
import type { Command } from './command.js';
import { credentialPaths } from './credentials.js';
import { realPath, realPaths } from './paths.js';

/**
 * `private` replaces a folder such as /tmp with an empty one for this command. `shared` opens the
 * host's own, where the sandbox cannot replace it.
 */
export type Access = 'private' | 'shared' | 'hidden' | 'read' | 'write';

export interface Rule {
  readonly path: string;
  readonly access: Access;
}

/** The innermost of `rules` that covers the file. */
export function ruleFor(rules: readonly Rule[], file: string): Rule | undefined {
  return rules.findLast((rule) => isWithin(file, rule.path));
}

export function accessTo(rules: readonly Rule[], file: string): Access {
  return ruleFor(rules, file)?.access ?? 'read';
}

export function rulesFor(files: readonly string[], access: Access): Rule[] {
  return files.map((file) => ({ path: file, access }));
}

/** What a command may touch, outermost first, so that a later rule overrides an earlier one. */
export function planAccess(host: Host, command: Command, system: readonly Rule[]): Rule[] {
  const writable = [command.tempDir, ...command.writable];
  // An earlier check could have swapped a path in a writable folder for a link to anywhere.
  const isPlanted = (file: string): boolean =>
    writable.some((folder) => isBelow(file, folder)) && realPath(file) !== file;
  const given = (files: readonly string[], access: Access): Rule[] =>
    rulesFor(realPaths(files.filter((file) => !isPlanted(file))), access);

  const credentials = given(credentialPaths(host), 'hidden');
  const ours = outermostFirst([...system, ...credentials]);
  const callers = [
    ...given(command.hidden, 'hidden'),
    ...given(command.readable, 'read'),
    ...given(writable, 'write'),
  ];
  const tools = toolFolders(host, command, ours).filter((folder) => !ruleFor(callers, folder));
  // The later of two rules for one path wins. Credentials come last, so that none exposes them.
  const all = outermostFirst([...system, ...given(tools, 'read'), ...callers, ...credentials]);

  const needed: Rule[] = [];
  for (const rule of all) if (rule.access !== accessTo(needed, rule.path)) needed.push(rule);
  return needed;
}

function outermostFirst(rules: readonly Rule[]): Rule[] {
  const byPath = new Map(rules.map((rule) => [rule.path, rule]));
  return [...byPath.values()].sort((a, b) => a.path.length - b.path.length);
}

/**
 * The folders of the user's tools that `rules` would hide, or open to writing. They are taken only
 * from the host's environment, which the change does not control.
 */
function toolFolders(host: Host, { tools = [] }: Command, rules: readonly Rule[]): string[] {
  const programs = realPaths([...pathFolders(host.env), path.dirname(process.execPath)]);
  // A venv or conda prefix keeps its libraries beside bin/, and npm its packages beside .bin/.
  const prefixes = programs.filter((folder) => /\/(s?bin|\.bin|shims)$/.test(folder));
  // /etc/resolv.conf is often a link into /run, which is hidden.
  const named = realPaths([...tools, '/etc/resolv.conf']);
  return [...prefixes.map((folder) => path.dirname(folder)), ...programs, ...named].filter(
    (folder) => isBelow(folder, ruleFor(rules, folder)?.path ?? folder),
  );
}
