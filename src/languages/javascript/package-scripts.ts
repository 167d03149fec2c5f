import { foldName, matchAny } from '../../lib/globs.js';
import { possibleCommands, wordsOf } from '../../lib/shell.js';
import type { ScriptRules, Scripts } from '../project-rules.js';
import { scriptsIn } from '../shared/tables.js';
import { lockTurboConfig, WORKSPACE_KEYS } from './workspaces.js';

const MAY_CALL_SCRIPTS =
  /(?:^|[\s/])(?:npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all2?|concurrently|node\s+--run)\s+(.*)/;
const SURE_CALL =
  /(?:^|[\s/])(?:npm|pnpm|yarn|bun)(?:\s+(?:run|-s|--silent))*\s+([\w:.-]+)(?:\s+(?:-s|--silent))*(?:\s+--\s.*)?$/;

export const packageScripts: ScriptRules = {
  manifest: 'package.json',
  installed: /node_modules\//,
  read: (manifest) => new Map([...scriptsIn(manifest)].map(([name, body]) => [name, body.join()])),
  calledBy: (command) =>
    wordsOf(MAY_CALL_SCRIPTS.exec(command)?.[1] ?? '')
      .filter((word) => /^\w/.test(word))
      .map((word) => word.replace(/^(t|tst)$/, 'test').replace(/^(npm|pnpm|yarn):/, '')),
  withHooks: (name) => [`pre${name}`, name, `post${name}`],
  surelyCalledBy(command, runner) {
    const name = SURE_CALL.exec(command)?.[1];
    // `bun test` starts Bun's own runner, and not the script.
    if (name === undefined || runner === 'bun') return undefined;
    // Of the package managers, only npm is sure to run the hooks.
    return { name, runs: /\bnpm\s/.test(command) ? this.withHooks(name) : [name] };
  },
  shadows: ['**/node_modules'],
  steering: {
    // These choose the shell, flags and programs that a package manager runs scripts with.
    config: ['**/{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs}'],
    manifestKeys: WORKSPACE_KEYS,
    mixedFile: {
      matches: (path) => /(^|\/)turbo\.jsonc?$/.test(foldName(path)),
      lock: lockTurboConfig,
    },
  },
};

/** The text of a script and of its hooks, in the order in which they run. */
export function withHooks(name: string, scripts: Scripts): string[] {
  return packageScripts.withHooks(name).flatMap((script) => scripts.get(script) ?? []);
}

/** A script's text, with that of its hooks and of all the scripts that it calls. */
export function reachOf(name: string, scripts: Scripts, seen = new Set<string>()): string {
  if (seen.has(name)) return '';
  seen.add(name);
  const text = withHooks(name, scripts).join('\n');
  const isCalled = matchAny(
    possibleCommands(text).flatMap((each) => packageScripts.calledBy(each)),
  );
  const called = [...scripts.keys()].filter((each) => isCalled(each));
  return [text, ...called.map((each) => reachOf(each, scripts, seen))].join('\n');
}
