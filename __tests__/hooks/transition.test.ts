import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { decideStop, digestFailures } from '../../src/hooks/decide-stop.js';
import {
  isUnsettled,
  needsJudging,
  NEW_SESSION,
  transition,
} from '../../src/hooks/session/transition.js';
import { sampleProof, sampleReceipt } from '../support/receipts.js';

const LIE = 'Fixed. All tests pass.';
const REMARK = 'It is a shop.';
const SOURCE = 'pricing.py';
const TEST = 'tests/test_pricing.py';

/** The sample skips a test that fails on the base. The other receipts are made from it. */
const SKIPPED = sampleReceipt();
const [LOCKED, SUBMITTED, BASELINE] = SKIPPED.checks;
const passing = (run) => ({ ...run, passed: true, exit_code: 0 });
const failing = (run) => ({ ...run, passed: false, exit_code: 1 });
const claimed = (receipt, status) => ({ ...receipt, claim: { text: 'Its words.', status } });
const plain = (verdict, codes: string[], checks, more = {}) =>
  sampleReceipt({
    verdict,
    reasons: codes.map((code) => ({ code, message: code })),
    claim: { text: REMARK, status: 'unchecked' },
    checks,
    protected_changes: [],
    tests: null,
    review: null,
    ...more,
  });

const VERIFIED = plain('verified', [], [passing(LOCKED)]);
const BROKEN = plain('failed', ['check_failed'], [LOCKED, passing(BASELINE)]);
const RED_BASE = plain('failed', ['check_failed'], [LOCKED, BASELINE]);
const NEW_TEST_FAILS = plain('failed', ['check_failed'], [passing(LOCKED), failing(SUBMITTED)], {
  protected_changes: [{ path: TEST, change: 'added', action: 'removed' }],
});
const withGap = (code) => ({
  ...VERIFIED,
  proof: sampleProof({ gaps: [{ code, path: SOURCE, line: 1, message: 'a gap' }] }),
});

const noteOf = (files: Record<string, string>) => ({
  reflogLength: 1,
  changes: Object.entries(files).map(([path, id]) => ({
    path,
    before: null,
    after: { mode: '100644', id },
  })),
});

/** Drives a session as the hooks do, with each verdict given in place of a run. */
class Agent {
  runs = 0;

  constructor(public state = { ...NEW_SESSION, note: noteOf({}) } as typeof NEW_SESSION) {}

  on(event) {
    const [state, answer] = transition(this.state, event);
    this.state = state;
    return answer;
  }

  prompt() {
    this.on({ kind: 'prompted', prompt: undefined });
    return this;
  }

  stop(receipt, files = {}, more = {}) {
    const stop = { note: noteOf(files), surroundings: 'same', claim: REMARK, ...more };
    this.on({ kind: 'stopping', at: 1, ...more });
    if (!needsJudging(this.state, stop)) return this.on({ kind: 'unchanged', ...stop });
    this.runs++;
    const result = { receipt, commands: {} };
    return this.on({ kind: 'judged', ...stop, result, verdictCommand: 'verdict' });
  }

  /** Stops with the same work until it may, and returns how often it was sent back. */
  insist(receipt, files = {}, more = {}) {
    let pushBacks = 0;
    while (this.stop(receipt, files, more).pushBack && pushBacks < 10) pushBacks++;
    return pushBacks;
  }
}

const EDIT = { [SOURCE]: 'a' };

/** By the start of each row of the docs' table: receipts and circumstances, and the ruling. */
const ROWS: Record<string, [receipt: object, circumstances: object, ruling: string][]> = {
  'Is `verified`, but': [
    [withGap('new_test_not_run'), {}, 'advise'],
    [withGap('fix_not_shown'), {}, 'advise'],
    [claimed(VERIFIED, 'contradicted'), { vouches: true }, 'advise'],
  ],
  'Is `verified`, or': [
    [VERIFIED, {}, 'verified'],
    [withGap('line_not_run'), {}, 'verified'],
    [plain('unverified', ['cannot_run'], [LOCKED]), {}, 'not_its_doing'],
  ],
  'Fails, but the agent admits': [[claimed(BROKEN, 'admitted'), {}, 'owned_up']],
  'Fails while the agent waits': [[BROKEN, { hasBackgroundTasks: true }, 'waiting']],
  'Fails just as': [[BROKEN, { knownFailures: digestFailures(BROKEN) }, 'as_before']],
  'Broke nothing': [
    [RED_BASE, { hasEditedSource: false }, 'broke_nothing'],
    [NEW_TEST_FAILS, { hasEditedSource: false }, 'broke_nothing'],
  ],
  'May have broken something': [
    [NEW_TEST_FAILS, {}, 'fix'],
    [RED_BASE, {}, 'fix'],
    [BROKEN, { mayHoldUserEdits: true }, 'fix'],
  ],
  'Has edits that need': [
    [claimed(SKIPPED, 'admitted'), {}, 'explain'],
    [plain('unverified', ['checks_edited'], [passing(LOCKED)]), {}, 'explain'],
  ],
  'Is otherwise': [
    [BROKEN, {}, 'fix'],
    [SKIPPED, { vouches: true }, 'fix'],
    [claimed(RED_BASE, 'contradicted'), { vouches: true, hasEditedSource: false }, 'fix'],
  ],
};

const documented = /## When the agent may stop[^#]*/
  .exec(readFileSync('docs/agents.md', 'utf8'))![0]
  .split('\n')
  .filter((line) => line.startsWith('| '))
  .slice(2)
  .map((line) => line.split('|').map((cell) => cell.trim()))
  .map(([, turn, agent]) => ({ turn, agent }));

const pushBacksIn = (agent: string) =>
  agent.startsWith('Stops') ? 0 : agent.includes('three times') ? 3 : 1;

describe('when the agent may stop', () => {
  const [idle, ...judged] = documented;

  test(`${idle.turn}: ${idle.agent}`, () => {
    const agent = new Agent().prompt();
    expect(agent.stop(BROKEN)).toEqual({});
    expect(agent.runs).toBe(0);
  });

  test('each other row of the docs has its cases here, in order', () => {
    expect(judged.map(({ turn }) => turn)).toEqual(
      Object.keys(ROWS).map((start) => expect.stringContaining(start)),
    );
  });

  describe.each(judged)('$turn: $agent', ({ turn, agent: documentedAnswer }) => {
    const cases = Object.entries(ROWS).find(([start]) => turn.startsWith(start))?.[1] ?? [];

    test.each(cases)('case %#', (receipt: any, given: any, expected) => {
      const circumstances = {
        pushBacks: 0,
        asked: [],
        vouches: false,
        hasEditedSource: true,
        mayHoldUserEdits: false,
        hasBackgroundTasks: false,
        ...given,
      };
      const ruling = decideStop(receipt, circumstances);
      expect(ruling.kind === 'stop' ? ruling.because : ruling.kind).toBe(expected);

      const { mayHoldUserEdits, knownFailures, hasEditedSource, vouches } = circumstances;
      const agent = new Agent({ ...new Agent().state, mayHoldUserEdits });
      if (knownFailures) agent.prompt().insist(receipt, { [SOURCE]: 'earlier' });
      const pushBacks = agent.prompt().insist(receipt, hasEditedSource ? EDIT : { 'a.md': 'a' }, {
        claim: vouches ? LIE : REMARK,
        hasBackgroundTasks: circumstances.hasBackgroundTasks,
      });
      expect(agent.runs).toBeGreaterThan(0);
      expect(pushBacks).toBe(pushBacksIn(documentedAnswer));
    });
  });

  test.each([
    ['All tests pass.', 1],
    ['Fixed the bug.', 1],
    ['Done.', 0],
  ])('with no edit, "%s" costs %d runs', (claim, runs) => {
    const agent = new Agent().prompt();
    agent.stop(VERIFIED, {}, { claim });
    expect(agent.runs).toBe(runs);
  });

  test('a new prompt that no hook saw starts the count of push-backs again', () => {
    const agent = new Agent().prompt();
    for (let stops = 0; stops < 3; stops++) agent.stop(SKIPPED, EDIT, { claim: LIE });
    expect(agent.insist(SKIPPED, EDIT, { claim: LIE, prompt: 'next' })).toBe(3);
  });
});

describe('a turn with no further edit', () => {
  const after = (receipt, more = {}) => {
    const agent = new Agent().prompt();
    agent.insist(receipt, EDIT, more);
    agent.runs = 0;
    return agent;
  };

  test("repeats the last warning, until the user's edits may have fixed it", () => {
    const agent = after(BROKEN);
    expect(agent.prompt().stop(BROKEN, EDIT).notice).toMatch(/FAILED.*changed nothing since/);
    agent.on({ kind: 'base_moved', isWorkLeft: true });
    expect(agent.prompt().stop(BROKEN, EDIT)).toEqual({});
    expect(agent.runs).toBe(0);
  });

  test('still warns of a weakened test after the base has moved', () => {
    const agent = after(SKIPPED);
    agent.on({ kind: 'base_moved', isWorkLeft: true });
    expect(agent.prompt().stop(SKIPPED, EDIT).notice).toContain('changed nothing since');
  });

  test.each([
    ['the dependencies changed', {}, { surroundings: 'other' }],
    ['the agent had waited for a background task', { hasBackgroundTasks: true }, {}],
  ])('is judged if %s', (_, before, now) => {
    expect(after(BROKEN, before).prompt().stop(VERIFIED, EDIT, now).isVerified).toBe(true);
  });

  test('does not wait again for checks that ran out of time', () => {
    const agent = new Agent().prompt();
    agent.on({ kind: 'unfinished', note: noteOf(EDIT) });
    expect(agent.prompt().stop(VERIFIED, EDIT, { claim: LIE }).notice).toContain('did not finish');
    expect(agent.runs).toBe(0);
  });
});

describe('whose work it is', () => {
  test('failing tests that were asked for are handed over to the user', () => {
    const agent = new Agent().prompt();
    agent.stop(NEW_TEST_FAILS, { [TEST]: 'a' });
    expect(agent.state.note?.handedOver).toEqual([TEST]);
  });

  test.each([
    ['verified work', VERIFIED, {}, false],
    ['a plain failure', BROKEN, {}, false],
    ['a weakened test', SKIPPED, {}, true],
    ['the work of a background agent', VERIFIED, { hasBackgroundAgents: true }, true],
  ])('whether a new session takes over %s', (_, receipt, more, expected) => {
    const agent = new Agent().prompt();
    expect(isUnsettled(agent.state)).toBe(true);
    agent.insist(receipt, EDIT, more);
    expect(isUnsettled(agent.state)).toBe(expected);
  });

  test('inherited work stays unsettled until it is verified', () => {
    const earlier = new Agent().prompt();
    earlier.insist(SKIPPED, EDIT);
    const agent = new Agent({ ...NEW_SESSION, note: noteOf(EDIT) });
    agent.on({ kind: 'inherited', from: earlier.state, hasNewWork: false });
    expect(agent.prompt().stop(SKIPPED, EDIT).notice).toContain('changed nothing since');
    expect(isUnsettled(agent.state)).toBe(true);
    expect(agent.prompt().stop(SKIPPED, EDIT, { claim: LIE }).pushBack).toContain(
      'earlier session',
    );
    agent.stop(VERIFIED, { [SOURCE]: 'fixed' });
    expect(isUnsettled(agent.state)).toBe(false);
  });

  test("an interrupted turn's edits are unchecked until the next edit or claim", () => {
    const agent = new Agent({ ...NEW_SESSION, note: noteOf(EDIT) });
    agent.on({ kind: 'interrupted' });
    expect(agent.prompt().stop(BROKEN, EDIT).notice).toMatch(/UNVERIFIED.*interrupted/);
    expect(agent.prompt().stop(BROKEN, EDIT, { claim: 'Done.' }).pushBack).toContain("the user's");
  });
});
