import type { Agent, Occasion } from './agent.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cortex } from './cortex.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { hermes } from './hermes.js';

export const AGENTS: readonly Agent[] = [
  claudeCode,
  cursor,
  codex,
  copilot,
  gemini,
  hermes,
  cortex,
];

const OCCASIONS: Partial<Record<string, Occasion>> = {
  'session-start': 'start',
  prompt: 'prompt',
  'cursor-response': 'message',
};

/** `args` are the words after `countercheck hook`. */
export function occasionOf(args: string): Occasion {
  return OCCASIONS[args.split(' ')[0] ?? ''] ?? 'stop';
}
