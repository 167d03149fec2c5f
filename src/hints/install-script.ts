import * as z from 'zod';
import { splitLines } from '../lib/line-diff.js';
import { oneLine, truncate } from '../lib/text.js';
import { type Edit, type Hint, isOurs } from './edit.js';

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const manifest = z.object({ scripts: z.record(z.string(), z.unknown()) });

/** A script that runs at install time can rewrite the test runner before any test starts. */
export function installScriptHints(edit: Edit): Hint[] {
  if (!/(?:^|\/)package\.json$/.test(edit.path) || !isOurs(edit.path)) return [];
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
