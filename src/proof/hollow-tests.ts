// Mutants miss a test that asserts nothing where older tests catch them, or where they crash. So the
// new tests are also read. One that only looks for a crash can be good work: it is no gap beside a
// test that does assert, where it shows a crash to be fixed, or where it says what it is.
import { addedTests } from '../execute/evidence.js';
import { isTestPath, moduleOf } from '../files/paths.js';
import { canBeIdOf } from '../files/tests.js';
import { listSome, plural } from '../lib/text.js';
import type { ProofGap } from '../model/proof.js';
import type { IsTestModule } from '../syntax/rules.js';
import type { ProofContext } from './context.js';
import type { RedToGreen } from './red-to-green.js';
import type { WrittenTest } from './test-edits.js';

const LOOKS_FOR_A_CRASH =
  /(not?|n'?t|never|without)[\s_]?(an?[\s_])?(raise|raising|throw|crash|panic|exception|hang|deadlock)|smoke|compiles|data[\s_]?race/i;

/** Goes by the names by which an import can reach a file of the tests. */
export async function findTestModules({ change }: ProofContext): Promise<IsTestModule> {
  const paths = [...(await change.trees.list(change.plan.submitted)).keys()];
  const isTestSide = (path: string): boolean => isTestPath(path) || change.plan.isProtected(path);
  const modules = new Set(paths.filter(isTestSide).map(moduleOf));
  return (module) => module.split(/[./]/).some((part) => modules.has(part));
}

/** New tests with no assertion, where the change brings no test that has one. */
export async function findHollowTests(
  context: ProofContext,
  written: ReadonlyMap<string, readonly WrittenTest[]>,
  redToGreen: RedToGreen,
  claimsFix: boolean,
): Promise<ProofGap[]> {
  const isTestModule = await findTestModules(context);
  const touched = [...written.values()].flat().filter(({ state }) => state !== 'same');
  if (touched.some((test) => test.assertions(isTestModule) === 'some')) return [];

  // Where the new tests were kept off the base's source, any of them may show a crash to be fixed.
  const { heldBack } = context.limitedTo('bugs');
  if (claimsFix && heldBack && redToGreen.doubt === heldBack) return [];
  const fixedCrashes = claimsFix ? redToGreen.tests.filter((test) => !test.didNotLoad) : [];
  // A test that was only moved or renamed is not the change's work.
  const added = context.evidence.flatMap((each) => addedTests(each, (path) => written.has(path)));
  const isHollow = (test: WrittenTest): boolean =>
    test.state === 'new' &&
    test.assertions(isTestModule) === 'none' &&
    !LOOKS_FOR_A_CRASH.test(test.text) &&
    added.some(({ id, outcome }) => outcome === 'passed' && canBeIdOf(id, test)) &&
    !fixedCrashes.some(({ id }) => canBeIdOf(id, test));
  return [...written].flatMap(([path, tests]): ProofGap[] => {
    const hollow = tests.filter(isHollow);
    if (!hollow[0]) return [];
    const names = listSome(hollow.map(({ name }) => name ?? 'a test'));
    const message =
      hollow.length === 1
        ? `the new test ${names} has no assertion`
        : `${plural(hollow.length, 'new test')} have no assertion: ${names}`;
    return [{ code: 'new_test_asserts_nothing', path, line: hollow[0].line, message }];
  });
}
