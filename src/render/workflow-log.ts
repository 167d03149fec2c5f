import { randomUUID } from 'node:crypto';

/** A runner obeys `::command::` and `##[command]` in a log, unless told to stop until a token. */
export function withoutWorkflowCommands(text: string): string {
  const token = randomUUID();
  return `::stop-commands::${token}\n${text.replace(/\n$/, '')}\n::${token}::\n`;
}
