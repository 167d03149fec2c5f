// A claim of a fix asks for a test that fails on the old code for what that code does.
import type { Proof, ProofGap } from '../model/proof.js';
import type { RedTest, RedToGreen } from './red-to-green.js';
import type { Sources } from './sources.js';

interface Facts {
  readonly claimsFix: boolean;
  readonly redToGreen: RedToGreen;
  readonly sources: Sources;
}

/** `counted` are the tests that fail without the change and run some of it. */
export function judgeFix(
  { claimsFix, redToGreen, sources }: Facts,
  counted: readonly RedTest[],
): { gaps: ProofGap[]; open: Proof['not_measured'] } {
  // Where no code changed, as when an export is added, the new name is all that a fix can be.
  const editsCode =
    sources.changed.length > 0 ||
    sources.edits.some(({ kind }) => kind === 'behaviour' || kind === 'rewrite');
  const isShown = counted.some(({ lacks }) => !lacks || !editsCode);
  // What is fixed may be a test or its data. A test that is added and passes on the old code fixes nothing.
  const mendsTests =
    sources.onlyMendsTests && redToGreen.passOnBase + sources.notMeasured.length === 0;
  if (
    !claimsFix ||
    isShown ||
    redToGreen.doubt !== null ||
    sources.editsOnlyDependencies ||
    mendsTests
  )
    return { gaps: [], open: [] };
  if (redToGreen.cannotStart || counted.some(({ lacks }) => lacks === 'load')) {
    const reason = `whether a test shows the fix is not known: the ${redToGreen.cannotStart ? 'tests do not start' : 'new tests do not load'} without the change`;
    return { gaps: [], open: [{ path: null, reason }] };
  }
  const why = redToGreen.tests.some(({ lacks }) => lacks !== 'names')
    ? 'the tests that fail without the change run none of its changed lines'
    : redToGreen.tests.length > 0
      ? 'the new tests pass on the old code too, once it has the new names that they use'
      : 'no test fails without the change';
  const [first] = sources.changed;
  const gap: ProofGap = {
    code: 'fix_not_shown',
    path: first?.file.path ?? null,
    line: first?.statements[0]?.lines[0] ?? null,
    message: `the claim says that something was fixed, but ${why}`,
  };
  return { gaps: [gap], open: [] };
}
