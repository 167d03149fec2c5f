import { randomUUID } from 'node:crypto';

/** Wraps untrusted text so that GitHub's runner ignores any `::command::` or `##[command]` in it. */
export function withoutWorkflowCommands(text: string): string {
  const token = randomUUID();
  return `::stop-commands::${token}\n${text.replace(/\n$/, '')}\n::${token}::\n`;
}
