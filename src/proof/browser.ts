// Coverage counters cannot write from a browser. Where tests drive one, a silent counter in code that a
// page could load shows nothing, and its edit is judged by undoing.
import { posix } from 'node:path';
import { fileRulesOf, holdsTests, isTestPath } from '../files/paths.js';
import { readFiles } from '../files/trees.js';
import { USES_BROWSER_DRIVER } from '../languages/shared/browser-drivers.js';
import { RUNNERS } from '../languages/table.js';
import { matchAny, parentFolders } from '../lib/globs.js';
import type { ProofContext } from './context.js';
import type { ChangedSource } from './sources.js';
import type { Reach } from './trace.js';
import { hasRun } from './unreached.js';

export const RUNS_IN_BROWSER = 'it may run in the browser, where coverage counters cannot be used';
const MOST_FILES_READ = 2000;

/** Whether the runner, a test file that ran, or a helper or config of one, drives a browser. */
export async function drivesBrowser(
  { change, runnerOfFile }: ProofContext,
  changed: readonly ChangedSource[],
): Promise<boolean> {
  if (!changed.some(({ file }) => fileRulesOf(file.path)?.mayRunInBrowser)) return false;
  const names = new Set(runnerOfFile.values());
  const runners = RUNNERS.filter(({ name }) => names.has(name));
  if (runners.some((runner) => runner.drivesBrowser)) return true;

  const { trees, plan } = change;
  const isConfig = matchAny(runners.flatMap((it) => [...it.config, ...it.sharedConfig]));
  const folders = new Set([...runnerOfFile.keys()].flatMap(parentFolders));
  const isHelper = (path: string): boolean =>
    !holdsTests(path) &&
    [posix.dirname(path), posix.join(path, '../..')].some((it) => folders.has(it));
  // Where only exit codes were seen, any test may have run.
  const mayHaveRun = (path: string): boolean =>
    !!fileRulesOf(path) && isTestPath(path) && (runnerOfFile.size === 0 || isHelper(path));
  const others = [...(await trees.list(plan.submitted)).keys()].filter(
    (path) => isConfig(path) || mayHaveRun(path),
  );
  const paths = [...others, ...runnerOfFile.keys()].slice(0, MOST_FILES_READ);
  const texts = await readFiles(trees, plan.submitted, paths);
  return [...texts.values()].some((text) => USES_BROWSER_DRIVER.test(text));
}

export function mayRunInBrowser(
  source: ChangedSource,
  reaches: ReadonlyMap<number, Reach>,
): boolean {
  const { path, source: text } = source.file;
  return fileRulesOf(path)?.mayRunInBrowser?.(path, text, hasRun(source, reaches)) === true;
}
