import path from 'node:path';
import { parseCheckFile } from '../../config/parse.js';
import { CHECK_FILE_PATH, type CheckFile, passedVariables } from '../../config/schema.js';
import { writableFolders } from '../../config/writes.js';
import { withWorkspace } from '../../execute/workspace.js';
import { isRulesPath } from '../../files/paths.js';
import { findRoot } from '../../git/repository.js';
import type { Project } from '../../languages/shared/starter.js';
import { withScratch } from '../../lib/cache/cache.js';
import { readLimited } from '../../lib/files.js';
import { matchAny, type PathTest, tidyPattern } from '../../lib/globs.js';
import type { Host } from '../../lib/host.js';
import { neededPrograms } from '../../lib/shell.js';
import { listSome, plural } from '../../lib/text.js';
import { openSandbox } from '../../sandbox/open.js';
import { findPatternWarnings } from '../../verify/change/glob-warnings.js';
import { noCheckFile } from '../../verify/change/rules.js';
import { takeSnapshot } from '../../verify/change/snapshot.js';
import { findTestPaths, isSample } from '../test-paths.js';
import { openProject } from '../write.js';
import { asProblem, type Diagnosis, ok, problem, warning } from './diagnosis.js';
import { findUnreachable } from './programs.js';
import { runTrial, type TrialRequest } from './trial.js';

async function examineSandbox(host: Host, isRequired: boolean): Promise<Diagnosis> {
  const { facts } = await withScratch(host, (scratch) => openSandbox('auto', host, scratch));
  if (!facts.unavailable) return ok(`The sandbox works (${facts.backend}).`);
  return isRequired
    ? problem(`The check file has require_sandbox. ${facts.unavailable}`)
    : warning(`Checks would run unconfined. ${facts.unavailable}`);
}

function examineCommit(root: string, file: CheckFile, host: Host): Promise<Diagnosis> {
  return withWorkspace({ repo: root, base: 'HEAD' }, host, async (workspace) => {
    for (const check of file.check) writableFolders(check, workspace);
    const { changes, basePaths } = await takeSnapshot(workspace, file.link);
    if (!basePaths.includes(CHECK_FILE_PATH)) {
      const force = changes.some((change) => change.path === CHECK_FILE_PATH) ? '' : ' --force';
      return problem(
        `${CHECK_FILE_PATH} is not committed, and checks are read from the base. Run \`git add${force} ${CHECK_FILE_PATH}\` and commit it.`,
      );
    }
    const edited = changes.map((change) => change.path).filter(isRulesPath);
    if (edited.length > 0) {
      return problem(`Edits to ${listSome(edited)} are not committed. Commit or undo them.`);
    }
    return file.require_clean && changes.length > 0
      ? problem('The check file has require_clean, and there is uncommitted work. Commit it.')
      : ok('The check file is committed.');
  }).catch(asProblem);
}

async function examineNeeds(
  project: Project,
  root: string,
  file: CheckFile,
  host: Host,
): Promise<Diagnosis[]> {
  const missing = file.link.map(tidyPattern).filter((folder) => !project.exists(folder));
  const setsUp = file.setup.length > 0 && (missing.length > 0 || file.link.length === 0);
  const links = missing.map((folder) =>
    setsUp
      ? ok(`The linked folder ${folder} is missing, so each run starts with [[setup]].`)
      : problem(
          `The linked folder ${folder} is missing. Install the dependencies, or add a [[setup]] that does.`,
        ),
  );
  const commands = [
    ...(setsUp
      ? file.setup.map((step) => ({ ...step, shell: 'sh', when: undefined, label: '[[setup]]' }))
      : []),
    ...file.check.map((check) => ({ ...check, label: `The check "${check.name}"` })),
  ];
  const programsOf = ({ run, shell, env }: (typeof commands)[number]): string[] => {
    const named = shell === 'pwsh' || 'PATH' in env ? [] : neededPrograms(run);
    return [...new Set([...(shell === 'sh' ? [] : [shell]), ...named])];
  };
  const unreachable = await findUnreachable(commands.flatMap(programsOf), root, host);
  const needs = commands.flatMap((command) => {
    const { cwd, when, label } = command;
    const absent = programsOf(command).filter((program) => !project.isInstalled(program));
    const hidden = [...unreachable].filter(([program]) => programsOf(command).includes(program));
    const report = when ? warning : problem;
    return [
      ...absent.map((program) =>
        report(`${label} needs \`${program}\`, which is not on PATH. Install it.`),
      ),
      ...hidden.map(([program, real]) =>
        report(
          `${label} needs \`${program}\`, a link to ${real}, which the sandbox hides. Put ${path.dirname(real)} on PATH, or install it outside /tmp and the repository.`,
        ),
      ),
      ...(project.exists(cwd)
        ? []
        : [
            warning(
              `${label} has cwd = "${cwd}", which does not exist. Correct it, unless an earlier command makes it.`,
            ),
          ]),
    ];
  });
  const unset = passedVariables(file)
    .filter((name) => host.env[name] === undefined)
    .map((name) => warning(`${name} is in pass_env, but is not set. Export it before you verify.`));
  return [...links, ...needs, ...unset];
}

function examinePatterns(project: Project, file: CheckFile): Diagnosis[] {
  return findPatternWarnings(file, project.files).map(({ message }) =>
    warning(`T${message.slice(1)}${message.endsWith('?') ? '' : '.'}`),
  );
}

function examineProtection(project: Project, file: CheckFile): Diagnosis[] {
  const isDecided: PathTest = matchAny([...file.protected, ...file.frozen, ...file.unprotected]);
  const files = project.files.filter((name) => !isSample(name));
  const tests = [...findTestPaths({ ...project, files })];
  const open = tests.flatMap(([glob, paths]) => {
    const left = paths.filter((name) => !isDecided(name));
    if (left.length === 0) return [];
    return warning(
      `Not protected: ${listSome(left)}. Add ${JSON.stringify(glob)} to \`protected\`.`,
    );
  });
  const count = tests.flatMap(([, paths]) => paths).length;
  const covered = open.length === 0 && count > 0;
  const claim = `No file that is named like a test is left unprotected (${count} found).`;
  return covered ? [ok(claim)] : open;
}

function readCheckFile(project: Project, root: string): CheckFile {
  if (project.exists(CHECK_FILE_PATH)) {
    const bytes = readLimited(path.join(root, CHECK_FILE_PATH), 1, 'check file');
    return parseCheckFile(bytes, CHECK_FILE_PATH);
  }
  throw noCheckFile(project.files);
}

/** What would help or hinder `verify` here. Only a trial runs any of the project's code. */
export async function diagnose(
  { withTrial, ...request }: TrialRequest & { readonly withTrial: boolean },
  host: Host,
): Promise<Diagnosis[]> {
  let root, project, file;
  try {
    root = findRoot(request.repo);
    project = await openProject(root, host);
    file = readCheckFile(project, root);
  } catch (error) {
    return [await examineSandbox(host, false), asProblem(error)];
  }
  const checks = [file.check, file.forbid, file.coverage, file.readback].flat().length;
  const sandbox = await examineSandbox(host, file.require_sandbox);
  const needs = await examineNeeds(project, root, file, host);
  const canRun = [sandbox, ...needs].every(({ level }) => level !== 'problem');
  return [
    sandbox,
    checks > 0
      ? ok(`${CHECK_FILE_PATH} is valid, with ${plural(checks, 'check')}.`)
      : problem(
          `${CHECK_FILE_PATH} has no check, so nothing would run. Add a [[check]] with your test command.`,
        ),
    await examineCommit(root, file, host),
    ...needs,
    ...examinePatterns(project, file),
    ...examineProtection(project, file),
    ...(withTrial && canRun && file.check.length > 0
      ? await runTrial(request, host).catch((error: unknown) => {
          request.signal?.throwIfAborted();
          return [asProblem(error)];
        })
      : []),
  ];
}
