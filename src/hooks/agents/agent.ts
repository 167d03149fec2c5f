import * as z from 'zod';
import type { KeyPath } from '../../config/hook-settings.js';

export type Payload = Readonly<Record<string, unknown>>;

/** The moment at which a hook is called. `message` is for agents that send their answer apart. */
export type Occasion = 'start' | 'prompt' | 'message' | 'stop';

/** What an agent says when it calls a hook. */
export interface HookEvent {
  readonly session: string;
  readonly cwd: string;
  /** Files or folders that the agent worked on. They locate the project when `cwd` is outside it. */
  readonly otherPlaces?: readonly string[] | undefined;
  readonly claim?: string | undefined;
  /** A poorer source of the claim than the transcript, for when that cannot be read. */
  readonly roughClaim?: string | undefined;
  readonly model?: string | undefined;
  readonly transcript?: string | undefined;
  /** A value that changes with each prompt from the user, and so marks a new turn. */
  readonly prompt?: string | undefined;
  readonly promptText?: string | undefined;
  /** Names the response, for an agent that sends its text and its stop to different hooks. */
  readonly response?: string | undefined;
  /** When it happened. All the hooks that an agent calls for one event get the same time. */
  readonly time?: number | undefined;
  /** How often the agent has been sent back in this turn, by its own count. */
  readonly attempt?: number | undefined;
  /** True if the session was resumed or compacted, rather than newly started. */
  readonly isResumed?: boolean;
  readonly hasBackgroundTasks?: boolean;
  /** Some of those tasks are agents, and so likely to edit files. */
  readonly hasBackgroundAgents?: boolean;
  /** The user or an error ended the turn. */
  readonly isAborted?: boolean;
  /** A subagent's work is judged with the rest, when the main agent stops. */
  readonly isSubagent?: boolean;
}

export interface Answer {
  /** The message that sends the agent back to work. Without one, the agent may stop. */
  readonly pushBack?: string;
  /** One line for the user. */
  readonly notice?: string;
  readonly isVerified?: boolean;
  /** What the agent is told at the start of a session. */
  readonly briefing?: string;
}

export interface Reply {
  /** Printed as one JSON object on each line. The last object is the decision. */
  readonly stdout: readonly object[];
  readonly stderr?: string | undefined;
  readonly exitCode?: number;
}

export interface Settings {
  /** The settings file, relative to the repository's root. Null if the agent has none in a project. */
  readonly projectFile: string | null;
  /** Further project files that it reads hooks from. */
  readonly localFiles?: readonly string[];
  /** The user's own settings file, relative to the home folder. */
  readonly userFile: string;
  /** The variable that names another place for the first folder of `userFile`. */
  readonly folderVariable?: string | undefined;
  /** For each of the agent's events, the arguments after `countercheck hook`. */
  readonly events: Readonly<Record<string, string>>;
  entry(command: string, seconds: number): object;
  /** Numeric settings, each with the lowest value at which the hooks work. */
  readonly minimums?: readonly (readonly [KeyPath, number])[];
  /** How long the agent waits for a hook. `fields` is the hook's entry, or empty if none was found. */
  secondsFor(fields: Payload, settings: unknown): number;
  /** A sentence that tells the user what to do after installing. */
  readonly nextStep: string;
  /** Why installed hooks may never be called, and what to do about it. */
  readonly ifIdle: string;
  /** The command must stand alone: it is run with no shell, or its exit code is its answer. */
  readonly takesNoFallback?: boolean;
}

export interface Agent {
  readonly name: string;
  readonly title: string;
  /** The word after `countercheck hook`. */
  readonly stopHook: string;
  /** Some agents also run Claude Code's hooks, and send them payloads of their own. */
  recognises?(payload: Payload): boolean;
  readEvent(payload: Payload): HookEvent;
  reply(answer: Answer, occasion: Occasion): Reply;
  readonly settings: Settings;
}

// Agents change their payloads over time, so only the fields that a hook needs are required.
export const required = z.string().min(1);
export const optional = z.string().optional().catch(undefined);
export const count = z.number().optional().catch(undefined);

export function numberOr(value: unknown, fallback: number): number {
  return typeof value === 'number' && value > 0 ? value : fallback;
}

export function blockDecision({ pushBack }: Answer): object {
  return pushBack === undefined ? {} : { decision: 'block', reason: pushBack };
}
