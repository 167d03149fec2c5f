import { posix } from 'node:path';
import { isBelow } from '../../lib/paths.js';
import { shellWord } from '../../lib/shell.js';
import type { Ecosystem } from '../project-rules.js';
import {
  NO_PROJECTS,
  type Project,
  type StarterCheck,
  type StarterSetup,
  type ToolStep,
} from '../shared/starter.js';
import {
  checkFor,
  type Chosen,
  type Reader,
  sift,
  type StatedCommand,
  textOf,
} from '../shared/stated.js';
import { PROJECT_FILE, SOLUTION } from './names.js';

const MARKS_TESTS =
  /<IsTestProject>\s*true|"(Microsoft\.NET\.Test\.Sdk|xunit(\.v3[\w.-]*)?|NUnit|MSTest(\.Sdk[^"]*|\.TestAdapter)?|TUnit)"/i;
/** The references of such a project may all be in a Directory.Build.props. */
const NAMED_AS_TESTS = /Tests?\.\w+proj$/;
/** The flags of `dotnet test` and `dotnet build` whose value may look like a path. */
const VALUED =
  /^(-[acdeflorsv]|--(arch|collect|configuration|diag|environment|filter\S*|framework|logger|os|output|results-directory|runtime|settings|test-adapter-path|verbosity))$/;

/** A solution is often kept beside its tests, so only the other folders mark a sample. */
const isOwn = (path: string): boolean => !NO_PROJECTS.test(path.replace(/(^|\/)tests?\//, '$1'));

const settingsOf = (project: Project): string =>
  project.files
    .filter((path) => isOwn(path) && (PROJECT_FILE.test(path) || path.endsWith('.props')))
    .map((path) => project.read(path))
    .join('\n');

/** The solutions that hold the test projects, as few as will do, and each project that none holds. */
function findTargets(project: Project): string[] {
  const own = project.files.filter(isOwn);
  const open = new Set(
    own.filter(
      (path) =>
        PROJECT_FILE.test(path) &&
        (NAMED_AS_TESTS.test(path) || MARKS_TESTS.test(project.read(path))),
    ),
  );
  const solutions = own
    .filter((path) => SOLUTION.test(path))
    .map((path) => {
      const named =
        project
          .read(path)
          .replaceAll('\\', '/')
          .match(/[^"\n]+proj(?=")/g) ?? [];
      return { path, held: named.map((name) => posix.join(posix.dirname(path), name)) };
    })
    .sort((a, b) => b.held.length - a.held.length);
  const needed = solutions.filter(({ held }) => held.filter((it) => open.delete(it)).length > 0);
  return [...needed.map(({ path }) => path), ...open];
}

/** Microsoft.Testing.Platform writes a report only if asked, and each framework has its own flag. */
function withReport(words: readonly string[], project: Project): string[] {
  const settings = settingsOf(project);
  const isBridged = /<TestingPlatformDotnetTestSupport>\s*true|"MSTest\.Sdk|"TUnit"/i.test(
    settings,
  );
  const flag = /"xunit\.v3/i.test(settings)
    ? '--report-xunit-trx'
    : /TrxReport"|"MSTest("|\.Sdk)|"TUnit"/i.test(settings) && '--report-trx';
  if (!flag || words.some((word) => /^--report-(xunit-)?trx$/.test(word))) return [...words];
  if (usesTestingPlatform(project)) return [...words, flag];
  return isBridged ? [...words, ...(words.includes('--') ? [] : ['--']), flag] : [...words];
}

/** It lies beside the solution, which may be in any folder. */
const sdkFileOf = (project: Project): string =>
  project.files
    .filter((path) => posix.basename(path) === 'global.json' && isOwn(path))
    .sort((a, b) => a.length - b.length)[0] ?? 'global.json';

const usesTestingPlatform = (project: Project): boolean =>
  project.read(sdkFileOf(project)).includes('Microsoft.Testing.Platform');

interface Part {
  readonly check: StarterCheck;
  readonly setup: readonly StarterSetup[];
}

function inFolder(cwd: string, part: Part): Part {
  if (cwd === '' || cwd === '.') return part;
  return { check: { ...part.check, cwd }, setup: part.setup.map((step) => ({ ...step, cwd })) };
}

/** `dotnet test` builds only what the tests refer to, so the whole solution is built first. */
function usualPart(path: string, project: Project): Part {
  const folder = SOLUTION.test(path) ? posix.dirname(path) : '.';
  const target = shellWord(posix.relative(folder, path));
  const flag = usesTestingPlatform(project)
    ? [SOLUTION.test(path) ? '--solution' : '--project']
    : [];
  const test = withReport(['dotnet', 'test', ...flag, target, '--no-build'], project).join(' ');
  return inFolder(folder, {
    check: { name: 'tests', run: `dotnet build ${target} && ${test}`, source: path },
    setup: [{ run: `dotnet restore ${target}` }],
  });
}

/** A copy has no `obj`, so each command restores again, from the packages that the set-up fetched. */
const readTest: Reader = ({ words }, startsRunner) =>
  words[0] === 'dotnet' && words[1] === 'test' && startsRunner(words.join(' '))
    ? { words: sift(words, /^--no-restore$/).words }
    : null;

/** The restore for a build or a test command: of the same projects, with the same properties. */
function restoreFor(words: readonly string[]): string {
  const own = words.slice(2, words.includes('--') ? words.indexOf('--') : undefined);
  const kept = own.filter(
    (word, at) =>
      /^[-/]p:/.test(word) ||
      (/^["']?[\w.$]/.test(word) &&
        !word.endsWith('.dll') &&
        !VALUED.test(own[at - 1] ?? '') &&
        (at === 0 ||
          /\.(sln[xf]?|\w*proj)["']?$/.test(word) ||
          own[at - 1] === '--project' ||
          (word.includes('/') && !/^-(?!-no)/.test(own[at - 1] ?? '')))),
  );
  return ['dotnet restore', ...kept].join(' ');
}

/** A command's words with its plain variables filled in, since a set-up does not have them. */
function spelled({ words, env }: StatedCommand): readonly string[] {
  const fill = (whole: string, braced?: string, bare?: string): string =>
    /^[\w./-]+$/.exec(env[braced ?? bare ?? ''] ?? '')?.[0] ?? whole;
  return sift(words, /^--no-restore$/).words.map((word) =>
    word.includes("'") ? word : word.replace(/\$(?:\{(\w+)\}|(\w+))/g, fill),
  );
}

/** The builds of a test step's job. If it has none, those of a job that builds a whole solution. */
function buildsFor(test: Chosen, commands: readonly StatedCommand[]): StatedCommand[] {
  const builds = commands.filter(({ words }) => words[0] === 'dotnet' && words[1] === 'build');
  const own = builds.filter(
    ({ job, obstacle }) => job === test.job && (!obstacle || obstacle === test.obstacle),
  );
  const whole = builds.find(
    (build) =>
      build.source === test.source &&
      !build.obstacle &&
      !build.isCut &&
      /^dotnet restore( \S+\.slnx?)?$/.test(restoreFor(spelled(build))),
  );
  return own.length > 0 || !whole ? own : [whole];
}

function statedPart(command: Chosen, project: Project, commands: readonly StatedCommand[]): Part {
  const builds = command.isWrapper ? [] : buildsFor(command, commands);
  const isBuilt = builds.some(({ job }) => job === command.job);
  const own = sift(spelled(command), isBuilt ? null : /^--no-build$/).words;
  const steps = builds.map((build) => {
    const path = posix.relative(`/${command.folder}`, `/${build.folder}`);
    const text = spelled(build).join(' ');
    return path ? `(cd ${shellWord(path)} && ${text})` : text;
  });
  const run = [...new Set(steps), withReport(own, project).join(' ')].join(' && ');
  const setup = [...builds, command, ...command.inner]
    .filter(({ words }) => words[0] === 'dotnet' && /^(build|test)$/.test(words[1] ?? ''))
    .map((each) => ({ run: restoreFor(spelled(each)), ...(each.folder && { cwd: each.folder }) }));
  const check = checkFor(command, command.isWrapper ? textOf(command) : run);
  return { check: { ...check, ...(command.folder && { cwd: command.folder }) }, setup };
}

/** The tests of each target framework need its runtime, and global.json may ask for another SDK. */
function setupDotnet(project: Project): ToolStep {
  const frameworks = settingsOf(project).match(/<TargetFrameworks?\b[^>]*>[^<]*/g) ?? [];
  const versions = [...new Set(frameworks.join().match(/(?<=\bnet)\d+\.\d/g))].map(
    (it) => `${it}.x`,
  );
  const hasSdk = project.read(sdkFileOf(project)).includes('"sdk"');
  return {
    uses: 'actions/setup-dotnet@v5',
    with: {
      ...(versions.length > 0 && { 'dotnet-version': versions.join('\n') }),
      ...(hasSdk && { 'global-json-file': sdkFileOf(project) }),
    },
  };
}

export const ecosystem: Ecosystem = {
  rank: 10,
  // No file has a fixed name, so the search starts at the root.
  manifests: [],
  detect(project, _, stated) {
    if (!project.files.some((path) => PROJECT_FILE.test(path) && isOwn(path))) return null;
    // A workflow may name a folder that only its own checkout has.
    const below = [...stated.below()].filter(
      ([folder]) => project.exists(folder) || project.files.some((it) => isBelow(it, folder)),
    );
    const places = [stated, ...below.map(([, there]) => there)];
    const commands = places.flatMap((there) => there.commands);
    const chosen = places
      .flatMap((there) => there.choose(readTest))
      .map((command) => statedPart(command, project, commands));
    const parts =
      chosen.length > 0 ? chosen : findTargets(project).map((path) => usualPart(path, project));
    if (parts.length === 0) return null;
    const setup = new Map(
      parts.flatMap((part) => part.setup).map((it) => [JSON.stringify(it), it]),
    );
    return {
      tool: '.NET',
      checks: parts.map(({ check }) => check),
      setup: [...setup.values()],
      steps: [setupDotnet(project)],
    };
  },
};
