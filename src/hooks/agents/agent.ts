import * as z from 'zod';
import type { Host } from '../../lib/host.js';
import type { KeyPath } from '../../config/hook-settings.js';

export type Payload = Readonly<Record<string, unknown>>;

/** What an agent says when it calls a hook. */
export interface HookEvent {
  readonly session: string;
  readonly cwd: string;
  /** Files or folders that it worked on, where `cwd` need not be the project. */
  readonly otherPlaces?: readonly string[] | undefined;
  readonly claim?: string | undefined;
  readonly model?: string | undefined;
  readonly transcript?: string | undefined;
  /** Changes with each prompt of the user's. */
  readonly prompt?: string | undefined;
  /** The agent's own count of push-backs in this turn. */
  readonly attempt?: number | undefined;
  /** The session goes on after a pause or a summary. */
  readonly isResumed?: boolean;
  readonly hasBackgroundTasks?: boolean;
  /** The user or an error ended the turn. */
  readonly isAborted?: boolean;
}

export interface Answer {
  /** For the agent, which must then keep working. */
  readonly pushBack?: string;
  /** One line for the user. */
  readonly notice?: string;
  readonly isVerified?: boolean;
}

export interface Reply {
  /** A JSON object a line. The last is the decision. */
  readonly stdout: readonly object[];
  readonly stderr?: string | undefined;
  readonly exitCode?: number;
}

export interface Settings {
  /** From the repository's root. Null if the agent has no settings there. */
  readonly projectFile: string | null;
  /** Further project files that it reads hooks from. */
  readonly localFiles?: readonly string[];
  userFile(host: Host): string;
  /** For each of the agent's events, the arguments after `countercheck hook`. */
  readonly events: Readonly<Record<string, string>>;
  entry(command: string, seconds: number): object;
  /** Numbers that must be at least this high for the hooks to work. */
  readonly minimums?: readonly (readonly [KeyPath, number])[];
  /** The time that the agent gives a hook with these fields, which are empty if none was found. */
  secondsFor(fields: Payload, settings: unknown): number;
  /** What the user must still do. */
  readonly nextStep: string;
}

export interface Agent {
  readonly name: string;
  readonly title: string;
  /** The word after `countercheck hook`. */
  readonly stopHook: string;
  /** Some agents also run Claude Code's hooks, and send them payloads of their own. */
  recognises?(payload: Payload): boolean;
  readEvent(payload: Payload): HookEvent;
  reply(answer: Answer): Reply;
  readonly settings: Settings;
}

// Clients are newer than these schemas, so only what a hook cannot do without is required.
export const required = z.string().min(1);
export const optional = z.string().optional().catch(undefined);
export const count = z.number().optional().catch(undefined);

export function numberOr(value: unknown, fallback: number): number {
  return typeof value === 'number' && value > 0 ? value : fallback;
}

export function blockDecision({ pushBack }: Answer): object {
  return pushBack === undefined ? {} : { decision: 'block', reason: pushBack };
}
