// Tells a check that only lacks its build from one whose tests are broken.
import { posix } from 'node:path';
import type { Check } from '../../config/schema.js';
import { type CheckRun, failuresOf } from '../../execute/job.js';
import { ciCommands, commandsIn, leavesOf } from '../../files/ci/commands.js';
import { BUILD_COMMAND } from '../../languages/commands.js';
import { type Project, subProject, within } from '../../languages/shared/starter.js';
import { type StatedCommand, textOf } from '../../languages/shared/stated.js';
import { ECOSYSTEMS } from '../../languages/table.js';
import { parentFolders } from '../../lib/globs.js';
import { MAKEFILES, recipesFor } from '../../lib/makefile.js';
import { isWithin } from '../../lib/paths.js';
import { stepText } from '../preparation.js';
import { Statements } from '../statements.js';

const OUTPUT = /(?<=[\s/'"`])(dist|build|out|lib|bin|generated)(?=\/|['"], *['"])/g;
const NO_ENTRY = /resolve entry for package "([\w@/.-]+)"/;

/** The project's commands that build it, the nearest to `folder` first. */
function buildSteps(root: Project, folder: string): StatedCommand[] {
  const homes = [...parentFolders(`${folder}/`).reverse(), ''];
  const nothing = new Statements(root, []).within('');
  const own = homes.flatMap((home) => {
    const project = subProject(root, home);
    const scripts = ECOSYSTEMS.map((each) => each.support?.detect(project, home, nothing).build);
    const isMade = MAKEFILES.some((name) => recipesFor(project.read(name), ['build']).trim());
    const text = [...scripts, isMade && 'make build'].find(Boolean) || '';
    return commandsIn(root, { text, folder: home, env: {}, source: '', job: '' });
  });
  const stated = ciCommands(root).filter(
    (each) => BUILD_COMMAND.test(textOf(each)) && isWithin(`/${folder}`, `/${each.folder}`),
  );
  return [...own, ...stated];
}

/** The output that a failed run looks for in vain, and the step that would make it. */
export function findMissingBuild(
  root: Project,
  check: Check,
  run: CheckRun,
): { output: string; step: string } | undefined {
  const folder = posix.join('/', check.cwd).slice(1).replace(/\/$/, '');
  const builds = (command: StatedCommand): boolean =>
    [command, ...leavesOf(root, command)].some((each) => /\bbuild\b/.test(textOf(each)));
  const script = { text: check.run, folder, env: {}, source: '', job: '' };
  if (commandsIn(root, script).some(builds)) return undefined;
  const failures = failuresOf(run);
  // A test that starts a built program may only say that the program ended.
  const tests = [...new Set(failures.flatMap(({ file }) => file ?? []))];
  const said = [run.result.output_tail, ...failures.map(({ message = '' }) => message)]
    .flatMap((text) => text.split('\n'))
    .filter((line) => /not find|not found|no such file|ENOENT|resolve|not exist/i.test(line));
  const text = [
    ...said.map((line) => line.replace(/\/(usr|opt)\/\S*/g, '')),
    ...tests.flatMap((path) => root.read(path).match(/(\.\.\/|\.\.['"], *['"])\w+.{0,4}/g) ?? []),
  ].join('\n');
  const names = new Set(
    root.files
      .filter((path) => path.startsWith(within(folder, '')))
      .flatMap((path) => path.split('/')),
  );
  const missing = text.match(OUTPUT)?.find((name) => !names.has(name));
  const entry = NO_ENTRY.exec(text)?.[1];
  const output = missing ? `${missing}/` : entry && `build of ${entry}`;
  const steps = output ? buildSteps(root, folder) : [];
  // Another package's build is the whole workspace's to make.
  const step = (missing ? undefined : steps.findLast((each) => each.source === '')) ?? steps[0];
  return output && step ? { output, step: stepText({ ...step, env: {} }, folder, {}) } : undefined;
}
