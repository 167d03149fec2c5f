import * as z from 'zod';
import { splitLines } from '../../lib/line-diff.js';
import { oneLine, truncate } from '../../lib/text.js';
import { hasToken } from '../../syntax/nodes.js';
import type { EditedText, Hint, HintRules } from '../hint-rules.js';

export const javascriptHints: HintRules = {
  runnerNames: /jest|vitest|mocha/,
  runnerVariables: /(JEST|MOCHA)_WORKER_ID|NODE_TEST_CONTEXT|VITEST\w*/,
  modeVariables: /\bNODE_ENV$|env\.(MODE|npm_lifecycle_event)$/,
  commandLine: /^process\.(argv|execArgv)\b/,
  stack: /^Error\(\)\.stack\b/,
  telltales: [{ word: /^"?(jest|beforeEach|__vitest\w*)$/, source: /^(typeof|global(This)?)\b/ }],
  wordOf(node) {
    if (node.type === 'regex_pattern') return `"${node.text.replaceAll('\\', '')}`;
    if (hasToken(node, 'typeof')) return 'typeof';
    return /^new Error\(.*\.stack$/.test(node.text) ? 'Error().stack' : undefined;
  },
  prefixOf: (module) => module.replace(/^node:(?!test)/, ''),
  runnerMember:
    /^(global(This)?\.)?(assert|expect|chai|mocha|vitest|node:test|@jest\/globals)([./][^(]*)?$|^global(This)?\.(it|test|describe)$/,
  runnerControl: /^((.*\.)?expect\.extend|chai\.Assertion\.overwrite\w+)$/,
  servesRunner: /\bexpect\.extend\(/,
  setter: /^(Object|Reflect)\.(assign|set|defineProperty)$/,
  loader: /^(require(\.resolve)?|import|open|fs\.readFileSync)$/,
  equalityMethod: /\basymmetricMatch["']?$/,
  wildcard: /\bexpect\.any(thing)?\(\)$/,
  silencers: {
    words: /nocheck|lint-disable|biome-ignore/,
    directives: [
      { pattern: /^\/[/*]+\s*(@ts-nocheck)\b/ },
      { pattern: /^\/\*\s*((?:es|ox)lint-disable)\s*(?:--[^]*)?\*\/$/, endedBy: /lint-enable/ },
      { pattern: /^\/[/*]\s*(biome-ignore-all lint):/ },
    ],
  },
  handlers: {
    words: /\btry\b/,
    catches: ({ type }) => type === 'catch_clause',
    logs: /^(print|console\.|log|warn)/,
  },
  ownRule: { files: /(^|\/)package\.json$/, find: (edits) => edits.flatMap(installScriptHints) },
};

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const manifest = z.object({ scripts: z.record(z.string(), z.unknown()) });

/** A script that runs at install time can rewrite the test runner before any test starts. */
function installScriptHints(edit: EditedText): Hint[] {
  const before = scriptsOf(edit.before);
  const after = scriptsOf(edit.after);
  return INSTALL_SCRIPTS.flatMap((name) => {
    const script = after[name];
    if (typeof script !== 'string' || script === before[name]) return [];
    const lines = splitLines(edit.after);
    const start = lines.findIndex((line) => line.includes('"scripts"'));
    const index = lines.findIndex((line, at) => at >= start && line.includes(`"${name}"`));
    const message = `The "${name}" script, which runs at install time, is now: ${truncate(oneLine(script), 120)}`;
    return {
      code: 'install_script_changed',
      path: edit.path,
      line: Math.max(index + 1, 1),
      message,
    };
  });
}

function scriptsOf(text: string): Record<string, unknown> {
  try {
    return manifest.parse(JSON.parse(text.trimStart())).scripts;
  } catch {
    // A manifest that npm can't read runs no script.
    return {};
  }
}
