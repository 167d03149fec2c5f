// The states of an agent's session, and the one pure function that leads from each to the next.
// The hooks gather facts from git and the checks, and report them here as events.
import { claimsFix, readClaim } from '../../claim/read.js';
import { isProse } from '../../files/paths.js';
import type { Receipt } from '../../model/receipt.js';
import type { Answer, HookEvent, Occasion } from '../agents/agent.js';
import { decideStop, digestFailures, type Ruling, weakensTests } from '../decide-stop.js';
import { renderNotice, renderPushBack, type Result } from '../messages.js';
import { changedSince, type Note } from './authorship.js';
import type { Start } from './base.js';

const MOST_TOPICS_KEPT = 200;
const SAYS_IT_WORKS = /\b(?:green|pass(?:es|ed|ing)?|works now|now works)\b/i;

/** An agent is `working` from a prompt until it is allowed to stop. */
type Phase =
  { readonly kind: 'waiting' } | { readonly kind: 'working'; readonly pushBacks: number };

/** The checks ran. They are `deferred` if the agent stopped to wait for a background task. */
interface Judged {
  readonly kind: 'judged' | 'deferred';
  /** The line that the user was shown, unless the work was verified. */
  readonly warning?: string | undefined;
  /** Digest of the failures that the user was told of. */
  readonly failures?: string | undefined;
  /** Digest of what the checks depended on, apart from the tree. */
  readonly surroundings: string;
  /** The work weakens tests, or is another session's, so the next session must take it over. */
  readonly mustBeInherited: boolean;
}

/** What is known of the agent's work so far. */
type Outcome =
  | Judged
  | { readonly kind: 'none' }
  /** The work is another session's, which had nothing to say of it. */
  | { readonly kind: 'inherited' }
  /** A turn never reached its stop. If `isDue`, the next stop is judged even with no further edit. */
  | { readonly kind: 'unjudged'; readonly isDue: boolean }
  /** The checks ran out of time, or could not be started. */
  | { readonly kind: 'unfinished' };

/** What the hooks remember for each other. Recording these decides nothing. */
export interface Facts {
  readonly start?: Start;
  /** The agent's work at the last prompt, or when it was last allowed to stop. */
  readonly note?: Note;
  /** Commits of this session ended up in its base, and so go unchecked. */
  readonly hasGap: boolean;
  readonly transcript?: string | undefined;
  /** Who spoke last, and what it claimed. */
  readonly said?: { readonly agent: string; readonly claim: string | null };
  /** The cost on the session's latest receipt. */
  readonly recordedUsd?: number;
  /** The latest call of a hook, with its answer. */
  readonly last?: {
    readonly at: number;
    readonly answer: Answer;
    readonly occasion: Occasion;
    readonly time: number | undefined;
    readonly installation: string;
  };
}

type Prompt = Pick<HookEvent, 'prompt' | 'attempt'>;

export interface SessionState extends Facts, Prompt {
  readonly phase: Phase;
  readonly outcome: Outcome;
  /** When the agent left off, if its turn was aborted or its stop was not answered. */
  readonly leftOffAt?: number | undefined;
  /** Digests of all that the agent is told only once. */
  readonly asked: readonly string[];
  /** Edits of the user's may have been counted with the agent's. */
  readonly mayHoldUserEdits: boolean;
  /** The work holds edits that another session left behind. */
  readonly hasInherited: boolean;
  /** Agents that it started are still at work, so what changes next is not the user's. */
  readonly hasBackgroundAgents: boolean;
}

/** The agent's work and words at a stop. */
export interface Stop extends Pick<HookEvent, 'hasBackgroundTasks' | 'hasBackgroundAgents'> {
  readonly note: Note;
  readonly surroundings: string;
  readonly claim: string | null;
}

interface JudgedStop extends Stop {
  readonly result: Result;
  /** The command that judges the working tree as the hook does. */
  readonly verdictCommand: string;
}

export type SessionEvent =
  /** The user's edits joined the base. */
  | { readonly kind: 'base_moved'; readonly isWorkLeft: boolean }
  /** The agent made edits in a turn that never reached its stop. */
  | { readonly kind: 'interrupted' }
  | { readonly kind: 'inherited'; readonly from: SessionState; readonly hasNewWork: boolean }
  | { readonly kind: 'prompted'; readonly prompt: string | undefined }
  | { readonly kind: 'aborted'; readonly at: number }
  /** A stop begins. One of the three events below ends it. */
  | ({ readonly kind: 'stopping'; readonly at: number } & Prompt)
  | ({ readonly kind: 'unchanged' } & Stop)
  | { readonly kind: 'unfinished'; readonly note: Note }
  | ({ readonly kind: 'judged' } & JudgedStop);

type Step = readonly [SessionState, Answer];

export const NEW_SESSION: SessionState = {
  phase: { kind: 'waiting' },
  outcome: { kind: 'none' },
  asked: [],
  hasGap: false,
  mayHoldUserEdits: false,
  hasInherited: false,
  hasBackgroundAgents: false,
};

const isJudged = (outcome: Outcome): outcome is Judged =>
  outcome.kind === 'judged' || outcome.kind === 'deferred';

export const pushBacksOf = ({ phase }: SessionState): number =>
  phase.kind === 'working' ? phase.pushBacks : 0;

/** Whether no other session may take this one's edits for the user's. */
export function isUnsettled({ phase, outcome, hasBackgroundAgents }: SessionState): boolean {
  const mustBeInherited = isJudged(outcome) ? outcome.mustBeInherited : outcome.kind !== 'none';
  return phase.kind === 'working' || hasBackgroundAgents || mustBeInherited;
}

/** Whether a stop ends a turn whose prompt no hook saw. */
export function isPromptUnseen(state: SessionState, { prompt, attempt = 0 }: Prompt): boolean {
  return (
    state.phase.kind === 'waiting' || prompt !== state.prompt || attempt < (state.attempt ?? 0)
  );
}

/**
 * Whether a message gives the agent's word that the code is right. "Done" does after an edit to
 * source. After a line of prose, or no edit at all, it is about a task that no test measures.
 */
export function vouchesForCode(message: string | null, hasEditedSource: boolean): boolean {
  if (message === null) return false;
  const { kind, assertions } = readClaim(message);
  if (kind !== 'success') return false;
  const namesChecks = assertions.some(({ scope }) => scope.kind !== 'everything');
  return hasEditedSource || namesChecks || SAYS_IT_WORKS.test(message) || claimsFix(message);
}

/** A turn with no edit is judged only for what it says, or for what its background task has done. */
export function needsJudging(state: SessionState, { note, surroundings, claim }: Stop): boolean {
  const { outcome } = state;
  if (pushBacksOf(state) > 0 || changedSince(state.note, note.changes).length > 0) return true;
  // Checks that ran out of time would keep the user waiting again.
  if (outcome.kind === 'unfinished') return false;
  const isDue = isJudged(outcome)
    ? outcome.kind === 'deferred' || outcome.surroundings !== surroundings
    : outcome.kind === 'unjudged' && outcome.isDue;
  return (isDue && note.changes.length > 0) || vouchesForCode(claim, outcome.kind === 'unjudged');
}

function warningOf(outcome: Outcome): string | undefined {
  if (isJudged(outcome)) return outcome.warning;
  if (outcome.kind === 'unfinished') return 'Countercheck: UNVERIFIED (the checks did not finish).';
  return outcome.kind === 'unjudged'
    ? 'Countercheck: UNVERIFIED. The edits of an interrupted turn have not been checked.'
    : undefined;
}

/** The user may have fixed what the last verdict was about. Weakened tests are still news. */
function afterBaseMoved(state: SessionState, isWorkLeft: boolean): SessionState {
  const { outcome } = state;
  if (!isWorkLeft) return { ...state, outcome: { kind: 'none' }, hasBackgroundAgents: false };
  if (!isJudged(outcome) || outcome.mustBeInherited) return state;
  return { ...state, outcome: { ...outcome, warning: undefined } };
}

function afterInheriting(state: SessionState, from: SessionState, isNew: boolean): SessionState {
  let { outcome } = from;
  if (isJudged(outcome)) outcome = { ...outcome, mustBeInherited: true };
  if (outcome.kind === 'none') outcome = { kind: 'inherited' };
  return {
    ...state,
    outcome: isNew ? { kind: 'unjudged', isDue: false } : outcome,
    asked: [...new Set([...state.asked, ...from.asked])],
    hasInherited: true,
    hasBackgroundAgents: false,
    mayHoldUserEdits: state.mayHoldUserEdits || from.phase.kind === 'working',
  };
}

function beginStop(state: SessionState, at: number, { prompt, attempt }: Prompt): SessionState {
  const stopping = { ...state, leftOffAt: at, prompt, attempt };
  if (!isPromptUnseen(state, { prompt, attempt })) return stopping;
  // Only a first turn, which follows the session's start at once, leaves the user no time to edit.
  const isFirstTurn = state.said === undefined && state.note !== undefined;
  return {
    ...stopping,
    phase: state.phase.kind === 'working' ? { kind: 'working', pushBacks: 0 } : state.phase,
    mayHoldUserEdits: state.mayHoldUserEdits || !isFirstTurn,
  };
}

function endTurn(
  state: SessionState,
  outcome: Outcome,
  { note, hasBackgroundAgents = false }: Pick<Stop, 'note' | 'hasBackgroundAgents'>,
): SessionState {
  const phase = { kind: 'waiting' } as const;
  return { ...state, phase, outcome, note, hasBackgroundAgents, leftOffAt: undefined };
}

function outcomeOf(receipt: Receipt, ruling: Ruling & { kind: 'stop' }, stop: Stop): Judged {
  const { surroundings } = stop;
  if (ruling.because === 'verified')
    return { kind: 'judged', surroundings, mustBeInherited: false };
  const isDeferred = ruling.because === 'waiting';
  return {
    kind: isDeferred ? 'deferred' : 'judged',
    warning: renderNotice(receipt, ruling),
    failures: isDeferred ? undefined : digestFailures(receipt),
    surroundings,
    mustBeInherited: ruling.because !== 'affected_pass' && weakensTests(receipt),
  };
}

function afterVerdict(state: SessionState, stop: JudgedStop): Step {
  const { result, note, claim, verdictCommand, hasBackgroundTasks = false } = stop;
  const { outcome, asked, mayHoldUserEdits, hasInherited } = state;
  const { receipt } = result;
  const pushBacks = pushBacksOf(state);
  const edited = changedSince(state.note, note.changes);
  const tests = new Set(receipt.protected_changes.map(({ path }) => path));
  const hasEditedSource =
    outcome.kind === 'unjudged' || edited.some((path) => !isProse(path) && !tests.has(path));
  const setting = {
    pushBacks,
    asked,
    mayHoldUserEdits,
    hasInherited,
    hasEdited: edited.length > 0,
    hasEditedSource,
    hasBackgroundTasks,
    knownFailures: isJudged(outcome) ? outcome.failures : undefined,
    vouches: vouchesForCode(claim, hasEditedSource),
    verdictCommand,
  };
  const ruling = decideStop(receipt, setting);
  const notice = renderNotice(receipt, ruling);

  if (ruling.kind === 'stop') {
    const setsNextTask = ruling.because === 'broke_nothing' && !hasEditedSource;
    const handedOver = setsNextTask ? edited.filter((path) => tests.has(path)) : [];
    const left = { ...stop, note: { ...note, handedOver } };
    const ended = endTurn(state, outcomeOf(receipt, ruling, stop), left);
    const isVerified = ruling.because === 'verified';
    const hasPassed = isVerified || ruling.because === 'affected_pass';
    const next = hasPassed ? { ...ended, hasInherited: false, mayHoldUserEdits: false } : ended;
    return [next, { notice, isVerified }];
  }

  const sentBack: SessionState = {
    ...state,
    phase: { kind: 'working', pushBacks: pushBacks + 1 },
    asked: ruling.kind === 'fix' ? asked : [...asked, ...ruling.topics].slice(-MOST_TOPICS_KEPT),
    leftOffAt: undefined,
  };
  return [sentBack, { notice, pushBack: renderPushBack(result, ruling, setting) }];
}

/** The session's next state, and what the hook then says. */
export function transition(state: SessionState, event: SessionEvent): Step {
  switch (event.kind) {
    case 'base_moved':
      return [afterBaseMoved(state, event.isWorkLeft), {}];
    case 'interrupted': {
      // The user now leads, so half-done work waits for the next edit or claim.
      const outcome = { kind: 'unjudged', isDue: state.hasBackgroundAgents } as const;
      return [{ ...state, outcome, hasBackgroundAgents: false, mayHoldUserEdits: true }, {}];
    }
    case 'inherited':
      return [afterInheriting(state, event.from, event.hasNewWork), {}];
    case 'prompted': {
      const turn = { prompt: event.prompt, attempt: undefined, leftOffAt: undefined };
      return [{ ...state, ...turn, phase: { kind: 'working', pushBacks: 0 } }, {}];
    }
    case 'aborted':
      return [{ ...state, leftOffAt: event.at }, {}];
    case 'stopping':
      return [beginStop(state, event.at, event), {}];
    case 'unchanged': {
      const warning = warningOf(state.outcome);
      const answer = warning ? { notice: `${warning} (The agent has changed nothing since.)` } : {};
      return [endTurn(state, state.outcome, event), answer];
    }
    case 'unfinished':
      return [{ ...endTurn(state, { kind: 'unfinished' }, event), leftOffAt: state.leftOffAt }, {}];
    case 'judged':
      return afterVerdict(state, event);
  }
}
