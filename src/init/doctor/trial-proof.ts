import { posix } from 'node:path';
import { isTestPath, isToolingPath, stemOf } from '../../files/paths.js';
import type { ObjectStore } from '../../git/object-store.js';
import { languageOf } from '../../languages/parse.js';
import { listSome } from '../../lib/text.js';
import type { FileChange, FileVersion } from '../../model/tree.js';
import { ProofContext } from '../../proof/context.js';
import { measureCoverage } from '../../proof/coverage.js';
import { findSources } from '../../proof/sources.js';
import { isSample } from '../test-paths.js';
import { type Diagnosis, ok, warning } from './diagnosis.js';
import type { Trial } from './trial-checks.js';

const SAMPLED_FILES = 3;
const MOST_FILES_READ = 50;

/** The source files that the tests most likely run, as if a change had just added them. */
async function sampleSources(context: ProofContext, store: ObjectStore): Promise<FileChange[]> {
  const { plan } = context.change;
  const testFiles = [...context.runnerOfFile.keys()];
  const stems = new Set(testFiles.flatMap((file) => stemOf(file).split(/[._-]/)));
  const endings = new Set(testFiles.map(languageOf));
  const score = (path: string): number =>
    2 * Number(stems.has(stemOf(path))) +
    Number(/^(src|lib)\//.test(path)) -
    posix.dirname(path).split('/').length / 10;
  const likely = [...(await store.list(plan.submitted))]
    .filter(([path]) => languageOf(path) && (endings.size === 0 || endings.has(languageOf(path))))
    .filter(([path]) => !plan.isProtected(path) && !isTestPath(path))
    .filter(([path]) => !isToolingPath(path) && !isSample(path))
    .sort(([a], [b]) => score(b) - score(a))
    .slice(0, MOST_FILES_READ);
  const textOf = await store.readTexts(likely.map(([, version]) => version));
  // A package's marker file, or a list of exports, has no statement to count.
  const isShort = (version: FileVersion): number => Number((textOf(version) ?? '').length < 400);
  return likely
    .sort(([, a], [, b]) => isShort(a) - isShort(b))
    .slice(0, SAMPLED_FILES)
    .map(([path, after]) => ({ path, before: null, after }));
}

/** Instruments a few source files as proof would, and sees whether the tests reach the counters. */
export async function tryProof(trial: Trial, store: ObjectStore): Promise<Diagnosis[]> {
  const { change, executor, setup } = trial;
  if (change.rules.file.proof.depth === 'none') return [];
  const changes = await sampleSources(new ProofContext(change, trial), store);
  const snapshot = { ...change.snapshot, changes };
  const context = new ProofContext({ ...change, snapshot }, trial);
  const sources = await findSources(context);
  if (sources.changed.length === 0) {
    const cause = 'Proof found no source in a language that it can measure';
    return [warning(`${cause}. Verdicts do not depend on it.`)];
  }
  const known = { redToGreen: [], embedsProject: setup.embedsProject };
  const { reaches, notMeasured } = await executor.withSession(
    { stage: 'proof', tree: change.plan.submitted },
    (session) => measureCoverage(context, session, sources, known),
  );
  const statements = sources.changed.flatMap((source) => source.statements);
  const reached = statements.filter(({ counter }) => reaches.has(counter)).length;
  const where = listSome(sources.changed.map(({ file }) => file.path));
  const [doubt] = notMeasured;
  if (doubt)
    return [warning(`Proof cannot be measured in ${doubt.path ?? where}: ${doubt.reason}.`)];
  const count = `${reached} of ${statements.length} statements in ${where}`;
  return [
    reached > 0
      ? ok(`Proof can be measured: the tests ran ${count}.`)
      : warning(`Proof was not shown to work: the tests ran ${count}.`),
  ];
}
